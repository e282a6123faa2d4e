package render

import (
	"image"
	"testing"

	"pawnpost/chess"
)

// The reply that punishes an error most often takes the very piece that has the badge.
func TestAnArrowToABadgedPieceShowsFromEverySide(t *testing.T) {
	differing := func(a, b image.Image) (count int) {
		for y := range a.Bounds().Dy() {
			for x := range a.Bounds().Dx() {
				if a.At(x, y) != b.At(x, y) {
					count++
				}
			}
		}
		return count
	}
	p, err := chess.ParseFEN("7k/8/2rrr3/2rQr3/2rrr3/8/8/7K b - - 0 1", chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	bare := Of(p, chess.NoMove)
	badged := bare
	badged.Badge = Badge{chess.D5, Blunder}
	plain := decode(t, encoded(t, bare))
	badge := differing(plain, decode(t, encoded(t, badged)))
	for _, from := range []chess.Square{chess.C6, chess.D6, chess.E6, chess.C5, chess.E5, chess.C4, chess.D4, chess.E4, chess.E7, chess.F6, chess.F4} {
		bare.Arrows = []Arrow{{From: from, To: chess.D5, Warning: true}}
		badged.Arrows = bare.Arrows
		const leastArrow = 1000 // pixels: its head and a little of the shaft
		arrow, both := differing(plain, decode(t, encoded(t, bare))), differing(plain, decode(t, encoded(t, badged)))
		if hidden := arrow + badge - both; arrow < leastArrow || hidden > arrow/20 {
			t.Errorf("the arrow from %v has %d pixels, and the badge hides %d", from, arrow, hidden)
		}
	}
}
