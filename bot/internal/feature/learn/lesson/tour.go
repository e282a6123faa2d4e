package lesson

import (
	"cmp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// tourAlphabet has one character for each square.
const tourAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// adviceBudget bounds the jumps that Advice tries.
const adviceBudget = 20000

// Tour is a knight's path from a1 that visits no square twice. The zero value has
// just begun.
type Tour struct {
	// jumps has the squares after a1, in tourAlphabet.
	jumps string
}

// ParseTour reads what String wrote, and refuses any path that is no tour.
func ParseTour(text string) (t Tour, ok bool) {
	for _, letter := range text {
		index := strings.IndexRune(tourAlphabet, letter)
		if index < 0 {
			return Tour{}, false
		}
		if t, ok = t.Jump(chess.Square(index)); !ok {
			return Tour{}, false
		}
	}
	return t, true
}

// String returns the whole path in at most 63 characters.
func (t Tour) String() string { return t.jumps }

// Knight returns where the knight stands.
func (t Tour) Knight() chess.Square {
	if t.jumps == "" {
		return chess.A1
	}
	return chess.Square(strings.IndexByte(tourAlphabet, t.jumps[len(t.jumps)-1]))
}

// Visited returns the squares of the path, the knight's included.
func (t Tour) Visited() chess.Bitboard {
	visited := chess.A1.Bitboard()
	for _, letter := range t.jumps {
		visited |= chess.Square(strings.IndexRune(tourAlphabet, letter)).Bitboard()
	}
	return visited
}

// Open returns the squares that the knight can jump to next.
func (t Tour) Open() chess.Bitboard { return jumpsFrom(t.Knight()) &^ t.Visited() }

// Complete reports whether all 64 squares have been visited.
func (t Tour) Complete() bool { return t.Visited().Count() == 64 }

// Jump returns the tour with one more square, if that is open.
func (t Tour) Jump(to chess.Square) (Tour, bool) {
	if !t.Open().Has(to) {
		return t, false
	}
	return Tour{t.jumps + tourAlphabet[to:to+1]}, true
}

// Undo returns the tour without its last jump.
func (t Tour) Undo() Tour { return Tour{t.jumps[:max(len(t.jumps)-1, 0)]} }

// Advice returns a jump from which the tour can be completed. It returns NoSquare if a
// short search finds none.
func (t Tour) Advice() chess.Square {
	budget := adviceBudget
	return finish(t.Knight(), t.Visited(), &budget)
}

// finish tries the square with the fewest ways on first, which is Warnsdorff's rule.
func finish(from chess.Square, visited chess.Bitboard, budget *int) chess.Square {
	waysOn := func(s chess.Square) int { return (jumpsFrom(s) &^ visited).Count() }
	open := slices.SortedStableFunc((jumpsFrom(from) &^ visited).Squares(), func(a, b chess.Square) int { return cmp.Compare(waysOn(a), waysOn(b)) })
	for _, to := range open {
		if *budget--; *budget < 0 {
			break
		}
		if next := visited | to.Bitboard(); next.Count() == 64 || finish(to, next, budget) != chess.NoSquare {
			return to
		}
	}
	return chess.NoSquare
}

func jumpsFrom(s chess.Square) chess.Bitboard { return chess.Piece{Role: chess.Knight}.Attacks(s, 0) }

// Read returns the square that a text names: alone, or as a legal move of the knight,
// visited or not. It returns NoSquare for any other text.
func (t Tour) Read(text string, notation typed.Notation) chess.Square {
	if s, err := chess.ParseSquare(strings.ToLower(strings.TrimSpace(text))); err == nil {
		return s
	}
	// The reader needs a position, so two kings stand by, out of the knight's way.
	knight := t.Knight()
	spare := ^(jumpsFrom(knight) | knight.Bitboard())
	board := chess.Board{}.With(knight, chess.Piece{Role: chess.Knight}).
		With((spare&chess.White.HomeRank().Bitboard()).First(), chess.Piece{Role: chess.King}).
		With((spare & chess.Black.HomeRank().Bitboard()).First(), chess.Piece{Color: chess.Black, Role: chess.King})
	p, err := chess.ParseFEN(board.String()+" w - -", chess.Standard)
	if err != nil {
		return chess.NoSquare
	}
	if r := typed.Read(p, text, typed.Options{Explicit: true, Notation: notation}); r.Verdict == typed.Play && r.Move.From() == knight {
		return r.Move.To()
	}
	return chess.NoSquare
}
