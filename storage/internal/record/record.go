// Package record is what the stores share: the tables, the plan of a commit, the reads
// by key, and each record's JSON.
//
// The JSON is a stored format, which every later release must read. It has types
// of its own, so that renaming a Go field changes nothing on disk. Add fields, whose
// absence must mean the zero value; never rename or reuse one. Zero values are left
// out, IDs are decimal strings, times are RFC 3339 in UTC, and durations are
// nanoseconds. An encoder refuses what its decoder could not read back.
package record

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// conversion gathers the errors of a record's fields, so that each direction
// of an encoding can be one struct literal.
type conversion struct{ err error }

func (c *conversion) fail(err error) { c.err = errors.Join(c.err, err) }

// each converts a slice. An empty one becomes nil.
func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// decimal is an ID in a list, where the option "string" does not reach.
type decimal string

func storeID[ID ~uint64](id ID) decimal { return decimal(ids.Format(id)) }

func loadIDs[ID ~uint64](c *conversion, stored []decimal) []ID {
	return each(stored, func(text decimal) ID {
		id, err := ids.Parse[ID](string(text))
		c.fail(err)
		return id
	})
}

// names lists the stored names of a numbered type, whose numbers may change.
type names[T ~uint8] []string

var (
	colorNames   = names[chess.Color]{chess.White: "", chess.Black: "black"}
	variantNames = names[chess.Variant]{
		chess.Standard: "", chess.Chess960: "chess960",
		chess.KingOfTheHill: "kingofthehill", chess.ThreeCheck: "threecheck", chess.Crazyhouse: "crazyhouse", chess.Atomic: "atomic",
		chess.Antichess: "antichess", chess.Horde: "horde", chess.RacingKings: "racingkings",
	}
	resultNames = names[chess.Result]{chess.Undecided: "", chess.WhiteWins: "1-0", chess.BlackWins: "0-1", chess.Draw: "1/2-1/2"}
)

func (n names[T]) name(c *conversion, value T) string {
	if int(value) >= len(n) {
		c.fail(fmt.Errorf("%d is not a %T", uint8(value), value))
		return ""
	}
	return n[value]
}

func (n names[T]) value(c *conversion, name string) T {
	index := slices.Index(n, name)
	if index < 0 {
		c.fail(fmt.Errorf("%q is not a %T", name, T(0)))
		return 0
	}
	return T(index)
}

type span struct {
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

func storeSpan(s game.Span) span { return span{From: s.From.UTC(), Until: s.Until.UTC()} }

func (s span) load() game.Span { return game.Span{From: s.From.UTC(), Until: s.Until.UTC()} }

type player struct {
	ID   uint64 `json:"id,string,omitzero"`
	Name string `json:"name,omitzero"`
}

func storePlayer(p game.Player) player { return player{ID: uint64(p.ID), Name: p.Name} }

func (p player) load() game.Player { return game.Player{ID: game.PlayerID(p.ID), Name: p.Name} }

type control struct {
	PerMove   time.Duration `json:"per_move_ns,omitzero"`
	Initial   time.Duration `json:"initial_ns,omitzero"`
	Increment time.Duration `json:"increment_ns,omitzero"`
	Bank      time.Duration `json:"bank_ns,omitzero"`
	Bonus     time.Duration `json:"bonus_ns,omitzero"`
	Period    int           `json:"period_moves,omitzero"`
}

func storeControl(c game.TimeControl) control {
	return control{PerMove: c.PerMove, Initial: c.Initial, Increment: c.Increment, Bank: c.Bank, Bonus: c.Bonus, Period: c.Period}
}

func (c control) load() game.TimeControl {
	return game.TimeControl{PerMove: c.PerMove, Initial: c.Initial, Increment: c.Increment, Bank: c.Bank, Bonus: c.Bonus, Period: c.Period}
}

type terms struct {
	control
	ClaimTimeout bool   `json:"claim_timeout,omitzero"`
	Strict       bool   `json:"strict,omitzero"`
	Rated        bool   `json:"rated,omitzero"`
	NoFavours    bool   `json:"no_favours,omitzero"`
	Odds         string `json:"odds,omitzero"`
}

func storeTerms(t game.Terms) terms {
	return terms{control: storeControl(t.Control), ClaimTimeout: t.ClaimTimeout, Strict: t.Strict, Rated: t.Rated, NoFavours: t.NoFavours, Odds: string(t.Odds)}
}

func (t terms) load() game.Terms {
	return game.Terms{Control: t.control.load(), ClaimTimeout: t.ClaimTimeout, Strict: t.Strict, Rated: t.Rated, NoFavours: t.NoFavours, Odds: game.Odds(t.Odds)}
}
