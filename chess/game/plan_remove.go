package game

import "pawnpost/chess"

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
