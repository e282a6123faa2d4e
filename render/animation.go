package render

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"pawnpost/chess"
)

// Animation is a game played through on a board. Its methods are safe for concurrent use.
type Animation struct {
	Line chess.Line
	// Bottom is the side shown at the bottom.
	Bottom chess.Color
	Theme  Theme
	// Pieces is nil for the built-in set.
	Pieces *PieceSet
	// Wording is nil for English.
	Wording Wording
}

// How long each position stays.
const (
	firstHold centiseconds = 150
	moveHold  centiseconds = 90
	lastHold  centiseconds = 400
)

// maxGIFBytes leaves room for a message within Discord's 10 MB.
const maxGIFBytes = 9_900_000

// GIF returns a looping GIF, 720 pixels square, with a frame for each position. It is
// always under 10 MB: a game that would not fit shows every third position, or fewer
// still, and the last.
func (a Animation) GIF() ([]byte, error) { return a.gifWithin(maxGIFBytes) }

func (a Animation) gifWithin(limit int) ([]byte, error) {
	if a.Line == (chess.Line{}) {
		return nil, errors.New("animating a game: it has no starting position")
	}
	tiles, err := a.Pieces.tiles(a.Theme)
	if err != nil {
		return nil, fmt.Errorf("animating a game: %w", err)
	}
	// An odd stride shows the moves of both sides.
	for stride := 1; ; stride *= 3 {
		diagrams := a.diagrams(stride)
		if file, fits := tiles.animate(diagrams, limit); fits {
			return file, nil
		}
		if len(diagrams) <= 2 {
			return nil, fmt.Errorf("animating a game: it does not fit in %d bytes", limit)
		}
	}
}

// diagrams returns the first position, those a multiple of stride plies later, and the last.
func (a Animation) diagrams(stride int) (diagrams []Diagram) {
	ply, last := 0, chess.NoMove
	for position, move := range a.Line.Steps() {
		if ply%stride == 0 {
			diagrams = append(diagrams, a.diagram(position, last))
		}
		ply, last = ply+1, move
	}
	return append(diagrams, a.diagram(a.Line.Position(), last))
}

func (a Animation) diagram(p chess.Position, last chess.Move) Diagram {
	d := Of(p, last)
	d.Bottom, d.Theme, d.Pieces, d.Wording = a.Bottom, a.Theme, a.Pieces, a.Wording
	return d
}

// usualFrameBytes spares a long game's file from being copied again and again as it grows.
const usualFrameBytes = 4000

func (t *tileSet) animate(diagrams []Diagram, limit int) (gif []byte, fits bool) {
	frame := image.NewPaletted(image.Rect(0, 0, pictureSize, pictureSize), nil)
	file := newGIFWriter(frame.Rect.Size(), t.palette)
	file.file = slices.Grow(file.file, min(len(diagrams)*usualFrameBytes, limit))
	for i, d := range diagrams {
		hold := moveHold
		if i == 0 {
			t.compose(frame, d)
			hold = firstHold
		} else {
			t.composeChange(frame, diagrams[i-1], d)
		}
		if i == len(diagrams)-1 {
			hold = lastHold
		}
		if file.add(frame, hold); file.size() > limit {
			return nil, false
		}
	}
	return file.finish(), true
}

// composeChange shrinks a full-sized frame to the squares that differ between two
// diagrams. It holds the pixels that change, and is transparent elsewhere.
func (t *tileSet) composeChange(frame *image.Paletted, from, to Diagram) {
	before, after := from.looks(), to.looks()
	var changed chess.Bitboard
	var bounds image.Rectangle
	for s := range chess.NoSquare {
		if before[s] != after[s] {
			changed |= s.Bitboard()
			bounds = bounds.Union(squareBounds(s, to.Bottom))
		}
	}
	if bounds.Empty() { // after two passes
		bounds = image.Rect(0, 0, 1, 1)
	}
	frame.Rect, frame.Stride, frame.Pix = bounds, bounds.Dx(), frame.Pix[:bounds.Dx()*bounds.Dy()]
	frame.Pix[0] = transparent
	for filled := 1; filled < len(frame.Pix); filled *= 2 {
		copy(frame.Pix[filled:], frame.Pix[:filled])
	}
	change := make(tile, squareSize*squareSize)
	for s := range changed.Squares() {
		old := t.square(before[s])
		for i, index := range t.square(after[s]) {
			if index == old[i] {
				index = transparent
			}
			change[i] = index
		}
		change.copyTo(frame, squareBounds(s, to.Bottom))
	}
}

// AltText gives as many of the moves as fit in 1,024 characters, and the final position.
func (a Animation) AltText() string {
	if a.Line == (chess.Line{}) {
		return say(a.Wording, "animation.empty", "Animated chess game with no moves.")
	}
	var moves []string
	for position, move := range a.Line.Steps() {
		var text string
		if move == chess.NoMove {
			text = say(a.Wording, "animation.pass", "pass")
		} else {
			text = position.SAN(move)
		}
		if position.Turn() == chess.White {
			text = fmt.Sprintf("%d. %s", position.MoveNumber(), text)
		} else if len(moves) == 0 {
			text = fmt.Sprintf("%d... %s", position.MoveNumber(), text)
		}
		moves = append(moves, text)
	}
	end := a.diagram(a.Line.Position(), a.Line.LastMove())
	if len(moves) == 0 {
		return end.AltText()
	}
	opening := say(a.Wording, "animation.opening Count", "Animated chess game of %d move(s):", (len(moves)+1)/2)
	closing := end.Sentences()
	closing[0] = say(a.Wording, "animation.closing Side", "It ends on this chess board, %v at the bottom.", end.bottom())
	return listWithin(a.Wording, opening+" ", moves, " ", ". "+strings.Join(closing, " "))
}
