package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math/rand/v2"
	"strings"
	"testing"

	"pawnpost/chess"
)

// lineOf plays moves written in SAN, with "--" for a pass.
func lineOf(tb testing.TB, fen, moves string) chess.Line {
	tb.Helper()
	start, err := chess.ParseFEN(fen, chess.Chess960)
	if err != nil {
		tb.Fatal(err)
	}
	line := chess.NewLine(start)
	for san := range strings.FieldsSeq(moves) {
		var m chess.Move
		if san == "--" {
			line, err = line.Pass()
		} else if m, err = line.Position().ParseSAN(san); err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return line
}

// eightyPlies is Kasparov against Topalov, Wijk aan Zee 1999, to move 40.
func eightyPlies(tb testing.TB) chess.Line {
	return lineOf(tb, chess.StartFEN, `e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5
		O-O-O Qe7 Kb1 a6 Nc1 O-O-O Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7
		Rhe1 d4 Nd5 Nbxd5 exd5 Qd6 Rxd4 cxd4 Re7+ Kb6 Qxd4+ Kxa5 b4+ Ka4 Qc3 Qxd5 Ra7 Bb7 Rxb7 Qc4
		Qxf6 Kxa3 Qxa6+ Kxb4 c3+ Kxc3 Qa1+ Kd2 Qb2+ Kd1 Bf1 Rd2 Rd7 Rxd7 Bxc4 bxc4 Qxh8 Rd3 Qa8 c3`)
}

// wandering plays seeded moves and seldom captures, so that the board stays crowded.
func wandering(tb testing.TB, plies int) chess.Line {
	random, line := rand.New(rand.NewPCG(1, 2)), chess.NewLine(chess.Start())
	for line.Len() < plies {
		moves := line.Position().LegalMoves()
		if len(moves) == 0 {
			line = line.Undo(2)
			continue
		}
		m := moves[random.IntN(len(moves))]
		if line.Position().Captured(m) != chess.NoRole && !line.Position().InCheck() && random.IntN(50) > 0 {
			continue
		}
		var err error
		if line, err = line.Play(m); err != nil {
			tb.Fatal(err)
		}
	}
	return line
}

func animated(tb testing.TB, a Animation) []byte {
	tb.Helper()
	file, err := a.GIF()
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func decodeGIF(t *testing.T, file []byte) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// wantFrames plays a GIF as a viewer does, and compares it with the stills after so many plies.
func wantFrames(t *testing.T, a Animation, decoded *gif.GIF, plies []int) {
	t.Helper()
	if a.Story != nil {
		decoded.Image = decoded.Image[:len(decoded.Image)-1] // the result has no still
	}
	if len(decoded.Image) != len(plies) {
		t.Fatalf("%d frames, want %d", len(decoded.Image), len(plies))
	}
	opaque := func(p color.Palette) (colors [256]color.RGBA) {
		for i, c := range p {
			colors[i] = color.RGBAModel.Convert(c).(color.RGBA)
		}
		return colors
	}
	screen := make([]color.RGBA, pictureSize*decoded.Config.Height)
	for i, frame := range decoded.Image {
		if decoded.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d does not stay", i)
		}
		colors := opaque(frame.Palette)
		for y := range frame.Rect.Dy() {
			row := screen[(frame.Rect.Min.Y+y)*pictureSize+frame.Rect.Min.X:]
			for x, index := range frame.Pix[y*frame.Stride:][:frame.Rect.Dx()] {
				if colors[index].A != 0 {
					row[x] = colors[index]
				}
			}
		}
		line := a.Line.Undo(a.Line.Len() - plies[i])
		d := Of(line.Position(), line.LastMove())
		d.Bottom, d.Theme, d.Pieces = a.Bottom, a.Theme, a.Pieces
		still := picture(t, d).(*image.Paletted)
		if a.Story != nil {
			d.Bars = &Bars{Names: a.Story.Names, Turn: line.Position().Turn(), Clocks: a.Story.Clocks, Result: a.Story.Result}
			if line.Len() < a.Line.Len() {
				d.Bars.Clocks, d.Bars.Result = &a.Story.Earlier[line.Len()], chess.Undecided
			}
			tiles, _ := d.Pieces.tiles(d.Theme)
			canvas := newCanvas()
			tiles.compose(canvas, d)
			tiles.drawPanels(canvas, d, true)
			still.Pix = canvas.Pix
		}
		colors = opaque(still.Palette)
		for at, index := range still.Pix {
			if screen[at] != colors[index] {
				t.Fatalf("frame %d differs from its still at %d, %d", i, at%pictureSize, at/pictureSize)
			}
		}
	}
}

func everyPly(line chess.Line) (plies []int) {
	for ply := range line.Len() + 1 {
		plies = append(plies, ply)
	}
	return plies
}

// noisyPieces fill a palette, and compress as badly as pieces can.
func noisyPieces() *PieceSet {
	set, random := &PieceSet{sprites: sprites{}}, rand.New(rand.NewPCG(3, 4))
	for _, piece := range allPieces() {
		set.sprites[piece] = image.NewRGBA(image.Rect(0, 0, squareSize, squareSize))
		for i := range squareSize * squareSize {
			set.sprites[piece].SetRGBA(i%squareSize, i/squareSize, rgb(random.Uint32()&0xe0e0e0))
		}
	}
	return set
}

func TestEveryFrameMatchesItsStill(t *testing.T) {
	skipIfShort(t)
	for name, a := range map[string]Animation{
		"a game":                   {Line: eightyPlies(t)},
		"en passant and promotion": {Line: lineOf(t, chess.StartFEN, "e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=N"), Bottom: chess.Black, Theme: Ocean},
		"only the rook castles":    {Line: lineOf(t, "6kr/8/8/8/8/8/8/6KR b Hh - 0 9", "O-O Rh8+")},
		"passes":                   {Line: lineOf(t, chess.StartFEN, "e4 -- -- e5")},
		"a story":                  told(Animation{Line: eightyPlies(t).Undo(30), Bottom: chess.Black}),
		"no moves":                 {Line: chess.NewLine(chess.Start())},
		"a full palette":           {Line: eightyPlies(t).Undo(74), Pieces: noisyPieces()},
	} {
		t.Run(name, func(t *testing.T) { wantFrames(t, a, decodeGIF(t, animated(t, a)), everyPly(a.Line)) })
	}
}

func TestAnimationHoldsItsEndsAndLoops(t *testing.T) {
	decoded := decodeGIF(t, animated(t, Animation{Line: lineOf(t, chess.StartFEN, "e4 e5 Nf3")}))
	if d := decoded.Delay; decoded.LoopCount != 0 || d[0] <= d[1] || d[1] != d[2] || d[3] <= d[0] {
		t.Errorf("loop count %d, delays %v", decoded.LoopCount, d)
	}
	if got, want := decoded.Image[1].Rect.Size(), image.Pt(squareSize, 3*squareSize); got != want {
		t.Errorf("the frame of e4 measures %v, want %v", got, want)
	}
}

func TestGIFSizes(t *testing.T) {
	skipIfShort(t)
	size := len(animated(t, Animation{Line: eightyPlies(t)}))
	if t.Logf("80 plies: %d bytes", size); size >= 400_000 {
		t.Error("want under 400 KB")
	}
	for _, line := range []chess.Line{eightyPlies(t), wandering(t, 2000)} {
		size = len(animated(t, told(Animation{Line: line})))
		if t.Logf("%d plies with bars: %d bytes", line.Len(), size); size >= min(6500*line.Len(), 10_000_000) {
			t.Error("want under 6.5 KB a ply, and under 10 MB")
		}
	}
	longest := Animation{Line: wandering(t, 2000)}
	file := animated(t, longest)
	frames := bytes.Count(file, []byte("\x00\x21\xf9\x04\x05"))
	if t.Logf("2,000 plies: %d bytes", len(file)); len(file) >= 10_000_000 || frames != 2001 {
		t.Errorf("%d frames; want all 2,001 in under 10 MB", frames)
	}
}

func TestAnimationSkipsPositionsToFit(t *testing.T) {
	a := Animation{Line: eightyPlies(t).Undo(70)}
	limit := len(animated(t, a)) - 1
	file, err := a.gifWithin(limit)
	if err != nil || len(file) > limit {
		t.Fatalf("%d bytes for a limit of %d, error %v", len(file), limit, err)
	}
	wantFrames(t, a, decodeGIF(t, file), []int{0, 3, 6, 9, 10})
	if _, err := a.gifWithin(100); err == nil {
		t.Error("nothing fits in 100 bytes")
	}
}

func TestAnimationWithoutALine(t *testing.T) {
	if _, err := (Animation{}).GIF(); err == nil {
		t.Error("want an error")
	}
}
