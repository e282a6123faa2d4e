package search

import "pawnpost/chess"

// goal judges a calm position of a variant for the side to move. The game is not over.
type goal func(*chess.Position) Value

// maxLead keeps any material, such as a horde of queens, from passing for a forced win.
const maxLead Value = 20_000

// goalOf returns nil for an orthodox variant.
func goalOf(v chess.Variant) goal {
	switch v {
	case chess.KingOfTheHill:
		return besidesChess(nearHill)
	case chess.ThreeCheck:
		return besidesChess(checksAndChances)
	case chess.Crazyhouse:
		return besidesChess(pocketAndHoles)
	case chess.Atomic:
		return atomicLead
	case chess.Antichess:
		return asset(freedom).lead
	case chess.Horde:
		return asset(hordeOrArmy).lead
	case chess.RacingKings:
		return asset(raceStanding).lead
	default:
		return nil
	}
}

// asset is what one side has.
type asset func(*chess.Position, chess.Color) Value

func (a asset) lead(p *chess.Position) Value { return a(p, p.Turn()) - a(p, p.Turn().Other()) + tempo }

// besidesChess adds an asset to the usual judgement, but for what that knows of endings.
func besidesChess(a asset) goal {
	return func(p *chess.Position) Value {
		var us, them side
		return balance(p, &us, &them) + a.lead(p)
	}
}

func around(s chess.Square) chess.Bitboard { return chess.Piece{Role: chess.King}.Attacks(s, 0) }

// survey returns the worth of a side's pieces, and the squares that they attack.
func survey(board *chess.Board, color chess.Color, worth *[chess.King + 1]Value) (material Value, attacked chess.Bitboard) {
	for role := chess.Pawn; role < chess.King; role++ {
		for square := range board.Pieces(color, role).Squares() {
			material += worth[role]
			attacked |= chess.Piece{Color: color, Role: role}.Attacks(square, board.Occupied())
		}
	}
	return material, attacked
}

// nearHill counts for more as the enemy runs out of pieces with which to guard the hill.
func nearHill(p *chess.Position, color chess.Color) Value {
	board := p.Board()
	king := board.King(color)
	steps := 3 - min(inward(int(king.File())), inward(int(king.Rank())))
	return [...]Value{1: 260, 2: 90, 3: 0}[steps] * Value(60-min(board.Material(color.Other()), 39)) / 30
}

// checksAndChances counts the checks given, and the open lines on which the next may come.
func checksAndChances(p *chess.Position, color chess.Color) Value {
	board, given := p.Board(), p.ChecksGiven(color)
	_, attacked := survey(&board, color, &worth)
	lines := chess.Piece{Role: chess.Queen}.Attacks(board.King(color.Other()), board.Occupied()) &^ board.Occupied()
	return [...]Value{0, 170, 520}[given] + Value((given+1)*(5*lines.Count()+15*(lines&attacked).Count()))
}

// inHand is what a piece is worth in a pocket, from where a short reach matters less.
var inHand = [...]Value{chess.Pawn: 140, chess.Knight: 360, chess.Bishop: 330, chess.Rook: 470, chess.Queen: 900}

// pocketAndHoles counts a pocket, and the squares by the enemy king on which its pieces would be guarded.
func pocketAndHoles(p *chess.Position, color chess.Color) (value Value) {
	board, held := p.Board(), 0
	for role := chess.Pawn; role < chess.King; role++ {
		count := p.Pocket(color).Count(role)
		value, held = value+inHand[role]*Value(count), held+count
	}
	_, attacked := survey(&board, color, &worth)
	king := board.King(color.Other())
	holes := around(king) &^ board.Side(color.Other())
	danger := 4*holes.Count() + 14*(around(king)&attacked).Count() + 12*min(king.Advance(color.Other()), 3)
	return value + Value(danger*(1+min(held, 4)))
}

// atomicWorth is low for officers, since each can capture only once.
var atomicWorth = [...]Value{chess.Pawn: 100, chess.Knight: 190, chess.Bishop: 210, chess.Rook: 310, chess.Queen: 620, chess.King: 5000}

// atomicLead is halved while the kings touch, as neither can then be taken.
func atomicLead(p *chess.Position) Value {
	board, lead := p.Board(), asset(firepower).lead(p)
	if around(board.King(chess.White)).Has(board.King(chess.Black)) {
		return lead / 2
	}
	return lead
}

// firepower counts material, room, and above all the threats to take something beside the enemy king.
func firepower(p *chess.Position, color chess.Color) Value {
	board := p.Board()
	value, attacked := survey(&board, color, &atomicWorth)
	court, theirs := around(board.King(color.Other())), board.Side(color.Other())
	for pawn := range board.Pieces(color, chess.Pawn).Squares() {
		value += Value(pawn.Advance(color) * pawn.Advance(color))
	}
	return value + Value(4*attacked.Count()+12*(attacked&theirs).Count()+20*(attacked&court).Count()+90*(attacked&court&theirs).Count())
}

// freedom is for Antichess. Each piece is one more to lose, but a side with few moves is soon made to capture at will.
func freedom(p *chess.Position, color chess.Color) Value {
	board := p.Board()
	_, attacked := survey(&board, color, &worth)
	for king := range board.Pieces(color, chess.King).Squares() {
		attacked |= around(king)
	}
	own := board.Side(color)
	// A king seldom has to capture, and so is the piece to keep.
	return Value(60*min(board.Pieces(color, chess.King).Count(), 1) - 15*own.Count() + 3*(attacked&^own).Count() - 25*(attacked&board.Side(color.Other())).Count())
}

// hordeOrArmy wants White's pawns to advance and guard each other, and Black's pieces to get behind them.
func hordeOrArmy(p *chess.Position, color chess.Color) Value {
	// These make the start about level.
	const pawnDiscount, hordeBonus = 10, 180
	board := p.Board()
	value, attacked := survey(&board, color, &worth)
	pawns := board.Pieces(chess.White, chess.Pawn)
	guarded := beside(ahead(chess.White, pawns))
	if color == chess.Black {
		return value + Value(3*(attacked&^guarded).Count()+20*(attacked&pawns&^guarded).Count())
	}
	for pawn := range pawns.Squares() {
		rank := Value(pawn.Rank())
		value += 3*rank + rank*rank*rank/3 - pawnDiscount
	}
	return value + hordeBonus + Value(12*(pawns&guarded).Count())
}

// raceStanding counts a king's progress, the ways on that are open to it, and the pieces that can bar the other's.
func raceStanding(p *chess.Position, color chess.Color) Value {
	board := p.Board()
	material, _ := survey(&board, color, &worth)
	_, barred := survey(&board, color.Other(), &worth)
	king := board.King(color)
	rank, front := Value(king.Rank()), ahead(chess.White, king.Bitboard())
	value := material/2 + 60*rank + 14*rank*rank
	if (front|beside(front))&^barred&^board.Side(color) != 0 {
		value += 30 + 15*rank
	}
	return value
}
