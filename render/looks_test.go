package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// everyMark has a last move, a check, dots, a ring, a cross and both kinds of arrow.
func everyMark(t *testing.T, theme Theme) Diagram {
	t.Helper()
	d := after(t, chess.StartFEN, "d4 e6 c4 d5 Nf3 Bb4+")
	d.Dots, d.Rings = chess.E5.Bitboard()|chess.G4.Bitboard()|chess.F8.Bitboard(), chess.D5.Bitboard()|chess.D4.Bitboard()
	d.Crosses = chess.H5.Bitboard() | chess.H4.Bitboard()
	d.Arrows = []Arrow{{From: chess.B4, To: chess.E1, Warning: true}, {From: chess.B1, To: chess.A3}, {From: chess.G8, To: chess.F6}}
	d.Theme = theme
	return d
}

func queenMoves(t *testing.T) Diagram {
	t.Helper()
	p, err := chess.ParseFEN("6k1/3r2p1/8/8/3Q2n1/8/5P2/1K6 w - -", chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return Of(p, chess.NoMove).WithMoves(p, slices.DeleteFunc(p.LegalMoves(), func(m chess.Move) bool { return m.From() != chess.D4 }))
}

// pickedQueen is queenMoves as a move picker shows it, and with a circle and a badge.
func pickedQueen(t *testing.T) Diagram {
	t.Helper()
	d := queenMoves(t)
	d.Lit, d.Labels = chess.D4.Bitboard(), d.Dots|d.Rings
	d.Circles, d.Badge = chess.B1.Bitboard()|chess.H2.Bitboard(), Badge{chess.G8, Blunder}
	return d
}

func TestAltTextNamesThePickersMarksAndABadge(t *testing.T) {
	d := pickedQueen(t)
	d.Labels |= chess.A8.Bitboard()
	if want := "Rings: d7, g4, g7. Circled: b1, h2. Picked up: d4. Labelled: a8. Blunder on g8. White:"; !strings.Contains(d.AltText(), want) {
		t.Errorf("got %q", d.AltText())
	}
}

func TestBadgeWithoutASquareOrSeverityIsIgnored(t *testing.T) {
	for _, b := range []Badge{{Square: chess.E4}, {chess.NoSquare, Blunder}, {chess.E4, Blunder + 1}, {chess.E4, -1}} {
		if d := (Diagram{Badge: b}); !bytes.Equal(encoded(t, d), encoded(t, Diagram{})) || d.AltText() != (Diagram{}).AltText() {
			t.Errorf("%v shows", b)
		}
	}
}

func manyArrows(t *testing.T) Diagram {
	t.Helper()
	arrows, err := ParseArrows("b4e1! e2e3 g1f3 d1d2 h7h8 a8a2 f1e2! h1a8 a8a5! c6f6 f6c6!")
	if err != nil {
		t.Fatal(err)
	}
	return Diagram{Board: board(t, "r3k3/7P/8/8/1b6/2N5/3PP3/3QKBNR"), Arrows: arrows, Bottom: chess.Black}
}

func TestWithMovesRingsTheCaptures(t *testing.T) {
	d := queenMoves(t)
	if want := chess.D7.Bitboard() | chess.G7.Bitboard() | chess.G4.Bitboard(); d.Rings != want || d.Dots.Count() != 19 {
		t.Errorf("rings on %v and %d dots, want d7, g4, g7 and 19", squareNames(d.Rings), d.Dots.Count())
	}
}

func TestUnknownThemeIsTheDefault(t *testing.T) {
	want := encoded(t, Diagram{Theme: Themes()[0]})
	for _, theme := range append(Themes()[1:], "", "gone") {
		if same := bytes.Equal(encoded(t, Diagram{Theme: theme}), want); same == slices.Contains(Themes(), theme) {
			t.Errorf("theme %q looks like the default: %v", theme, same)
		}
	}
}

func TestSignsShowWithoutColourInEveryTheme(t *testing.T) {
	skipIfShort(t)
	both := chess.D4.Bitboard() | chess.E4.Bitboard()
	for _, theme := range Themes() {
		for name, d := range map[string]Diagram{
			"rings": {Rings: both}, "dots": {Dots: both}, "crosses": {Crosses: both}, "highlights": {Highlights: both},
			"circles": {Circles: both}, "labels": {Labels: both}, "lights": {Lit: both},
		} {
			d.Theme = theme
			if got := changedSquares(t, d, Diagram{Theme: theme}); got != both {
				t.Errorf("%s in %s show on %v", name, theme, squareNames(got))
			}
		}
	}
}

// The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity.
var visions = map[string][3][3]float64{
	"usual":        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// seen returns a colour in linear light, as it looks with a kind of vision.
func seen(c color.RGBA, vision [3][3]float64) (channels [3]float64) {
	for i, row := range vision {
		for j, value := range [...]uint8{c.R, c.G, c.B} {
			channels[i] += row[j] * math.Pow(float64(value)/255, 2.2)
		}
		channels[i] = min(max(channels[i], 0), 1)
	}
	return channels
}

func TestContrastThemeKeepsThreeToOne(t *testing.T) {
	s := Contrast.scheme()
	for name, vision := range visions {
		luminance := func(c color.RGBA) float64 {
			v := seen(c, vision)
			return 0.2126*v[0] + 0.7152*v[1] + 0.0722*v[2] + 0.05
		}
		for pair, colors := range map[string][2]color.RGBA{
			"the squares": {s.light.plain, s.dark.plain}, "black pieces on dark": {s.dark.plain, s.ink},
			"white pieces on dark": {s.ivory, s.dark.plain}, "dots on dark": {s.dark.plain, s.guide},
			"the arrows": {s.warning, s.guide}, "the last move's edge": {s.dark.plain, s.movedEdge},
			"the glow of a check": {s.dark.checked, s.check}, "the king on it": {s.check, s.ink},
		} {
			if ratio := luminance(colors[0]) / luminance(colors[1]); ratio < 3 {
				t.Errorf("%s, %s: %.2f to 1", name, pair, ratio)
			}
		}
	}
}

func TestArrowsAreDrawnInEverySquareTheyTouch(t *testing.T) {
	for to := range chess.NoSquare {
		darts := Diagram{Arrows: []Arrow{{From: chess.C2, To: to}}}.darts()
		for s := range chess.NoSquare {
			bounds := squareBounds(s, chess.White)
			if len(darts) == 0 || len(dartsOver(darts, bounds)) == 1 {
				continue
			}
			outline := darts[0].outline()
			for i, corner := range outline {
				for step := range 100 {
					p := corner.Interpolate(outline[(i+1)%len(outline)], float64(step)/100)
					if image.Pt(int(p.X), int(p.Y)).In(bounds.Inset(-markEdge)) {
						t.Fatalf("the arrow to %v is cut off at %v", to, s)
					}
				}
			}
		}
	}
}

func TestArrowsThatJoinNoSquaresAreIgnored(t *testing.T) {
	d := Diagram{Arrows: []Arrow{{From: chess.E4, To: chess.E4}, {From: chess.NoSquare}, {To: 200}}}
	if !bytes.Equal(encoded(t, d), encoded(t, Diagram{})) || d.AltText() != (Diagram{}).AltText() {
		t.Error("they show")
	}
}

func TestParseArrows(t *testing.T) {
	want := []Arrow{{From: chess.E2, To: chess.E4}, {From: chess.B4, To: chess.E1, Warning: true}}
	for _, text := range []string{"e2e4 b4e1!", " E2-E4, B4xE1!,", "e2 -> e4; b4 to e1!", "e2 e4 b4→e1!"} {
		if got, err := ParseArrows(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"e2e4 Nf3": "“Nf3” is not", "e2e9": "“e2e9” is not", "e4e4": "starts and ends on e4", strings.Repeat("a1a2 ", 17): "more than 16",
	} {
		if _, err := ParseArrows(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", text, err, cause)
		}
	}
}

func TestAltTextNamesMarksWhileTheyFit(t *testing.T) {
	d := everyMark(t, Walnut)
	const want = "Dots: e5, f8, g4. Rings: d4, d5. Crosses: h4, h5. Arrows: b1 to a3, g8 to f6. Warning arrows: b4 to e1. White:"
	if !strings.Contains(d.AltText(), want) {
		t.Errorf("got %q", d.AltText())
	}
	d.Arrows = slices.Repeat(d.Arrows, 40)
	if text := d.AltText(); len(text) > 1024 || !strings.Contains(text, "Black: king e8") {
		t.Errorf("got %q", text)
	}
}

// discs returns a piece set of shaded discs, red for White and blue for Black.
func discs(t *testing.T) fstest.MapFS {
	t.Helper()
	folder := fstest.MapFS{}
	for _, piece := range allPieces() {
		dc := gg.NewContext(100, 120)
		shading := gg.NewLinearGradient(0, 0, 100, 120)
		shading.AddColorStop(0, rgb([...]uint32{0xff2020, 0x2020ff}[piece.Color]))
		shading.AddColorStop(1, rgb(0x002800*uint32(piece.Role)))
		dc.SetFillStyle(shading)
		dc.DrawCircle(50, 60, 20+5*float64(piece.Role))
		dc.Fill()
		folder[spriteName(piece)] = pngFile(t, dc.Image())
	}
	return folder
}

func pngFile(t *testing.T, img image.Image) *fstest.MapFile {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestOwnPiecesKeepTheirColours(t *testing.T) {
	folder := discs(t)
	folder["WK.PNG"] = folder["wK.png"]
	delete(folder, "wK.png")
	set, err := LoadPieces(folder)
	if err != nil {
		t.Fatal(err)
	}
	d := everyLook(t)
	builtIn := encoded(t, d)
	d.Pieces, d.Theme = set, Ocean
	p, err := newPainter(Ocean, set.sprites)
	if err != nil {
		t.Fatal(err)
	}
	if _, mean := difference(t, picture(t, d), drawWhole(p, d)); mean > 1.5 {
		t.Errorf("%.2f from the full-colour drawing on average", mean)
	}
	if r, _, b, _ := picture(t, d).At(70, 660).RGBA(); r>>8 < 100 || b>>8 > 50 {
		t.Error("the white king on a1 is not the red disc")
	}
	if !bytes.Equal(encoded(t, everyLook(t)), builtIn) {
		t.Error("the built-in pieces have changed")
	}
}

func TestLoadPiecesNamesEveryFault(t *testing.T) {
	folder := discs(t)
	delete(folder, "bN.png")
	folder["wQ.png"].Data = []byte("<svg></svg>")
	folder["wR.png"].Data = folder["wR.png"].Data[:200]
	folder["bP.png"] = pngFile(t, image.NewGray(image.Rect(0, 0, 2049, 1)))
	_, err := LoadPieces(folder)
	for _, want := range []string{"bN.png, the black knight, is missing", "wQ.png cannot be read as a PNG", "wR.png cannot be read", "bP.png is 2049 by 1 pixels"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestArrowsOnOneLineRunSideBySide(t *testing.T) {
	for text, apart := range map[string]bool{
		"a1a8 a1a4": true, "a1a8 a8a1": true, "a1a5 a3a7": true, "a1a8 a5a3": true, "e2e4 e2e4!": true,
		"h1a8 c6f3": true, "b1d5 c3b1": true, "a4h4 a4b4 g4f4": true,
		"a1a4 a4a8": false, "a1a3 a5a8": false, "a1h8 h1a8": false, "a1a8 b1b8": false,
	} {
		arrows, err := ParseArrows(text)
		if err != nil {
			t.Fatal(err)
		}
		darts := Diagram{Arrows: arrows}.darts()
		for i, d := range darts {
			if moved := d != (Diagram{Arrows: arrows[i : i+1]}).darts()[0]; moved != apart {
				t.Errorf("%s: arrow %d has left its line: %v", text, i, moved)
			}
		}
		first := darts[0]
		for _, d := range darts[1:] {
			dx, dy := first.tip.X-first.tail.X, first.tip.Y-first.tail.Y
			if gap := math.Abs((d.tip.X-first.tip.X)*dy-(d.tip.Y-first.tip.Y)*dx) / math.Hypot(dx, dy); apart && gap < shaftHalf+headHalf {
				t.Errorf("%s: a head is %.0f pixels from the first shaft", text, gap)
			}
		}
	}
}

func TestSquaresShowThroughTintsAndArrows(t *testing.T) {
	grey := func(img image.Image, s chess.Square) int {
		centre := centreOf(squareBounds(s, chess.White))
		return int(color.GrayModel.Convert(img.At(int(centre.X), int(centre.Y))).(color.Gray).Y)
	}
	for _, theme := range Themes() {
		img := picture(t, Diagram{Theme: theme, Highlights: chess.A1.Bitboard() | chess.A2.Bitboard(), Arrows: []Arrow{{From: chess.E1, To: chess.E8}}})
		if tint, arrow := grey(img, chess.A2)-grey(img, chess.A1), grey(img, chess.E4)-grey(img, chess.E5); tint < 40 || arrow < 8 {
			t.Errorf("%s: light and dark differ by %d under the tint, and by %d under an arrow", theme, tint, arrow)
		}
	}
}
