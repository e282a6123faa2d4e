package render

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// Arrow points from one square to another. In every theme it is blue, or red if it is a warning.
type Arrow struct {
	From, To chess.Square
	// Warning marks a threat or an obstacle, in a brighter colour than a move has.
	Warning bool
}

func (a Arrow) joinsSquares() bool {
	return a.From != a.To && a.From < chess.NoSquare && a.To < chess.NoSquare
}

// MaxArrows is the most that ParseArrows reads.
const MaxArrows = 16

var (
	arrowText  = regexp.MustCompile(`(?i)^([a-h][1-8])\s*(?:[-–—>→x]+|to)?\s*([a-h][1-8])(!?)`)
	arrowBreak = " \t\r\n,;"
)

// ParseArrows reads a list such as "e2e4, g1-f3 b4e1!", where "!" makes a warning. An
// error quotes at most 20 characters of the text.
func ParseArrows(text string) (arrows []Arrow, err error) {
	for text = strings.TrimLeft(text, arrowBreak); text != ""; text = strings.TrimLeft(text, arrowBreak) {
		match := arrowText.FindStringSubmatch(text)
		if match == nil {
			return nil, cause{"arrows.unreadable Text", "“%s” is not two squares, such as e2e4", fmt.Sprintf("%.20s", text)}
		}
		from, _ := chess.ParseSquare(strings.ToLower(match[1]))
		to, _ := chess.ParseSquare(strings.ToLower(match[2]))
		switch {
		case from == to:
			return nil, cause{"arrows.one-square Square", "an arrow starts and ends on %v", from}
		case len(arrows) == MaxArrows:
			return nil, cause{"arrows.too-many Count", "there are more than %d arrows", MaxArrows}
		}
		arrows, text = append(arrows, Arrow{From: from, To: to, Warning: match[3] != ""}), text[len(match[0]):]
	}
	return arrows, nil
}

// An arrow's measures, in pixels.
const (
	shaftHalf  = 7
	headHalf   = 19
	headLength = 30
	// pieceRoom is how far from a piece's centre an arrow stops.
	pieceRoom = 22
	// tipReach is how far past an empty square's centre it goes.
	tipReach = 10
)

// dart is an arrow laid out in pixels.
type dart struct {
	tail, tip gg.Point
	warning   bool
}

func (d Diagram) darts() (darts []dart) {
	for _, a := range d.Arrows {
		if !a.joinsSquares() {
			continue
		}
		from, to := centreOf(squareBounds(a.From, d.Bottom)), centreOf(squareBounds(a.To, d.Bottom))
		short := -tipReach
		if (d.Board.Occupied() | d.Crosses).Has(a.To) {
			short = pieceRoom
		}
		darts = append(darts, dart{from, to.Interpolate(from, float64(short)/from.Distance(to)), a.Warning})
	}
	return darts
}

func centreOf(r image.Rectangle) gg.Point {
	return gg.Point{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Min.Y+r.Max.Y) / 2}
}

// dartsOver returns the darts that may touch a square, measured from its corner.
func dartsOver(darts []dart, square image.Rectangle) (over []dart) {
	const reach = squareSize*3/4 + headHalf // half the square's diagonal, and more
	centre := centreOf(square)
	local := func(p gg.Point) gg.Point {
		return gg.Point{X: p.X - float64(square.Min.X), Y: p.Y - float64(square.Min.Y)}
	}
	for _, d := range darts {
		dx, dy := d.tip.X-d.tail.X, d.tip.Y-d.tail.Y
		along := ((centre.X-d.tail.X)*dx + (centre.Y-d.tail.Y)*dy) / (dx*dx + dy*dy)
		if d.tail.Interpolate(d.tip, min(max(along, 0), 1)).Distance(centre) < reach {
			over = append(over, dart{local(d.tail), local(d.tip), d.warning})
		}
	}
	return over
}

// at returns the point so far back from the tip, and so far to the side.
func (d dart) at(back, aside float64) gg.Point {
	length := d.tail.Distance(d.tip)
	x, y := (d.tip.X-d.tail.X)/length, (d.tip.Y-d.tail.Y)/length
	return gg.Point{X: d.tip.X - back*x - aside*y, Y: d.tip.Y - back*y + aside*x}
}

func (d dart) head() []gg.Point {
	return []gg.Point{d.at(headLength, headHalf), d.tip, d.at(headLength, -headHalf)}
}

func (d dart) whole() []gg.Point {
	length := d.tail.Distance(d.tip)
	return slices.Concat(d.head(), []gg.Point{
		d.at(headLength, -shaftHalf), d.at(length, -shaftHalf), d.at(length, shaftHalf), d.at(headLength, shaftHalf),
	})
}
