package tournament

import (
	"slices"

	"pawnpost/chess/game"
)

// RoundSet is some rounds of a Swiss. Bit n stands for round n.
type RoundSet uint32

// Has reports whether a round is in the set.
func (s RoundSet) Has(round int) bool { return round > 0 && s>>round&1 == 1 }

func (s RoundSet) upTo(round int) RoundSet { return s & (1<<(round+1) - 1) }

// WithRoundOff asks for a bye in a round of a Swiss that is not yet paired, or takes that back.
// A repeat is harmless. The start drops requests for rounds that the field is too small for.
func (t Tournament) WithRoundOff(player game.PlayerID, round int, off bool) (Tournament, error) {
	switch {
	case t.Over():
		return t, ErrOver
	case t.Settings.Format != Swiss:
		return t, ErrNoByes
	case !t.Has(player):
		return t, ErrNotEntered
	case round < 1 || round > MaxSwissRounds || off && round > t.mostRounds():
		return t, ErrNoRound
	case round <= t.Round:
		return t, ErrPaired
	}
	return t.withEntrant(player, func(e *Entrant) {
		if e.RoundsOff &^= 1 << round; off {
			e.RoundsOff |= 1 << round
		}
	}), nil
}

func (t Tournament) mostRounds() int {
	if t.Begun() {
		return t.Rounds
	}
	return t.Settings.roundsFor(t.Settings.Capacity())
}

// ByeIn returns the kind of bye that a player has in a round, or has asked for, if any. Before the
// start, a [HalfBye] may yet turn out to be in the last round.
func (t Tournament) ByeIn(seat Seat, round int) (Mark, bool) {
	switch e := t.Entrants[seat]; {
	case round > 0 && e.Bye == round || e.Unpaired.Has(round):
		return Bye, true
	case !e.RoundsOff.Has(round):
		return "", false
	case e.RoundsOff.upTo(round-1) == 0 && round < t.mostRounds():
		return HalfBye, true
	default:
		return ZeroBye, true
	}
}

// withByes adds a player's byes so far to their games.
func (t Tournament) withByes(seat Seat, history []Encounter) []Encounter {
	for round := 1; round <= t.Round; round++ {
		if mark, has := t.ByeIn(seat, round); has {
			at, _ := slices.BinarySearchFunc(history, round, func(e Encounter, round int) int { return e.Round - round })
			history = slices.Insert(history, at, Encounter{Round: round, Mark: mark})
		}
	}
	return history
}

func (m Mark) isBye() bool { return m == Bye || m == HalfBye || m == ZeroBye }
