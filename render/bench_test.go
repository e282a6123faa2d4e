package render

import (
	"bytes"
	"image/png"
	"testing"
	"time"
)

// BenchmarkPNG runs PNG beside drawing the same boards whole with gg and
// png.Encode. Both start with their outlines read, and PNG with its tiles drawn.
// The targets are an x-faster of at least 25 and an x-bytes of at most 0.6.
func BenchmarkPNG(b *testing.B) {
	diagrams, p := middlegames(b), defaultPainter(b)
	for _, d := range diagrams {
		encoded(b, d)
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
