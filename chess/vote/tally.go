package vote

import (
	"cmp"
	"slices"

	"pawnpost/chess/game"
)

// Count is how many votes a choice has.
type Count struct {
	Choice Choice
	Votes  int
}

// Tally returns the choices by most votes, then by earliest vote.
func (b Ballot) Tally() []Count {
	var tally []Count
	for _, v := range b.Votes {
		if i := slices.IndexFunc(tally, func(c Count) bool { return c.Choice == v.Choice }); i >= 0 {
			tally[i].Votes++
		} else {
			tally = append(tally, Count{v.Choice, 1})
		}
	}
	slices.SortStableFunc(tally, func(a, b Count) int { return cmp.Compare(b.Votes, a.Votes) })
	return tally
}

// Leader returns the choice that would win now, if one would.
func (b Ballot) Leader() (Choice, bool) {
	for _, c := range b.Tally() {
		if c.Choice.Action == Play || 2*c.Votes > len(b.Votes) {
			return c.Choice, true
		}
	}
	return Choice{}, false
}

// Verdict says what a deadline brought.
type Verdict string

// The verdicts. Waiting is the zero value: no deadline has passed.
const (
	Waiting   Verdict = ""
	Decided   Verdict = "decided"
	Extended  Verdict = "extended"
	Abandoned Verdict = "abandoned"
)

// Outcome is what Tick found.
type Outcome struct {
	Verdict Verdict
	// Choice is set for Decided.
	Choice Choice
	Tally  []Count
}

// Tick counts the votes once the deadline has passed. It is harmless at any time.
//
// A draw that is only offered leaves a move to be made. So after a vote for a draw
// the ballot stays open for another window, with the other votes still standing.
func (b Ballot) Tick(now game.Now) (Ballot, Outcome) {
	if !b.timeUp(now) {
		return b, Outcome{}
	}
	choice, decided := b.Leader()
	outcome := Outcome{Decided, choice, b.Tally()}
	switch {
	case choice.Action == Draw:
		b = b.without(func(v Vote) bool { return v.Choice == choice })
		b.Since = now.At
	case decided:
		b.Closed = true
	case b.Extended:
		b.Closed, outcome.Verdict = true, Abandoned
	default:
		b.Extended, b.Since, outcome.Verdict = true, now.At, Extended
	}
	return b, outcome
}

// Apply does in the game what the outcome calls for, for the side to move. A game
// that was abandoned is aborted if it still can be, and resigned if not.
func (o Outcome) Apply(g game.Game, now game.Now) (game.Game, []game.Notice, error) {
	team := g.Players[g.ToMove()].ID
	switch {
	case o.Verdict == Abandoned && !g.UnderWay():
		return g.Abort(team, now)
	case o.Verdict == Abandoned || o.Choice.Action == Resign:
		return g.Resign(team, now)
	case o.Choice.Action == Draw:
		return g.Draw(team, now)
	case o.Choice.Action == Play:
		return g.Move(team, o.Choice.Move, now)
	default:
		return g, nil, nil
	}
}
