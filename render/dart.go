package render

import (
	"image"
	"slices"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// An arrow's measures, in pixels.
const (
	shaftHalf  = 8
	headHalf   = 20
	headLength = 30
	// pieceRoom is how far from a piece's centre an arrow stops.
	pieceRoom = 22
	// tipReach is how far past an empty square's centre it goes.
	tipReach = 10
	// laneWidth is how far apart arrows on one line are, as long as the outermost stay within widestLanes.
	laneWidth, widestLanes = 30, 44
)

// dart is an arrow laid out in pixels.
type dart struct {
	tail, tip gg.Point
	warning   bool
	// target is the centre of the square that it points at, and arrives says that this is the one being drawn.
	target  gg.Point
	arrives bool
}

func (d Diagram) darts() (darts []dart) {
	var arrows []Arrow
	for _, a := range d.Arrows {
		if a.joinsSquares() && !slices.Contains(arrows, a) {
			arrows = append(arrows, a)
		}
	}
	for i, aside := range sidesteps(arrows) {
		a := arrows[i]
		from, to := centreOf(squareBounds(a.From, d.bottom())), centreOf(squareBounds(a.To, d.bottom()))
		short := float64(-tipReach)
		if (d.Board.Occupied() | d.Crosses).Has(a.To) {
			short = pieceRoom
		}
		if a.From > a.To { // its left is the others' right
			aside = -aside
		}
		centred := dart{tail: from, tip: to}
		darts = append(darts, dart{tail: centred.at(from.Distance(to), aside), tip: centred.at(short, aside), warning: a.Warning, target: to})
	}
	return darts
}

// sidesteps returns how far each arrow moves off its line, so that none runs along another.
func sidesteps(arrows []Arrow) []float64 {
	// Each takes the first lane that is free. Those that overlap, or do so through others, share a road.
	lanes, roads := make([]int, len(arrows)), make([]int, len(arrows))
	for i, a := range arrows {
		var taken []int
		roads[i] = i
		for j, other := range arrows[:i] {
			if a.overlaps(other) {
				taken = append(taken, lanes[j])
				replaceAll(roads[:i], roads[j], i)
			}
		}
		for slices.Contains(taken, lanes[i]) {
			lanes[i]++
		}
	}
	lastLane := make([]int, len(arrows))
	for i, road := range roads {
		lastLane[road] = max(lastLane[road], lanes[i])
	}
	steps := make([]float64, len(arrows))
	for i, road := range roads {
		if last := float64(lastLane[road]); last > 0 {
			steps[i] = (float64(lanes[i]) - last/2) * min(laneWidth, widestLanes/last)
		}
	}
	return steps
}

func replaceAll(numbers []int, old, replacement int) {
	for i, n := range numbers {
		if n == old {
			numbers[i] = replacement
		}
	}
}

// overlaps reports whether two arrows share a stretch of one line.
func (a Arrow) overlaps(b Arrow) bool {
	place := func(s chess.Square) image.Point {
		return image.Pt(int(s.File())-int(a.From.File()), int(s.Rank())-int(a.From.Rank()))
	}
	onLine := func(s chess.Square) bool { return place(s).X*place(a.To).Y == place(s).Y*place(a.To).X }
	// Along any line, the squares' numbers only rise or only fall.
	return onLine(b.From) && onLine(b.To) && max(min(a.From, a.To), min(b.From, b.To)) < min(max(a.From, a.To), max(b.From, b.To))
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
		if d.distance(centre) < reach {
			over = append(over, dart{tail: local(d.tail), tip: local(d.tip), warning: d.warning, arrives: d.target == centre})
		}
	}
	return over
}

// distance returns how far a point is from the dart's middle line.
func (d dart) distance(p gg.Point) float64 {
	dx, dy := d.tip.X-d.tail.X, d.tip.Y-d.tail.Y
	along := ((p.X-d.tail.X)*dx + (p.Y-d.tail.Y)*dy) / (dx*dx + dy*dy)
	return d.tail.Interpolate(d.tip, min(max(along, 0), 1)).Distance(p)
}

// liesOnTop reports whether the dart is drawn over a square's piece. Between two pieces
// side by side, there would be little else of it to see.
func (d dart) liesOnTop() bool { return d.arrives || d.tail.Distance(d.tip) < squareSize }

// at returns the point so far back from the tip, and so far to the side.
func (d dart) at(back, aside float64) gg.Point {
	length := d.tail.Distance(d.tip)
	x, y := (d.tip.X-d.tail.X)/length, (d.tip.Y-d.tail.Y)/length
	return gg.Point{X: d.tip.X - back*x - aside*y, Y: d.tip.Y - back*y + aside*x}
}

func (d dart) outline() []gg.Point {
	length := d.tail.Distance(d.tip)
	return []gg.Point{
		d.at(headLength, headHalf), d.tip, d.at(headLength, -headHalf),
		d.at(headLength, -shaftHalf), d.at(length, -shaftHalf), d.at(length, shaftHalf), d.at(headLength, shaftHalf),
	}
}
