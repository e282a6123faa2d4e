package bot

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pawnpost/chess"
	"pawnpost/render"
)

// dot is one opaque pixel of a piece, from the corner of its square.
type dot struct {
	at    image.Point
	shade uint8
}

// A board's squares have this side, and begin inside its frame.
const side = 84

func cornerOf(column, row int) image.Point { return image.Pt(36+column*side, 12+row*side) }

// inGrey decodes an indexed PNG.
func inGrey(data []byte) *image.Gray {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		panic(err)
	}
	indexed := decoded.(*image.Paletted)
	var shades []uint8
	for _, colour := range indexed.Palette {
		shades = append(shades, color.GrayModel.Convert(colour).(color.Gray).Y)
	}
	for i, index := range indexed.Pix {
		indexed.Pix[i] = shades[index]
	}
	return &image.Gray{Pix: indexed.Pix, Stride: indexed.Stride, Rect: indexed.Rect}
}

func shadeAt(picture *image.Gray, at image.Point) uint8 { return picture.GrayAt(at.X, at.Y).Y }

// pieceDots has a sample of each piece's pixels, by its letter in a FEN: those that are the
// same on a light and a dark square.
var pieceDots = sync.OnceValue(func() map[rune][]dot {
	const letters = "kqrbnpKQRBNP"
	dots := map[rune][]dot{}
	for _, letter := range letters {
		board, err := chess.ParseBoard(fmt.Sprintf("8/8/8/3%c%[1]c3/8/8/8/8", letter))
		data, drawErr := render.Diagram{Board: board}.PNG()
		if err := errors.Join(err, drawErr); err != nil {
			panic(err)
		}
		picture := inGrey(data)
		for y := 0; y < side; y += 3 {
			for x := 0; x < side; x += 3 {
				at := image.Pt(x, y)
				if shade := shadeAt(picture, cornerOf(3, 3).Add(at)); shade == shadeAt(picture, cornerOf(4, 3).Add(at)) {
					dots[letter] = append(dots[letter], dot{at, shade})
				}
			}
		}
	}
	return dots
})

// pieceAt returns the letter of the piece that a square's pixels are most like, or a full stop.
// An arrow or a mark may hide much of it.
func pieceAt(picture *image.Gray, corner image.Point) rune {
	best, bestScore := '.', math.MinInt
	for letter, dots := range pieceDots() {
		found := 0
		for _, d := range dots {
			// Themes differ in how black their black is.
			if shade := shadeAt(picture, corner.Add(d.at)); max(shade, d.shade)-min(shade, d.shade) < 8 || max(shade, d.shade) < 56 {
				found++
			}
		}
		if score := found - (len(dots) - found); 4*found > len(dots) && (score > bestScore || score == bestScore && letter < best) {
			best, bestScore = letter, score
		}
	}
	return best
}

var emptySquares = regexp.MustCompile(`\.+`)

// placementIn reads a board's picture, and writes its pieces as a FEN does.
func placementIn(picture *image.Gray, blackAtBottom bool) string {
	var squares []rune
	for row := range 8 {
		for column := range 8 {
			squares = append(squares, pieceAt(picture, cornerOf(column, row)))
		}
		squares = append(squares, '/')
	}
	if squares = squares[:len(squares)-1]; blackAtBottom {
		slices.Reverse(squares)
	}
	return emptySquares.ReplaceAllStringFunc(string(squares), func(run string) string { return fmt.Sprint(len(run)) })
}

// describeBoard gives the position in a picture's pixels, which its alt text must list too.
func (c *conversation) describeBoard(data []byte, altText string) string {
	placement := placementIn(inGrey(data), strings.Contains(altText, "Black at the bottom"))
	board, err := chess.ParseBoard(placement)
	c.check(err)
	_, pieces, _ := strings.Cut(render.Diagram{Board: board}.AltText(), " White: ")
	if !strings.HasSuffix(altText, pieces) {
		c.t.Errorf("a picture shows %s, but its alt text is %q", placement, altText)
	}
	return placement
}
