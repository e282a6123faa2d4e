package render

import (
	"image"
	"strings"
	"testing"

	"pawnpost/chess"
)

// variantLine plays moves from a FEN, or from the variant's start if that is empty.
func variantLine(tb testing.TB, variant chess.Variant, fen, moves string) chess.Line {
	tb.Helper()
	start := variant.Start()
	if fen != "" {
		var err error
		if start, err = chess.ParseFEN(fen, variant); err != nil {
			tb.Fatal(err)
		}
	}
	line := chess.NewLine(start)
	for _, d := range play(tb, start, moves) {
		line, _ = line.Play(d.LastMove)
	}
	return line
}

func atEnd(line chess.Line) Diagram { return Of(line.Position(), line.LastMove()) }

func variantLines(tb testing.TB) map[string]chess.Line {
	return map[string]chess.Line{
		"crazyhouse":    variantLine(tb, chess.Crazyhouse, "r1b1k2r/ppP5/8/8/8/8/P7/R3K3[PPPPPPPPPPNNBRQnb] w - -", "N@f3 Bd7 c8=Q+ Rxc8 @g7 Kd8 gxh8=Q+ B@e8"),
		"threecheck":    variantLine(tb, chess.ThreeCheck, "", "e4 e5 Bc4 Nc6 Bxf7+"),
		"atomic":        variantLine(tb, chess.Atomic, "", "e4 d5 exd5 e6 Nf3 a5 Ne5 a4 Nxf7#"),
		"kingofthehill": variantLine(tb, chess.KingOfTheHill, "", "e4 e5 Ke2 d6 Kd3 a6 Kc4 a5 Kd5#"),
		"racingkings":   variantLine(tb, chess.RacingKings, "8/6K1/k7/8/8/8/1rbnNBR1/qrbnNBRQ w - -", "Kg8#"),
	}
}

func TestGoldenVariants(t *testing.T) {
	skipIfShort(t)
	for name, line := range variantLines(t) {
		t.Run(name, func(t *testing.T) { wantGolden(t, name, encoded(t, withBars(atEnd(line), 1))) })
	}
}

func TestAVariantsFramesAreItsStills(t *testing.T) {
	skipIfShort(t)
	for name, line := range variantLines(t) {
		t.Run(name, func(t *testing.T) {
			bare := Animation{Line: line, Bottom: chess.Black}
			for _, a := range []Animation{bare, told(bare)} {
				file, err := a.GIF()
				if err != nil {
					t.Fatal(err)
				}
				wantFrames(t, a, decodeGIF(t, file), everyPly(line))
			}
		})
	}
}

func TestAltTextOfVariants(t *testing.T) {
	lines := variantLines(t)
	lines["en passant"] = variantLine(t, chess.Atomic, "", "e4 a6 e5 d5 exd6")
	lines["castling"] = variantLine(t, chess.Atomic, "4k3/8/8/8/8/8/8/4K2R w K -", "O-O")
	for name, want := range map[string]string{
		"crazyhouse": "White at the bottom. Last move: black bishop dropped on e8. Promoted from pawns: h8. " +
			"White's pocket: 9 pawns, 1 knight, 1 bishop, 2 rooks, 1 queen. Black's pocket: 1 pawn, 1 knight.",
		"threecheck":    "Black at the bottom. Last move: white bishop c4 to f7. Black is in check: king e8. Checks given: White 1, Black 0, of 3.",
		"atomic":        "Black at the bottom. Last move: a capture from e5, with an explosion on and around f7.",
		"en passant":    "Black at the bottom. Last move: a capture from e5, with an explosion on and around d6.",
		"castling":      "Black at the bottom. Last move: White castled kingside.",
		"kingofthehill": "Black at the bottom. Last move: white king c4 to d5. The hill: d4, d5, e4, e5.",
		"racingkings":   "White at the bottom. Last move: white king g7 to g8. The finish line is rank 8.",
	} {
		if got := atEnd(lines[name]).AltText(); !strings.HasPrefix(got, "Chess board, "+want+" White: ") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestMaterialIsShownOnlyWhereItCounts(t *testing.T) {
	for _, variant := range chess.Variants() {
		d := withBars(Of(variant.Start(), chess.NoMove), 1)
		d.Board = board(t, "4k3/8/8/8/8/8/8/R3K3")
		var written string
		for _, w := range d.bar(stampsOf(t), chess.White, false).writings {
			written += w.text
		}
		want := variant <= chess.ThreeCheck
		if strings.Contains(written, "♜") != want || strings.Contains(written, "+5") != want || strings.Contains(d.AltText(), "5 ahead") != want {
			t.Errorf("%v: the bar has %q, and the alt text %q", variant, written, d.AltText())
		}
	}
}

func TestTheFinishLineTurnsWithTheBoard(t *testing.T) {
	d := Of(chess.RacingKings.Start(), chess.NoMove)
	for bottom, wantInTopHalf := range map[chess.Color]bool{chess.White: false, chess.Black: true} {
		d.Bottom = bottom
		drawn, square := picture(t, d), squareBounds(chess.D8, bottom)
		chequered := func(y int) bool { return drawn.At(square.Min.X+5, y) != drawn.At(square.Min.X+15, y) }
		if top, low := chequered(square.Min.Y+5), chequered(square.Max.Y-5); top != wantInTopHalf || low == wantInTopHalf {
			t.Errorf("with %v at the bottom, d8 is chequered at its top: %t, and at its bottom: %t", bottom, top, low)
		}
	}
}

func TestTheArrowOfADropMarksItsSquareAlone(t *testing.T) {
	line := variantLine(t, chess.Crazyhouse, "4k3/8/8/8/8/8/8/4K3[N] w - -", "N@f3")
	plain := Of(line.Start(), chess.NoMove)
	marked := plain
	marked.Arrows = []Arrow{ArrowOf(chess.White, line.LastMove())}
	if text := marked.AltText(); !strings.Contains(text, "Arrows: white knight dropped on f3.") {
		t.Error(text)
	}
	before, after := picture(t, plain).(*image.Paletted), picture(t, marked).(*image.Paletted)
	var changed image.Rectangle
	for i := range before.Pix {
		if before.Pix[i] != after.Pix[i] {
			changed = changed.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%pictureSize, i/pictureSize).Add(plain.bounds().Min)))
		}
	}
	if changed.Empty() || !changed.In(squareBounds(chess.F3, chess.White)) {
		t.Errorf("the pixels in %v have changed", changed)
	}
}
