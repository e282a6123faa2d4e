package render

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"pawnpost/chess"
)

var update = flag.Bool("update", false, "rewrite the golden images in testdata")

// everyLook has each piece on both square colours, and each king also in check.
func everyLook(t *testing.T) Diagram {
	t.Helper()
	return Diagram{
		Board: board(t, "kqrbnp1k/kqrbnp1k/8/8/8/8/KQRBNP1K/KQRBNP1K"),
		Check: chess.File(7).Bitboard(),
	}
}

func samples(t *testing.T) map[string]Diagram {
	t.Helper()
	return map[string]Diagram{
		"start":       Of(chess.Start(), chess.NoMove),
		"white-check": after(t, chess.StartFEN, "d4 Nf6 c4 e6 Nf3 Bb4+"),
		"black-check": after(t, chess.StartFEN, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"),
		"pieces":      everyLook(t),
		"bars":        withBars(middlegames(t)[38], 38),
	}
}

// difference compares two pictures by the channel that differs most in each pixel.
func difference(t *testing.T, a, b image.Image) (worst int, mean float64) {
	t.Helper()
	if a.Bounds() != b.Bounds() {
		t.Fatalf("bounds differ: %v and %v", a.Bounds(), b.Bounds())
	}
	gap := func(x, y uint32) int { return int(max(x, y)-min(x, y)) >> 8 }
	total := 0
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			d := max(gap(r1, r2), gap(g1, g2), gap(b1, b2))
			worst, total = max(worst, d), total+d
		}
	}
	return worst, float64(total) / float64(a.Bounds().Dx()*a.Bounds().Dy())
}

func TestGoldenImages(t *testing.T) {
	skipIfShort(t)
	goldens := samples(t)
	goldens["dots"], goldens["arrows"] = queenMoves(t), manyArrows(t)
	goldens["picked"] = pickedQueen(t)
	for _, theme := range Themes() {
		goldens["theme-"+string(theme)] = everyMark(t, theme)
	}
	for name, d := range goldens {
		t.Run(name, func(t *testing.T) { wantGolden(t, name, encoded(t, d)) })
	}
}

func wantGolden(t *testing.T, name string, file []byte) {
	t.Helper()
	path := filepath.Join("testdata", name+".png")
	if *update {
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	// Another CPU may round an edge pixel to the next blend.
	if worst, mean := difference(t, decode(t, file), decode(t, golden)); worst > 32 || mean > 0.05 {
		t.Errorf("differs from %s by up to %d, %.3f on average; if intended, run with -update", path, worst, mean)
	}
}

func TestTilesMatchDrawingWhole(t *testing.T) {
	skipIfShort(t)
	p := defaultPainter(t)
	for name, d := range samples(t) {
		worst, mean := difference(t, picture(t, d), drawWhole(p, d))
		t.Logf("%s: up to %d, %.3f on average", name, worst, mean)
		// Beside the palette's steps, a few edge pixels move with where gg draws a curve.
		if worst > 56 || mean > 0.3 {
			t.Errorf("%s is too far from the full-colour drawing", name)
		}
	}
}

func TestZeroDiagramIsAnIndexedPicture(t *testing.T) {
	img, ok := picture(t, Diagram{}).(*image.Paletted)
	if !ok || img.Rect != image.Rect(0, 0, 720, 720) || !img.Opaque() {
		t.Error("want an opaque indexed image of 720 by 720 pixels")
	}
}

func TestOrientation(t *testing.T) {
	colors := Walnut.scheme()
	pawns := board(t, "7p/8/8/8/8/8/8/P7")
	for bottom, want := range map[chess.Color][2]color.RGBA{
		chess.White: {colors.ivory, colors.ink},
		chess.Black: {colors.ink, colors.ivory},
	} {
		img := picture(t, Diagram{Board: pawns, Bottom: bottom})
		if got := [2]color.Color{img.At(78, 666), img.At(666, 78)}; got[0] != want[0] || got[1] != want[1] {
			t.Errorf("%v at the bottom: lower left and upper right pawns are %v, want %v", bottom, got, want)
		}
		if got := img.At(666, 666); got != colors.light.plain {
			t.Errorf("%v at the bottom: lower right square is %v, want light", bottom, got)
		}
	}
}

// changedSquares returns the squares on which two diagrams differ clearly in
// brightness, as they would to someone who sees no colour.
func changedSquares(t *testing.T, a, b Diagram) (changed chess.Bitboard) {
	t.Helper()
	first, second := picture(t, a), picture(t, b)
	grey := func(c color.Color) int {
		r, _, _, _ := color.GrayModel.Convert(c).RGBA()
		return int(r >> 8)
	}
	for s := range chess.NoSquare {
		pixels, r := 0, squareBounds(s, a.Bottom)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if d := grey(first.At(x, y)) - grey(second.At(x, y)); max(d, -d) > 60 {
					pixels++
				}
			}
		}
		if pixels > squareSize*squareSize/25 {
			changed |= s.Bitboard()
		}
	}
	return changed
}

