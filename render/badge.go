package render

import (
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// Severity is how bad a move is. Its values are those of [GraphMark.Severity].
type Severity int

// The severities, which a badge shows as ?!, ? and ??.
const (
	Inaccuracy Severity = iota + 1
	Mistake
	Blunder
)

// Badge is a severity's sign on a corner of a square. The zero value is no badge.
type Badge struct {
	Square   chess.Square
	Severity Severity
}

func (b Badge) shows() bool {
	return b.Square < chess.NoSquare && b.Severity >= Inaccuracy && b.Severity <= Blunder
}

// badges have the colours of the graph's marks, but for a red that carries white lettering.
var badges = [...]struct {
	sign        string
	ground, ink color.RGBA
}{
	Inaccuracy: {"?!", rgb(0x56b4e9), rgb(0x1c1815)},
	Mistake:    {"?", rgb(0xf5b81f), rgb(0x1c1815)},
	Blunder:    {"??", rgb(0xd42a1e), rgb(0xfffdf8)},
}

const badgeRadius = 20

// badgeCorner returns the centre of a badge: at the top right, unless it would hide an arrow there.
func badgeCorner(arrows []dart) gg.Point {
	const (
		near, far = badgeRadius + markEdge/2, squareSize - badgeRadius - markEdge/2
		clearance = badgeRadius + (shaftHalf+headHalf)/2
	)
	corners := [...]gg.Point{{X: far, Y: near}, {X: near, Y: near}, {X: far, Y: far}, {X: near, Y: far}}
	for _, corner := range corners {
		if !slices.ContainsFunc(arrows, func(d dart) bool { return d.arrives && d.distance(corner) < clearance }) {
			return corner
		}
	}
	return corners[0]
}

// badge draws on the square at the origin.
func (p painter) badge(dc *gg.Context, s Severity, arrows []dart) {
	centre := badgeCorner(arrows)
	dc.DrawCircle(centre.X, centre.Y, badgeRadius)
	fillEdged(dc, badges[s].ground, p.ink, markEdge)
	p.inscribe(dc, badges[s].sign, centre, 1.08, badges[s].ink)
}
