// Package render turns positions, games, ratings and standings into pictures, and
// into words for those who cannot see them.
//
// Each distinct square is drawn once, when first needed, and kept on a palette
// that all squares share. A board is copied together from those tiles, so
// nearly all that it costs is its compression. Its bars are written with glyphs
// that are kept likewise.
package render

import "pawnpost/chess"

// Diagram is a board and the marks on it. The zero value is an empty board seen
// from White's side. Its methods are safe for concurrent use.
type Diagram struct {
	Board chess.Board
	// Bottom is the side shown at the bottom.
	Bottom chess.Color
	// LastMove is marked unless it is NoMove. Castling marks where the king left
	// and landed, or where the rook did if the king stayed put, as it may in Chess960.
	LastMove chess.Move
	// Check holds the kings to mark as checked. Squares without a king are ignored.
	Check chess.Bitboard
	// Highlights are squares tinted as those of the last move are.
	Highlights chess.Bitboard
	// Dots, Rings and Crosses show where a piece can go, where it takes, and where it
	// may not go. A square gets the last of these that has it.
	Dots, Rings, Crosses chess.Bitboard
	// Circles are squares to draw attention to.
	Circles chess.Bitboard
	// Labels are squares with their names written on them: in the dot, or else in a corner.
	Labels chess.Bitboard
	// Lit holds the pieces that have been picked up. It hides the tint of the last move.
	Lit chess.Bitboard
	// Badge judges the move that led to a square.
	Badge Badge
	// Arrows are drawn in order, and side by side where they share a line.
	// One that neither joins two squares nor is the [ArrowOf] a drop is ignored.
	Arrows []Arrow
	// Bars is nil for a picture of the board alone.
	Bars *Bars

	Theme Theme
	// Pieces is nil for the built-in set.
	Pieces *PieceSet
	// Wording is nil for English.
	Wording Wording

	variant variantState
}

var bothSides = [...]chess.Color{chess.White, chess.Black}

// Of returns the diagram of a position that the last move led to, turned to the player to move (in Racing
// Kings, to White) and with any check marked. It alone gives a diagram what a variant shows: pockets and
// promoted pieces, the checks given, the hill, the finish line, or the last move's explosion.
func Of(p chess.Position, last chess.Move) Diagram {
	d := Diagram{Board: p.Board(), Bottom: p.Turn(), LastMove: last, variant: variantStateOf(p)}
	if p.Variant() == chess.RacingKings {
		d.Bottom = chess.White
	}
	if p.InCheck() {
		d.Check = d.Board.King(p.Turn()).Bitboard()
	}
	return d
}

// WithMoves returns the diagram with legal moves of a position marked on the squares
// where they land: a ring for a capture, and else a dot.
func (d Diagram) WithMoves(p chess.Position, moves []chess.Move) Diagram {
	for _, m := range moves {
		if p.Captured(m) == chess.NoRole {
			d.Dots |= m.To().Bitboard()
		} else {
			d.Rings |= m.To().Bitboard()
		}
	}
	return d
}

// movedSquares returns the squares that show the last move: two, one for a drop, or none.
func (d Diagram) movedSquares() chess.Bitboard {
	if d.LastMove == chess.NoMove {
		return 0
	}
	from, to := d.LastMove.From(), d.LastMove.To()
	if d.LastMove.IsCastling() && from == to {
		from, to = rookPath(d.LastMove)
	}
	return from.Bitboard() | to.Bitboard()
}

func rookPath(castling chess.Move) (from, to chess.Square) {
	from = castling.CastlingRook()
	_, to = chess.CastlingSquares(castling.From(), from)
	return from, to
}

func (d Diagram) checkedKings(c chess.Color) chess.Bitboard {
	return d.Check & d.Board.Pieces(c, chess.King)
}

// look is all that decides a square's pixels within a theme.
type look struct {
	piece   chess.Piece
	light   bool
	moved   bool
	checked bool
	lit     bool
	circled bool
	sign    sign
	// name is the square's own, if it is labelled.
	name  string
	badge Severity

	scenery  scenery
	promoted bool
	// drop is the piece that an arrow would drop here.
	drop      chess.Piece
	dropWarns bool
}

// common reports whether a look is one of the few that most boards are made of.
func (l look) common() bool {
	if (l.scenery.kind != noScenery || l.promoted) && (l.lit || l.sign != noSign) {
		return false
	}
	return l.name == "" && l.badge == 0 && !l.circled && l.drop.Role == chess.NoRole
}

// sign is the shape drawn on a square.
type sign uint8

const (
	noSign sign = iota
	dot
	ring
	cross
)

func (d Diagram) signOn(s chess.Square) sign {
	switch {
	case d.Crosses.Has(s):
		return cross
	case d.Rings.Has(s):
		return ring
	case d.Dots.Has(s):
		return dot
	default:
		return noSign
	}
}

// looks returns the look of each square, indexed by square.
func (d Diagram) looks() [64]look {
	moved := d.movedSquares() | d.Highlights
	checked := d.checkedKings(chess.White) | d.checkedKings(chess.Black)
	var looks [64]look
	for s := range chess.NoSquare {
		looks[s] = look{
			piece: d.Board.At(s), light: s.IsLight(), moved: (moved &^ d.Lit).Has(s), checked: checked.Has(s),
			lit: d.Lit.Has(s), circled: d.Circles.Has(s), sign: d.signOn(s),
		}
	}
	for s := range d.Labels.Squares() {
		looks[s].name = s.String()
	}
	if d.Badge.shows() {
		looks[d.Badge.Square].badge = d.Badge.Severity
	}
	for s := range (d.variant.promoted & d.Board.Occupied()).Squares() {
		looks[s].promoted = true
	}
	for _, a := range d.Arrows {
		if a.drops() {
			looks[a.To].drop, looks[a.To].dropWarns = a.drop, a.Warning
		}
	}
	d.addScenery(&looks)
	return looks
}
