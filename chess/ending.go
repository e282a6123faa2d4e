package chess

import "slices"

// Result is the score of a game.
type Result uint8

// The results.
const (
	Undecided Result = iota
	WhiteWins
	BlackWins
	Draw
)

// WinFor returns the result in which a side wins.
func WinFor(c Color) Result { return WhiteWins + Result(c&1) }

// Winner returns the side that won, if one did.
func (r Result) Winner() (Color, bool) {
	if r == BlackWins {
		return Black, true
	}
	return White, r == WhiteWins
}

// String returns the result as PGN writes it: "1-0", "0-1", "1/2-1/2" or "*".
func (r Result) String() string {
	if r > Draw {
		r = Undecided
	}
	return [...]string{"*", "1-0", "0-1", "1/2-1/2"}[r]
}

// Ending is why a game ended. The empty Ending means that it has not.
type Ending string

// The endings that the board decides at once.
const (
	Checkmate            Ending = "checkmate"
	Stalemate            Ending = "stalemate"
	InsufficientMaterial Ending = "insufficient_material"
	SeventyFiveMoves     Ending = "seventyfive_moves"
	FivefoldRepetition   Ending = "fivefold_repetition"
	// VariantEnding is the variant's own, such as a king on the hill or a third check.
	VariantEnding Ending = "variant"
)

// The draws that a player has to claim.
const (
	ThreefoldRepetition Ending = "threefold_repetition"
	FiftyMoves          Ending = "fifty_moves"
)

// Outcome is how a game ended. The zero value is a game that goes on.
type Outcome struct {
	Result Result
	Ending Ending
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Ending != "" }

// Outcome returns the ending that the position alone decides: any automatic one
// but repetition. Checkmate outranks a draw on the same move, and a variant's own ending outranks both.
func (p Position) Outcome() Outcome {
	if result := p.won(); result != Undecided {
		return Outcome{result, VariantEnding}
	}
	canMove := p.canMove()
	switch {
	case !canMove && p.InCheck():
		return Outcome{WinFor(p.turn.Other()), Checkmate}
	case !p.HasMatingMaterial(White) && !p.HasMatingMaterial(Black):
		return Outcome{Draw, InsufficientMaterial}
	case !canMove:
		return Outcome{Draw, Stalemate}
	case p.hasBeenQuiet(150):
		return Outcome{Draw, SeventyFiveMoves}
	default:
		return Outcome{}
	}
}

// hasBeenQuiet is never true of Crazyhouse, which counts no moves.
func (p *Position) hasBeenQuiet(plies int32) bool {
	return p.quietPlies >= plies && p.variant != Crazyhouse
}

// Outcome returns the ending that applies at once in the current position.
func (l Line) Outcome() Outcome {
	outcome := l.Position().Outcome()
	if !outcome.Over() && l.Repetitions() >= 5 {
		return Outcome{Draw, FivefoldRepetition}
	}
	return outcome
}

// Claim returns the draw that can be claimed in the current position, if any.
func (l Line) Claim() (Ending, bool) {
	switch {
	case l.Outcome().Over():
		return "", false
	case l.Repetitions() >= 3:
		return ThreefoldRepetition, true
	case l.tip.position.hasBeenQuiet(100):
		return FiftyMoves, true
	default:
		return "", false
	}
}

// HasMatingMaterial reports whether a side's pieces could give mate, with the
// opponent's help if need be. They cannot if they are a bare king; one knight
// against a king with nothing but queens; or only bishops, with every bishop on
// the board on one colour, against no knight or pawn. In Three-check and Atomic only a bare king
// cannot win, and in the other variants that are not orthodox any side can.
func (p Position) HasMatingMaterial(c Color) bool {
	if canWin := variants[p.variant].canWin; canWin != nil {
		return canWin(p, c)
	}
	roles := &p.board.roles
	ours, theirs := p.board.Side(c)&^roles[King], p.board.Side(c.Other())&^roles[King]
	switch {
	case ours == 0:
		return false
	case ours&^roles[Knight] == 0 && !ours.several():
		return theirs&^roles[Queen] != 0
	case ours&^roles[Bishop] == 0:
		bothColors := roles[Bishop]&lightSquares != 0 && roles[Bishop]&^lightSquares != 0
		return bothColors || theirs&(roles[Knight]|roles[Pawn]) != 0
	default:
		return true
	}
}

// LosesOnTime reports whether the side to move loses if its time runs out here. It draws
// if the opponent has no mating material, or if every legal move either leaves them none
// or ends the game, as when the only move takes their last piece (FIDE 6.9). In a
// variant that is not orthodox, only the first applies.
func (p Position) LosesOnTime() bool {
	opponent := p.turn.Other()
	if !p.variant.IsOrthodox() {
		return p.HasMatingMaterial(opponent)
	}
	return p.HasMatingMaterial(opponent) && slices.ContainsFunc(p.LegalMoves(), func(m Move) bool {
		next, _ := p.Play(m) // It is legal.
		return next.HasMatingMaterial(opponent) && !next.Outcome().Over()
	})
}
