package coach

import "pawnpost/chess"

// ply is a legal move in its position. The zero value is no move.
type ply struct {
	before chess.Position
	chess.Move
}

func pliesOf(line chess.Line) (plies []ply) {
	for p, m := range line.Steps() {
		plies = append(plies, ply{p, m})
	}
	return plies
}

func (p ply) after() chess.Position {
	next, _ := p.before.Play(p.Move)
	return next
}

func (p ply) role() chess.Role { return p.before.Board().At(p.From()).Role }

func (p ply) taken() chess.Role {
	if p.Move == chess.NoMove {
		return chess.NoRole
	}
	return p.before.Captured(p.Move)
}

// spoils is the material, in pawns, that the move gains at once.
func (p ply) spoils() int {
	if p.Promotion() != chess.NoRole {
		return p.taken().Value() + p.Promotion().Value() - chess.Pawn.Value()
	}
	return p.taken().Value()
}

// nets is what the move gains once both sides have taken on its square for as long as it pays.
// Only legal moves count, so a pinned piece defends nothing.
func (p ply) nets() int {
	next := p.after()
	var cheapest ply
	for _, m := range next.AppendCaptures(nil) {
		if retake := (ply{next, m}); m.To() == p.To() && (cheapest.Move == chess.NoMove || retake.role() < cheapest.role()) {
			cheapest = retake
		}
	}
	if cheapest.Move == chess.NoMove {
		return p.spoils()
	}
	return p.spoils() - max(cheapest.nets(), 0)
}

// threat is the most that the side to move nets by one exchange.
func threat(p chess.Position) (most int) {
	for _, m := range p.AppendCaptures(nil) {
		most = max(most, ply{p, m}.nets())
	}
	return most
}

// gain is the least that a line wins for the side that begins it. A line may stop amid an exchange, or on a move
// that the engine hardly looked at, so it is counted after each of its last two moves, with what then hangs.
func gain(line chess.Line) int {
	side := line.Start().Turn()
	lead := func(p chess.Position) int { return p.Board().Material(side) - p.Board().Material(side.Other()) }
	settled := func(p chess.Position) int {
		if p.Turn() == side {
			return lead(p) + threat(p) - lead(line.Start())
		}
		return lead(p) - threat(p) - lead(line.Start())
	}
	if line.Len() == 0 {
		return 0
	}
	if line.Len() == 1 {
		return settled(line.Position())
	}
	return min(settled(line.Position()), settled(line.Undo(1).Position()))
}
