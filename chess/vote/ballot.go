package vote

import (
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// MaxVoters is the most votes that a ballot holds.
const MaxVoters = 1000

// The reasons for which a transition refuses, besides those of package game.
const (
	ErrClosed   game.Refusal = "the vote is closed"
	ErrFull     game.Refusal = "the ballot has the most voters allowed"
	ErrNoChoice game.Refusal = "not something to vote for"
)

// Action is a kind of thing that a team can do.
type Action string

// The actions. Draw claims, accepts or offers one, as [game.Game.Draw] does.
const (
	Play   Action = "play"
	Resign Action = "resign"
	Draw   Action = "draw"
)

// Choice is what a vote is for. Move is set for Play only.
type Choice struct {
	Action Action
	Move   chess.Move
}

// Vote is one member's choice.
type Vote struct {
	Voter  game.PlayerID
	Choice Choice
	At     time.Time
}

// Ballot is the whole state of one turn's vote.
type Ballot struct {
	Game game.ID
	Turn game.Turn
	// The vote lasts for Window, counted from Since.
	Window time.Duration
	Since  time.Time
	// Votes has the earliest first.
	Votes            []Vote
	Extended, Closed bool
}

// Open starts the vote for the side to move. The window has the range of a time per move.
func Open(g game.Game, window time.Duration, at time.Time) (Ballot, error) {
	switch {
	case g.Over():
		return Ballot{}, game.ErrOver
	case window < game.MinPerMove || window > game.MaxPerMove:
		return Ballot{}, game.ErrPerMoveRange
	}
	return Ballot{Game: g.ID, Turn: g.Turn, Window: window, Since: at}, nil
}

// Due returns the deadline, after which Tick has something to do. There is none for a
// closed ballot, or while an outage that began before it lasts.
func (b Ballot) Due(outages []game.Span) (time.Time, bool) {
	if b.Closed {
		return time.Time{}, false
	}
	deadline, counted := b.Since.Add(b.Window), b.Since
	for _, outage := range slices.SortedFunc(slices.Values(outages), func(a, b game.Span) int { return a.From.Compare(b.From) }) {
		switch {
		case outage.From.After(deadline):
			return deadline, true
		case outage.Until.IsZero():
			return time.Time{}, false
		case outage.Until.After(counted):
			deadline = deadline.Add(min(outage.Until.Sub(outage.From), outage.Until.Sub(counted)))
			counted = outage.Until
		}
	}
	return deadline, true
}

func (b Ballot) timeUp(now game.Now) bool {
	deadline, pending := b.Due(now.Outages)
	return pending && now.At.After(deadline)
}

// VoteOf returns a member's vote.
func (b Ballot) VoteOf(voter game.PlayerID) (Vote, bool) {
	index := slices.IndexFunc(b.Votes, func(v Vote) bool { return v.Voter == voter })
	if index < 0 {
		return Vote{}, false
	}
	return b.Votes[index], true
}

// Cast gives or changes a member's vote in the game as it is now. Repeating a vote
// changes nothing, and neither does one that is older than the member's latest.
func (b Ballot) Cast(g game.Game, voter game.PlayerID, choice Choice, now game.Now) (Ballot, error) {
	held, voted := b.VoteOf(voter)
	switch {
	case voter == 0:
		return b, game.ErrNotPlayer
	case g.Over():
		return b, game.ErrOver
	case b.Closed || b.Game != g.ID || b.Turn != g.Turn || b.timeUp(now):
		return b, ErrClosed
	case !voted && len(b.Votes) >= MaxVoters:
		return b, ErrFull
	}
	if err := choice.validate(g, now); err != nil {
		return b, err
	}
	if voted && (held.Choice == choice || now.At.Before(held.At)) {
		return b, nil
	}
	b = b.Forget(voter)
	b.Votes = append(b.Votes, Vote{voter, choice, now.At})
	slices.SortStableFunc(b.Votes, func(a, b Vote) int { return a.At.Compare(b.At) })
	return b, nil
}

// Forget drops a member's vote.
func (b Ballot) Forget(voter game.PlayerID) Ballot {
	return b.without(func(v Vote) bool { return v.Voter == voter })
}

func (b Ballot) without(drop func(Vote) bool) Ballot {
	b.Votes = slices.DeleteFunc(slices.Clone(b.Votes), drop)
	return b
}

func (c Choice) validate(g game.Game, now game.Now) error {
	switch {
	case c.Action == Play && !g.Position().IsLegal(c.Move):
		return game.ErrIllegalMove
	case c.Action == Play || c == Choice{Action: Resign}:
		return nil
	case c == Choice{Action: Draw}:
		_, _, err := g.Draw(g.Players[g.ToMove()].ID, now)
		return err
	default:
		return ErrNoChoice
	}
}
