package game

import (
	"fmt"
	"slices"

	"pawnpost/chess"
)

// The limits on one player's conditional lines in one game.
const (
	MaxPlans     = 30
	MaxPlanPlies = 30
)

// Plan is a conditional line as it was entered. It stays whole while the game
// follows it, so that a takeback can rewind it.
type Plan struct {
	// Ply is the game's length when the line was entered.
	Ply   int
	Moves []chess.Move
}

// rest returns what is left of the plan after the game's moves, or nothing if the
// game has gone another way.
func (p Plan) rest(played []chess.Move) []chess.Move {
	if p.Ply > len(played) || !hasPrefix(p.Moves, played[p.Ply:]) {
		return nil
	}
	return p.Moves[len(played)-p.Ply:]
}

func hasPrefix(moves, prefix []chess.Move) bool {
	return len(prefix) <= len(moves) && slices.Equal(moves[:len(prefix)], prefix)
}

// Contradiction refuses a line that answers a position differently from one
// already saved.
type Contradiction struct {
	// Saved is the saved line, from the current position up to its different reply.
	Saved []chess.Move
}

func (c *Contradiction) Error() string {
	return fmt.Sprintf("the line contradicts the saved line %v", c.Saved)
}

// PlannedLines returns a side's conditional lines from the current position on,
// without those that are the beginning of another.
func (g Game) PlannedLines(side chess.Color) [][]chess.Move {
	if len(g.Plans[side]) == 0 {
		return nil
	}
	var lines [][]chess.Move
	played := g.Line.Moves()
	for _, plan := range g.Plans[side] {
		rest := plan.rest(played)
		// A reply is only ever automatic after a move of the opponent's.
		if len(rest) < 2 || slices.ContainsFunc(lines, func(line []chess.Move) bool { return hasPrefix(line, rest) }) {
			continue
		}
		lines = append(without(lines, func(line []chess.Move) bool { return hasPrefix(rest, line) }), rest)
	}
	return lines
}

// AddPlan saves a conditional line that starts from the current position and ends
// with the player's reply. On the player's own turn the line starts with a move of
// theirs, which they still have to play.
func (g Game) AddPlan(player PlayerID, moves []chess.Move, now Now) (Game, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return g, err
	}
	if err := g.checkPlan(side, moves); err != nil {
		return g, err
	}
	saved := g.PlannedLines(side)
	if slices.ContainsFunc(saved, func(line []chess.Move) bool { return hasPrefix(line, moves) }) {
		return g, nil
	}
	for _, line := range saved {
		fork := 0
		for fork < min(len(line), len(moves)) && line[fork] == moves[fork] {
			fork++
		}
		if fork > 0 && fork < len(line) && g.moverAt(fork) == side {
			return g, &Contradiction{Saved: line[:fork+1]}
		}
	}
	next := g
	next.Plans[side] = append(slices.Clip(g.Plans[side]), Plan{g.Line.Len(), slices.Clone(moves)})
	if len(next.PlannedLines(side)) > MaxPlans {
		return g, ErrTooManyPlans
	}
	return next, nil
}

// moverAt returns who plays the move so many plies from now.
func (g Game) moverAt(plies int) chess.Color { return g.ToMove() ^ chess.Color(plies%2) }

func (g Game) checkPlan(side chess.Color, moves []chess.Move) error {
	switch {
	case g.Terms.Control.IsLive():
		return ErrLivePlan
	case len(moves) > MaxPlanPlies:
		return ErrPlanTooLong
	case len(moves) < 2 || g.moverAt(len(moves)-1) != side:
		return ErrPlanEnd
	}
	position := g.Position()
	for _, m := range moves {
		var err error
		if position, err = position.Play(m); err != nil {
			return ErrIllegalMove
		}
	}
	return nil
}

// RemovePlan removes a player's conditional lines that begin with some moves from the current
// position, and those that the moves begin with. Every other line of [Game.PlannedLines] stays.
func (g Game) RemovePlan(player PlayerID, moves []chess.Move, now Now) (Game, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return g, err
	}
	played := g.Line.Moves()
	g.Plans[side] = without(g.Plans[side], func(p Plan) bool {
		rest := p.rest(played)
		return len(rest) > 0 && (hasPrefix(rest, moves) || hasPrefix(moves, rest))
	})
	return g, nil
}

// ClearPlans removes all of a player's conditional lines.
func (g Game) ClearPlans(player PlayerID, now Now) (Game, error) {
	side, err := g.Actor(player, now)
	if err == nil {
		g.Plans[side] = nil
	}
	return g, err
}

// plannedReply returns the conditional move of the side to move, or NoMove. Where
// a draw can be claimed, the choice is left to the player.
func (g Game) plannedReply() chess.Move {
	plans := g.Plans[g.ToMove()]
	if len(plans) == 0 {
		return chess.NoMove
	}
	if _, claimable := g.Line.Claim(); claimable {
		return chess.NoMove
	}
	played := g.Line.Moves()
	for _, plan := range plans {
		if rest := plan.rest(played); len(rest) > 0 {
			return rest[0]
		}
	}
	return chess.NoMove
}

// withoutSpentPlans drops the lines that the next takeback could not bring back.
func (g Game) withoutSpentPlans() Game {
	if len(g.Plans[0])+len(g.Plans[1]) == 0 {
		return g
	}
	played := g.Line.Undo(2).Moves()
	return g.keepingPlans(func(p Plan) bool { return p.Ply > len(played) || len(p.rest(played)) > 0 })
}

func (g Game) keepingPlans(keep func(Plan) bool) Game {
	for side, plans := range g.Plans {
		g.Plans[side] = without(plans, func(p Plan) bool { return !keep(p) })
	}
	return g
}
