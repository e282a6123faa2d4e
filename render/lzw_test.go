package render

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"
)

func TestCompressorAgreesWithTheStandardLibrary(t *testing.T) {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(8, 9))
	var c compressor
	check := func(pixels []uint8) {
		t.Helper()
		var want bytes.Buffer
		w := lzw.NewWriter(&want, lzw.LSB, 8)
		if _, err := w.Write(pixels); err != nil || w.Close() != nil {
			t.Fatal("compress/lzw failed:", err)
		}
		if !bytes.Equal(c.compress(pixels), want.Bytes()) {
			t.Fatalf("the codes for %d pixels differ", len(pixels))
		}
	}
	for range 50 {
		var pixels []uint8
		for range 1 + random.IntN(4000) {
			pixels = append(pixels, bytes.Repeat([]byte{transparent}, random.IntN(1<<random.IntN(9)))...)
			pixels = append(pixels, bytes.Repeat([]byte{byte(random.IntN(1 << random.IntN(9)))}, 1+random.IntN(4))...)
		}
		check(pixels)
	}
	// Noise takes about a code a pixel, so these end on each side of a wider code and of a full table.
	noise := make([]uint8, 4100)
	for i := range noise {
		noise[i] = uint8(random.Uint32())
	}
	for length := range 300 {
		check(noise[:1+length])
		check(noise[:len(noise)-length])
		check(bytes.Repeat([]byte{transparent}, 1+length))
	}
}
