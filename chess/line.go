package chess

import "iter"

// Line is a starting position and the legal moves played from it. Lines share
// their history, so playing or undoing a move copies nothing. The zero value is
// not a line: get one from [NewLine].
type Line struct{ tip *step }

type step struct {
	previous *step
	start    *Position
	position Position
	move     Move
	plies    int32
}

// NewLine returns a line with no moves yet.
func NewLine(start Position) Line {
	first := &step{position: start}
	first.start = &first.position
	return Line{first}
}

// Start returns the position before the first move.
func (l Line) Start() Position { return *l.tip.start }

// Position returns the position after the last move.
func (l Line) Position() Position { return l.tip.position }

// Len returns the number of plies played.
func (l Line) Len() int { return int(l.tip.plies) }

// LastMove returns the latest move, or NoMove if there is none.
func (l Line) LastMove() Move { return l.tip.move }

// Play returns the line with one more move, or an error that wraps
// ErrIllegalMove. It goes on past automatic draws, as recorded games do.
func (l Line) Play(m Move) (Line, error) {
	if !l.tip.position.isLegal(m) {
		return l, illegal(m.String())
	}
	next := l.extended(m, &l.tip.position)
	next.tip.position.apply(m)
	return next, nil
}

// Pass returns the line with a null move added. See [Position.Pass].
func (l Line) Pass() (Line, error) {
	next, err := l.tip.position.Pass()
	if err != nil {
		return l, err
	}
	return l.extended(NoMove, &next), nil
}

func (l Line) extended(m Move, p *Position) Line {
	next := &step{previous: l.tip, start: l.tip.start, move: m, plies: l.tip.plies + 1}
	next.position = *p
	return Line{next}
}

// Undo returns the line without its last plies, or without any if it is shorter.
func (l Line) Undo(plies int) Line {
	for ; plies > 0 && l.tip.previous != nil; plies-- {
		l.tip = l.tip.previous
	}
	return l
}

// Moves returns the moves in order, with NoMove for each pass.
func (l Line) Moves() []Move {
	moves := make([]Move, l.Len())
	for s := l.tip; s.previous != nil; s = s.previous {
		moves[s.plies-1] = s.move
	}
	return moves
}

// Steps yields each move in order, with the position in which it was played.
func (l Line) Steps() iter.Seq2[Position, Move] {
	return func(yield func(Position, Move) bool) {
		steps := make([]*step, l.Len())
		for s := l.tip; s.previous != nil; s = s.previous {
			steps[s.plies-1] = s
		}
		for _, s := range steps {
			if !yield(s.previous.position, s.move) {
				return
			}
		}
	}
}

// Equal reports whether two lines have the same start and the same moves.
func (l Line) Equal(other Line) bool {
	a, b := l.tip, other.tip
	for a != b && a != nil && b != nil && a.move == b.move && a.position == b.position {
		a, b = a.previous, b.previous
	}
	return a == b
}

// Repetitions returns how often the current position has stood, now included.
func (l Line) Repetitions() int {
	// No position comes back after a capture or a pawn move, unless pieces can be dropped.
	count, key := 1, l.tip.position.Key()
	for s := l.tip; s.previous != nil && (s.position.quietPlies > 0 || s.position.variant == Crazyhouse); s = s.previous {
		if s.previous.position.Key() == key {
			count++
		}
	}
	return count
}
