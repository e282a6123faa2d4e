package render

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAdlerAgreesWithTheStandardLibrary(t *testing.T) {
	const scanline = 1 + pictureSize
	noise := make([]byte, scanline*pictureSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, data := range [][]byte{nil, noise[:7], noise[:8], noise, bytes.Repeat([]byte{0xff}, len(noise))} {
		sum := newAdler()
		for part := range slices.Chunk(data, scanline) {
			sum.add(part)
		}
		if got, want := sum.value(), adler32.Checksum(data); got != want {
			t.Errorf("%d bytes: got %08x, want %08x", len(data), got, want)
		}
	}
}
