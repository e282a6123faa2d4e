package render

import "encoding/binary"

// adler is the Adler-32 checksum that ends a zlib stream. hash/adler32 takes one byte at a
// time, which would be a fifth of the cost of a board. The sums hold 100 MB without overflow.
type adler struct{ sum, sumOfSums uint64 }

func newAdler() adler { return adler{sum: 1} }

// add takes eight bytes at a time, as two words of four 16-bit lanes. Multiplying by a
// word of weights leaves the lanes' weighted sum in the top one.
func (a *adler) add(data []byte) {
	const lanes, top = 0x00ff_00ff_00ff_00ff, 48
	sum, sumOfSums := a.sum, a.sumOfSums
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		even, odd := word&lanes, word>>8&lanes
		sumOfSums += 8*sum + (even*0x0008_0006_0004_0002+odd*0x0007_0005_0003_0001)>>top
		sum += (even + odd) * 0x0001_0001_0001_0001 >> top
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	a.sum, a.sumOfSums = sum, sumOfSums
}

func (a *adler) value() uint32 {
	const modulus = 65521
	return uint32(a.sumOfSums%modulus<<16 | a.sum%modulus)
}
