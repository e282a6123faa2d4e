package trophies

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// podium is the lowest place that earns a trophy.
const podium = 3

// Kind is a kind of event. It is stored, and has the values of a tournament's formats.
type Kind string

// The kinds of event.
const (
	RoundRobin Kind = "round-robin"
	Swiss      Kind = "swiss"
	Knockout   Kind = "knockout"
	Teams      Kind = "teams"
	Arena      Kind = "arena"
	Division   Kind = "division"
)

// Event is a finished event. It is stored as JSON, so its fields keep their names.
type Event struct {
	Guild ids.Guild `json:"-"`
	// Key is unique among the server's events of all kinds. A tournament's is its [TournamentKey].
	Key  storage.RecordKey `json:"-"`
	Name string
	Kind Kind
	// Channel is where it was held. An event is news only to those who can see that.
	Channel ids.Channel
	Ended   time.Time
	// Players counts all who took part.
	Players int
	// Season and Division count from 1, in a league.
	Season, Division int `json:",omitzero"`
}

// Place is where a member finished. Rank counts from 1 and may be shared, as by a whole team.
// Member is zero for someone who earns nothing by it, or has been forgotten.
type Place struct {
	Member ids.Member
	Rank   int
}

// Result is an event with the places that earned a trophy, the best first.
type Result struct {
	Event
	Places []Place
}

// Award drafts an event's trophies in the place of any that it gave before, and drafts nothing if they are
// the same. Players who are given no place count as last, except in a match, which needs both teams' places.
func Award(ctx context.Context, tx *host.Tx, event Event, places []Place) error {
	r, err := decode(tx.Record(ctx, event.Guild, resultRecord, event.Key))
	event.Ended = event.Ended.UTC()
	next := Result{event, earned(event, places)}
	if err != nil || len(next.Places)+len(r.Value.Places) == 0 || reflect.DeepEqual(next, r.Value) {
		return err
	}
	if len(r.Body) == 0 {
		if err := markRecent(tx, event); err != nil {
			return err
		}
	}
	r.Value = next
	return save(tx, r)
}

// earned keeps those of the first three places that are ahead of somebody. Of two teams, that is the winner.
func earned(event Event, places []Place) (kept []Place) {
	lowest, field := podium, max(event.Players, len(places))
	if event.Kind == Teams {
		lowest, field = 1, len(places)
	}
	var reached [podium + 1]int
	for _, p := range places {
		for rank := max(p.Rank, 1); rank <= podium; rank++ {
			reached[rank]++
		}
	}
	for _, p := range places {
		if p.Member.IsPerson() && p.Rank >= 1 && p.Rank <= lowest && reached[p.Rank] < field {
			kept = append(kept, p)
		}
	}
	slices.SortStableFunc(kept, func(a, b Place) int { return cmp.Compare(a.Rank, b.Rank) })
	return kept
}
