package render

import "encoding/binary"

const (
	clearCode  = 256
	endCode    = 257
	lastCode   = 1<<codeBits - 1
	codeBits   = 12 // at most
	hashedBits = 14
)

// compressor writes a GIF's LZW codes for pixels of eight bits. Most of a frame is
// transparent, and where compress/lzw looks up each pixel, this takes such a run in one step.
type compressor struct {
	// table is a hash table. An entry is a code and a pixel, and below those the code for both.
	table [1 << hashedBits]uint32
	// runs has the codes for one transparent pixel, for two, and so on.
	runs   []uint32
	newest uint32
	width  uint

	out         []byte
	pending     uint32
	pendingBits uint
}

// compress returns the codes for some pixels. They are valid until the next call.
func (c *compressor) compress(pixels []uint8) []byte {
	c.out, c.pending, c.pendingBits, c.width = c.out[:0], 0, 0, 9
	c.restart()
	for len(pixels) > 0 {
		code, length, slot := c.longestMatch(pixels)
		c.emit(code)
		pixels = pixels[length:]
		if c.newest++; c.newest == 1<<c.width {
			c.width++
		}
		if c.newest == lastCode {
			c.restart()
		} else if len(pixels) > 0 {
			c.table[slot] = (code<<8|uint32(pixels[0]))<<codeBits | c.newest
			if pixels[0] == transparent && code == c.runs[len(c.runs)-1] {
				c.runs = append(c.runs, c.newest)
			}
		}
	}
	c.emit(endCode)
	if c.pendingBits > 0 {
		c.out = append(c.out, byte(c.pending))
	}
	return c.out
}

func (c *compressor) restart() {
	c.emit(clearCode)
	clear(c.table[:])
	c.runs, c.newest, c.width = append(c.runs[:0], transparent), endCode, 9
}

// longestMatch returns the code for as many of the first pixels as it can, and the free
// slot for a code that is one pixel longer.
func (c *compressor) longestMatch(pixels []uint8) (code uint32, length int, slot uint32) {
	code, length = uint32(pixels[0]), 1
	if code == transparent {
		length = transparentRun(pixels[:min(len(pixels), len(c.runs))])
		code = c.runs[length-1]
	}
	for ; length < len(pixels); length++ {
		const scatter = 0x9e3779b1
		key := code<<8 | uint32(pixels[length])
		slot = key * scatter >> (32 - hashedBits)
		for c.table[slot] != 0 && c.table[slot]>>codeBits != key {
			slot = (slot + 1) % (1 << hashedBits)
		}
		if c.table[slot] == 0 {
			break
		}
		code = c.table[slot] & lastCode
	}
	return code, length, slot
}

func transparentRun(pixels []uint8) (length int) {
	const eight = transparent * 0x0101010101010101
	for length+8 <= len(pixels) && binary.LittleEndian.Uint64(pixels[length:]) == eight {
		length += 8
	}
	for length < len(pixels) && pixels[length] == transparent {
		length++
	}
	return length
}

func (c *compressor) emit(code uint32) {
	c.pending |= code << c.pendingBits
	for c.pendingBits += c.width; c.pendingBits >= 8; c.pendingBits -= 8 {
		c.out = append(c.out, byte(c.pending))
		c.pending >>= 8
	}
}
