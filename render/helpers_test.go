package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// play returns the diagram after each of some moves, written in SAN.
func play(tb testing.TB, p chess.Position, moves string) []Diagram {
	tb.Helper()
	var diagrams []Diagram
	for san := range strings.FieldsSeq(moves) {
		m, err := p.ParseSAN(san)
		if err != nil {
			tb.Fatal(err)
		}
		if p, err = p.Play(m); err != nil {
			tb.Fatal(err)
		}
		diagrams = append(diagrams, Of(p, m))
	}
	return diagrams
}

// after returns the diagram at the end of some moves. Chess960 rules let the
// position be of either variant.
func after(tb testing.TB, fen, moves string) Diagram {
	tb.Helper()
	p, err := chess.ParseFEN(fen, chess.Chess960)
	if err != nil {
		tb.Fatal(err)
	}
	diagrams := play(tb, p, moves)
	return diagrams[len(diagrams)-1]
}

func board(tb testing.TB, fen string) chess.Board {
	tb.Helper()
	b, err := chess.ParseBoard(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func encoded(tb testing.TB, d Diagram) []byte {
	tb.Helper()
	data, err := d.PNG()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func decode(tb testing.TB, data []byte) image.Image {
	tb.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		tb.Fatal(err)
	}
	return img
}

func picture(tb testing.TB, d Diagram) image.Image {
	tb.Helper()
	return decode(tb, encoded(tb, d))
}

func defaultPainter(tb testing.TB) painter {
	tb.Helper()
	p, err := newPainter(Walnut, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// drawWhole draws a diagram the plain way: all of it with gg, in full colour.
func drawWhole(p painter, d Diagram) image.Image {
	bounds := d.bounds()
	dc := gg.NewContext(bounds.Dx(), bounds.Dy())
	dc.Translate(0, float64(-bounds.Min.Y))
	dc.SetColor(p.frame)
	dc.Clear()
	for _, l := range labels(d.Bottom) {
		p.label(dc, l)
	}
	for s, l := range d.looks() {
		p.square(dc, squareBounds(chess.Square(s), d.Bottom).Min, l)
	}
	if d.Bars != nil {
		s, _ := sharedStamps()
		for _, side := range bothSides {
			drawPanelWhole(dc, p, d.bar(s, side, false))
		}
	}
	return dc.Image()
}

func drawPanelWhole(dc *gg.Context, p painter, bar panel) {
	if r := bar.pill; !r.Empty() {
		dc.DrawRoundedRectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), pillRadius)
		dc.SetColor(p.text)
		dc.Fill()
	}
	for _, w := range bar.writings {
		dc.SetFontFace(w.stamp.pen.face)
		dc.SetColor(blend(p.frame, p.text, int(w.shade)))
		dc.DrawString(w.text, float64(w.at.X), float64(w.stamp.pen.baseline(w.at.Y)))
	}
}

// withBars gives a diagram names and clocks, which differ by a number.
func withBars(d Diagram, n int) Diagram {
	d.Bars = &Bars{
		Names:  [2]string{fmt.Sprint("Adolf Anderssen ", n), fmt.Sprint("Веселин Топалов ", n)},
		Clocks: &Clocks{time.Duration(900-7*n) * time.Second, time.Duration(900-11*n) * time.Second},
		Turn:   d.Bottom,
	}
	return d
}

// told gives an animation names, clocks that change with each move, and a result.
func told(a Animation) Animation {
	clocks := Clocks{3 * time.Hour, 3 * time.Hour}
	a.Story = &Story{Bars: Bars{Names: [2]string{"Kasparov", "Topalov"}, Clocks: &clocks, Result: chess.WhiteWins}, Verdict: "Black resigned. White wins."}
	for position := range a.Line.Steps() {
		a.Story.Earlier = append(a.Story.Earlier, clocks)
		clocks[position.Turn()] -= 7 * time.Second
	}
	return a
}

// middlegames returns the positions from move 11 to move 20 of three famous games.
func middlegames(tb testing.TB) []Diagram {
	tb.Helper()
	var diagrams []Diagram
	for _, moves := range []string{
		// Anderssen against Dufresne, Berlin 1852
		`e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d3 Qb3 Qf6 e5 Qg6 Re1 Nge7 Ba3 b5 Qxb5 Rb8
		Qa4 Bb6 Nbd2 Bb7 Ne4 Qf5 Bxd3 Qh5 Nf6+ gxf6 exf6 Rg8 Rad1 Qxf3 Rxe7+ Nxe7`,
		// Donald Byrne against Fischer, New York 1956
		`Nf3 Nf6 c4 g6 Nc3 Bg7 d4 O-O Bf4 d5 Qb3 dxc4 Qxc4 c6 e4 Nbd7 Rd1 Nb6 Qc5 Bg4 Bg5 Na4 Qa3 Nxc3
		bxc3 Nxe4 Bxe7 Qb6 Bc4 Nxc3 Bc5 Rfe8+ Kf1 Be6 Bxb6 Bxc4+ Kg1 Ne2+ Kf1 Nxd4+`,
		// Kasparov against Topalov, Wijk aan Zee 1999
		`e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6
		Nc1 O-O-O Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7`,
	} {
		diagrams = append(diagrams, play(tb, chess.Start(), moves)[20:]...)
	}
	return diagrams
}

// skipIfShort leaves out a test that only crunches pixels, on one goroutine.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow under the race detector")
	}
}