func TestMarksShowWithoutColour(t *testing.T) {
	skipIfShort(t)
	for _, tc := range []struct {
		name, fen, moves string
		want             []chess.Square
	}{
		{"light squares", chess.StartFEN, "e4", []chess.Square{chess.E2, chess.E4}},
		{"dark squares", chess.StartFEN, "e4 e5", []chess.Square{chess.E7, chess.E5}},
		{"check on light", chess.StartFEN, "e4 f5 Qh5+", []chess.Square{chess.D1, chess.H5, chess.E8}},
		{"check on dark", chess.StartFEN, "f4 e5 a3 Qh4+", []chess.Square{chess.D8, chess.H4, chess.E1}},
		{"castling", "4k3/8/8/8/8/8/8/R3K3 w Q -", "O-O-O", []chess.Square{chess.E1, chess.C1}},
		{"king and rook swap", "4k3/8/8/8/8/8/8/5KR1 w K -", "O-O", []chess.Square{chess.F1, chess.G1}},
		{"king stays put", "4k3/8/8/8/8/8/8/6KR w K -", "O-O", []chess.Square{chess.H1, chess.F1}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var want chess.Bitboard
			for _, s := range tc.want {
				want |= s.Bitboard()
			}
			d := after(t, tc.fen, tc.moves)
			if got := changedSquares(t, d, Diagram{Board: d.Board, Bottom: d.Bottom}); got != want {
				t.Errorf("marked squares are %016x, want %v", got, tc.want)
			}
		})
	}
}

func TestOfTurnsToThePlayerToMove(t *testing.T) {
	diagrams := play(t, chess.Start(), "e4 e5")
	if diagrams[0].Bottom != chess.Black || diagrams[1].Bottom != chess.White {
		t.Errorf("bottom is %v, then %v; want Black, then White", diagrams[0].Bottom, diagrams[1].Bottom)
	}
}

func TestCheckMarksOnlyKings(t *testing.T) {
	plain := Of(chess.Start(), chess.NoMove)
	marked := plain
	marked.Check = chess.D1.Bitboard() | chess.E4.Bitboard()
	if !bytes.Equal(encoded(t, marked), encoded(t, plain)) {
		t.Error("a square without a king is marked")
	}
}

func TestConcurrentPicturesAreIdentical(t *testing.T) {
	diagrams := middlegames(t)[30:40]
	var got [4][][]byte
	var workers sync.WaitGroup
	for w := range got {
		got[w] = make([][]byte, len(diagrams))
		workers.Go(func() {
			for i, d := range diagrams {
				var err error
				if got[w][i], err = d.PNG(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
	for i, d := range diagrams {
		want := encoded(t, d)
		for w := range got {
			if !bytes.Equal(got[w][i], want) {
				t.Fatalf("worker %d got other bytes for diagram %d", w, i)
			}
		}
	}
}

func TestSubtractWorksByteByByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var got, a, b pixelRow
	for i := range a {
		a[i], b[i] = byte(random.Uint32()), byte(random.Uint32())
	}
	subtract(&got, &a, &b)
	for i := range got {
		if got[i] != a[i]-b[i] {
			t.Fatalf("byte %d: %d - %d gave %d", i, a[i], b[i], got[i])
		}
	}
}
