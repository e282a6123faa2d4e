package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"testing"
	"time"
)

// BenchmarkPNG runs PNG beside drawing the same boards and their bars whole with gg and
// png.Encode. Both start with their outlines read, and PNG with its tiles drawn.
// The targets are an x-faster of at least 20 and an x-bytes of at most 0.6.
func BenchmarkPNG(b *testing.B) {
	diagrams, p := middlegames(b), defaultPainter(b)
	for i, d := range diagrams {
		diagrams[i] = withBars(d, i)
		encoded(b, diagrams[i])
	}

	var tiled, whole tally
	for b.Loop() {
		tiled.add(diagrams, func(d Diagram) []byte { return encoded(b, d) })
		whole.add(diagrams, func(d Diagram) []byte {
			var file bytes.Buffer
			if err := png.Encode(&file, drawWhole(p, d)); err != nil {
				b.Fatal(err)
			}
			return file.Bytes()
		})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(tiled.milliseconds/tiled.boards, "ms/board")
	b.ReportMetric(whole.milliseconds/whole.boards, "gg-ms/board")
	b.ReportMetric(tiled.bytes/tiled.boards, "B/board")
	b.ReportMetric(whole.bytes/whole.boards, "gg-B/board")
	b.ReportMetric(whole.milliseconds/tiled.milliseconds, "x-faster")
	b.ReportMetric(tiled.bytes/whole.bytes, "x-bytes")
}

type tally struct{ boards, milliseconds, bytes float64 }

func (t *tally) add(diagrams []Diagram, encode func(Diagram) []byte) {
	start := time.Now()
	for _, d := range diagrams {
		t.bytes += float64(len(encode(d)))
		t.boards++
	}
	t.milliseconds += time.Since(start).Seconds() * 1000
}

// BenchmarkFirstPNG measures the first board of a process, with nothing prepared.
func BenchmarkFirstPNG(b *testing.B) {
	d := middlegames(b)[0]
	b.ReportAllocs()
	for b.Loop() {
		tiles, err := newTileSet(Walnut, nil)
		if err != nil {
			b.Fatal(err)
		}
		e, err := newEncoder()
		if err != nil {
			b.Fatal(err)
		}
		tiles.compose(e.canvas, d)
		if _, err := e.encode(tiles.palette); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkGIF runs GIF on 80 plies with bars, beside drawing each frame whole with gg and encoding
// them with image/gif. The peer gets the same palette and remembers the colours it has
// matched, which is far faster than image/draw. The target is an x-faster of at least 30.
func BenchmarkGIF(b *testing.B) {
	a, p := told(Animation{Line: eightyPlies(b)}), defaultPainter(b)
	shared := p.palette()
	var colors color.Palette
	for _, c := range shared {
		colors = append(colors, c)
	}
	size := len(animated(b, a))

	var tiled, whole time.Duration
	var file bytes.Buffer
	for b.Loop() {
		start := time.Now()
		animated(b, a)
		tiled += time.Since(start)

		start = time.Now()
		var frames gif.GIF
		for _, d := range a.diagrams(1) {
			drawn := drawWhole(p, d).(*image.RGBA)
			frames.Image = append(frames.Image, &image.Paletted{Pix: shared.reduce(drawn), Stride: pictureSize, Rect: drawn.Rect, Palette: colors})
			frames.Delay = append(frames.Delay, int(moveHold))
		}
		file.Reset()
		if err := gif.EncodeAll(&file, &frames); err != nil {
			b.Fatal(err)
		}
		whole += time.Since(start)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(tiled.Seconds()*1000/float64(b.N), "ms/game")
	b.ReportMetric(whole.Seconds()*1000/float64(b.N), "gg-ms/game")
	b.ReportMetric(float64(size), "B/game")
	b.ReportMetric(float64(file.Len()), "gg-B/game")
	b.ReportMetric(float64(whole)/float64(tiled), "x-faster")
}
