package bot

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"pawnpost/chess"
	"pawnpost/render"
)

// A tray has this height. A pocket's slot has a piece of this side, and then its count.
const trayHeight, heldSide, slotWidth = 66, 56, 106

func hasTrays(picture *image.Gray) bool { return picture.Rect.Dy() >= picture.Rect.Dx()+trayHeight*3/2 }

// pocketsIn returns the corner of the first slot of each side's pocket.
func pocketsIn(blackAtBottom bool) map[chess.Color]image.Point {
	return bySide(image.Pt(178, -49), image.Pt(178, 725), blackAtBottom)
}

// patchAt reduces a part of a picture to what is light and what is dark, which all themes agree on.
func patchAt(picture *image.Gray, corner image.Point, width int) (light []bool) {
	for y := range heldSide {
		for x := range width {
			light = append(light, shadeAt(picture, corner.Add(image.Pt(x, y))) > 128)
		}
	}
	return light
}

func slotAt(picture *image.Gray, corner image.Point) (piece, count []bool) {
	return patchAt(picture, corner, heldSide), patchAt(picture, corner.Add(image.Pt(heldSide, 0)), slotWidth-heldSide)
}

func withPockets(letters string) render.Diagram {
	p, err := chess.ParseFEN("4k3/8/8/8/8/8/8/4K3["+letters+"] w - -", chess.Crazyhouse)
	if err != nil {
		panic(err)
	}
	return render.Of(p, chess.NoMove)
}

// slotSamples has the pixels of each piece in a pocket, by its letter, and of each count.
var slotSamples = sync.OnceValues(func() (map[rune][]bool, map[int][]bool) {
	first := func(letters string, side chess.Color) (piece, count []bool) {
		data, err := withPockets(letters).PNG()
		if err != nil {
			panic(err)
		}
		return slotAt(inGrey(data), pocketsIn(false)[side])
	}
	pieces, counts := map[rune][]bool{}, map[int][]bool{}
	for side, letters := range map[chess.Color]string{chess.White: "PNBRQ", chess.Black: "pnbrq"} {
		for _, letter := range letters {
			pieces[letter], _ = first(string(letter), side)
		}
	}
	for count := 1; count <= 16; count++ {
		_, counts[count] = first(strings.Repeat("P", count), chess.White)
	}
	return pieces, counts
})

func mostLike[K comparable](samples map[K][]bool, patch []bool) (best K) {
	least := math.MaxInt
	for key, sample := range samples {
		differences := 0
		for i := range sample {
			if sample[i] != patch[i] {
				differences++
			}
		}
		if differences < least {
			best, least = key, differences
		}
	}
	return best
}

// describeTrays gives the pockets or the checks in a picture's pixels as a FEN does. Its alt text must have the same.
func (c *conversation) describeTrays(picture *image.Gray, blackAtBottom bool, altText string) (written string) {
	var told string
	switch corners := pocketsIn(blackAtBottom); {
	case !hasTrays(picture):
		if strings.Contains(altText, "'s pocket") || strings.Contains(altText, "Checks given: ") {
			c.t.Errorf("a picture has no trays, but its alt text is %q", altText)
		}
	case strings.Contains(altText, "Checks given: "):
		var given [2]int
		for side, corner := range corners {
			for i := range chess.ChecksToWin {
				if shadeAt(picture, image.Pt(400+60*i, corner.Y+heldSide/2)) > 128 {
					given[side]++
				}
			}
		}
		written = fmt.Sprintf(" +%d+%d", given[chess.White], given[chess.Black])
		told = fmt.Sprintf("Checks given: White %d, Black %d,", given[chess.White], given[chess.Black])
	default:
		pieces, counts := slotSamples()
		var letters string
		for _, side := range []chess.Color{chess.White, chess.Black} {
			for at := corners[side]; shadeAt(picture, at) > 128; at.X += slotWidth {
				piece, count := slotAt(picture, at)
				letters += strings.Repeat(string(mostLike(pieces, piece)), mostLike(counts, count))
			}
		}
		written, told = "["+letters+"]", strings.Join(withPockets(letters).Sentences()[1:3], " ")
	}
	if !strings.Contains(altText, told) {
		c.t.Errorf("a picture shows %s, but its alt text is %q", written, altText)
	}
	return written
}

// Whatever a variant draws, and in every theme, the pixels still tell the position.
func TestVariantsAreReadBackFromTheirPictures(t *testing.T) {
	skipIfShort(t)
	c, random := &conversation{world: &world{t: t}}, rand.New(rand.NewPCG(1, 9))
	for _, variant := range chess.Variants()[chess.KingOfTheHill:] {
		p := variant.Start()
		for ply := 0; ply < 90 && !p.Outcome().Over(); ply++ {
			moves := p.LegalMoves()
			m := moves[random.IntN(len(moves))]
			if captures := p.AppendCaptures(nil); len(captures) > 0 && variant != chess.RacingKings {
				m = captures[0]
			}
			next, err := p.Play(m)
			c.check(err)
			if p = next; ply%5 != 0 && !p.Outcome().Over() {
				continue
			}
			d := render.Of(p, m)
			if d.Theme = render.Themes()[random.IntN(len(render.Themes()))]; random.IntN(2) == 0 {
				d.Bars = &render.Bars{Turn: p.Turn()}
			}
			data, err := d.PNG()
			c.check(err)
			if got := c.describeBoard(data, d.AltText()); !strings.HasPrefix(got, p.Board().String()) {
				t.Errorf("%s is read back as %s", p.FEN(), got)
			}
		}
	}
}
