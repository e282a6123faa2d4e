package trophies

import (
	"slices"
	"testing"

	"pawnpost/storage/ids"
)

func TestWhichPlacesEarnATrophy(t *testing.T) {
	for name, c := range map[string]struct {
		kind        Kind
		players     int
		ranks, want []int
	}{
		"the first three":                {Swiss, 5, []int{4, 3, 2, 1, 5}, []int{1, 2, 3}},
		"never last place":               {RoundRobin, 3, []int{1, 2, 3}, []int{1, 2}},
		"nobody if all are level":        {RoundRobin, 2, []int{1, 1}, nil},
		"a shared first place":           {Swiss, 4, []int{1, 1, 3, 4}, []int{1, 1, 3}},
		"semifinalists who are last":     {Knockout, 4, []int{1, 2, 3, 3}, []int{1, 2}},
		"semifinalists who are not":      {Knockout, 6, []int{1, 2, 3, 3, 5, 5}, []int{1, 2, 3, 3}},
		"players without a place behind": {Arena, 3, []int{1, 2}, []int{1, 2}},
		"the winning team":               {Teams, 5, []int{1, 2, 1, 2}, []int{1, 1}},
		"a drawn match":                  {Teams, 4, []int{1, 1, 1, 1}, nil},
		"a drawn match with a reserve":   {Teams, 5, []int{1, 1, 1, 1}, nil},
	} {
		var places []Place
		for i, rank := range c.ranks {
			places = append(places, Place{ids.Member(1<<40 + i), rank})
		}
		var got []int
		for _, p := range earned(Event{Kind: c.kind, Players: c.players}, places) {
			got = append(got, p.Rank)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got the ranks %v, want %v", name, got, c.want)
		}
	}
}

func TestAForgottenWinnerMovesNobodyUp(t *testing.T) {
	second := Place{1 << 40, 2}
	if got := earned(Event{Players: 3}, []Place{{0, 1}, second, {1<<40 + 1, 3}}); !slices.Equal(got, []Place{second}) {
		t.Errorf("got %v", got)
	}
}
