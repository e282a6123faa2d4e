package arena

import (
	"reflect"
	"testing"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

var (
	start = time.Date(2026, time.March, 2, 18, 0, 0, 0, time.UTC)
	blitz = game.TimeControl{Initial: 3 * time.Minute, Increment: 2 * time.Second}
)

func newArena(players int, length time.Duration) Arena {
	a := Arena{Control: blitz, Ends: start.Add(length), Players: make([]Player, players)}
	for seat := range a.Players {
		a.Players[seat].Seat = tournament.Seat(seat)
	}
	return a
}

func TestPoints(t *testing.T) {
	// Seat 0 has White. + and * are wins by forfeit against two opponents, - is a forfeit, and x is void.
	results := map[rune]tournament.Result{
		'W': tournament.WhiteWins, 'D': tournament.Draw, 'L': tournament.BlackWins, 'x': tournament.Void,
		'+': tournament.BlackForfeits, '*': tournament.BlackForfeits, '-': tournament.WhiteForfeits,
	}
	for sheet, want := range map[string]int{
		"WWD": 6, "WWW": 8, "WWWW": 12, "WWDW": 8, "WWLW": 6, "WDWW": 7, "DDD": 3, "WxWW": 8,
		"+": 2, "+++": 2, "+*": 4, "+*W": 6, "WW+": 6, "WW+W": 10, "WW-W": 6,
	} {
		var games []Game
		for _, mark := range sheet {
			g := Game{Seats: [2]tournament.Seat{0, 1}, Result: results[mark]}
			if mark == '*' {
				g.Seats[1] = 2
			}
			games = append(games, g)
		}
		if got := ScoreOf(0, games).Points; got != want {
			t.Errorf("%s gives %d points, want %d", sheet, got, want)
		}
	}
}

func TestPerformanceBreaksTiesAndLeaversHaveNoRank(t *testing.T) {
	a, entrants := newArena(6, time.Hour), make([]tournament.Entrant, 6)
	entrants[5].Withdrawn = true
	for seat, opponent := range map[tournament.Seat]int{0: 1400, 1: 1600, 2: 1400, 5: 2000} {
		a.Players[seat].Score = ScoreOf(seat, []Game{{Seats: [2]tournament.Seat{seat, 9}, Ratings: [2]int{1500, opponent}, Result: tournament.WhiteWins}})
	}
	a.Players[4].Score = ScoreOf(4, []Game{{Seats: [2]tournament.Seat{4, 9}, Ratings: [2]int{400, 400}, Result: tournament.BlackWins}})
	var got [][3]int
	for _, s := range Standings(entrants, a.Players) {
		got = append(got, [3]int{s.Rank, int(s.Seat), s.Performance()})
	}
	if want := [][3]int{{1, 1, 2100}, {2, 0, 1900}, {2, 2, 1900}, {4, 4, -100}, {5, 3, 0}, {0, 5, 2500}}; !reflect.DeepEqual(got, want) {
		t.Errorf("ranks, seats and performances are %v, want %v", got, want)
	}
}

func TestNeighboursInRankMeet(t *testing.T) {
	a := newArena(6, time.Hour)
	for seat, points := range []int{1, 9, 5, 8, 0, 4} {
		a.Players[seat].Points = points
	}
	want := []Pairing{{[2]tournament.Seat{1, 3}, 1}, {[2]tournament.Seat{2, 5}, 2}, {[2]tournament.Seat{0, 4}, 3}}
	if got := a.Pair(start); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheNextChanceIsWhenASecondPlayerIsFree(t *testing.T) {
	a := newArena(4, time.Hour)
	a.Players[0].Playing, a.Players[1].Paused, a.Players[3].Ready = 1, ByChoice, start.Add(5*time.Second)
	if wait := a.NextChance(start).Sub(start); wait != 5*time.Second {
		t.Errorf("with one free and one resting, it is in %v", wait)
	}
	if wait := a.NextChance(a.Ends).Sub(a.Ends); wait != Rest {
		t.Errorf("once no game can begin, it is in %v", wait)
	}
	if a.Players[3].Paused = ByChoice; a.NextChance(start).Sub(start) != Rest {
		t.Errorf("with one free, it is at %v", a.NextChance(start))
	}
}
