// Package pack holds many puzzles of one shelf in few bytes, with the indexes that find and pick them.
// A pack never changes, and each part of it has a checksum.
//
// All numbers are big-endian. A pack is a head, and then the spans that the head points to:
//
//	head   "PPK1", the numbers of puzzles, blocks and themes (4 bytes each), the blocks, the themes, a CRC-32
//	block  its first ID (24 bytes), the span of its IDs, the span of its records
//	theme  its name (32 bytes), its least and greatest rating (2 bytes each), the span of its listing
//	span   an offset from the end of the head, a length and a CRC-32 (4 bytes each)
//
// Puzzles are in order of ID, 64 to a block. A block's IDs and records each have a line to themselves, and
// the records are compressed with zstd. A listing has a rating and a puzzle's number (2 bytes each) for
// every puzzle with the theme, in order of rating. Names are padded with NULs. After the blocks comes one
// more, with the last ID and empty spans.
package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"sort"

	"github.com/klauspost/compress/zstd"

	"pawnpost/chess/puzzle"
)

// MaxPuzzles is the most that one pack can number.
const MaxPuzzles = 1 << 16

const (
	magic      = "PPK1"
	countsSize = len(magic) + 3*4
	perBlock   = 64

	idSize, nameSize, spanSize = 24, 32, 12

	blockSize   = idSize + 2*spanSize
	themeSize   = nameSize + 2*2 + spanSize
	listingSize = 2 * 2
)

// ErrDamaged means that a pack is not as it was written.
var ErrDamaged = errors.New("a pack of puzzles is damaged")

func damaged(cause string) error { return fmt.Errorf("%w: %s", ErrDamaged, cause) }

var (
	order   = binary.BigEndian
	newline = []byte{'\n'}
	// Only a bad option fails.
	unpacker, _ = zstd.NewReader(nil)
)

// Source gives a pack's bytes.
type Source struct {
	Size int
	// Read is only asked for what lies within Size. Nobody changes what it returns.
	Read func(offset, length int) ([]byte, error)
}

// InMemory is the source of a pack that is all at hand.
func InMemory(data []byte) Source {
	return Source{len(data), func(offset, length int) ([]byte, error) { return data[offset : offset+length], nil }}
}

func (s Source) part(offset, length int) ([]byte, error) {
	if offset < 0 || length < 0 || length > s.Size-offset {
		return nil, damaged("it is cut short")
	}
	return s.Read(offset, length)
}

// Pack reads a pack. It keeps only the head, and is safe for concurrent use.
type Pack struct {
	source         Source
	puzzles        int
	headSize       int
	blocks, themes table
}

// Open reads a pack's head.
func Open(source Source) (Pack, error) {
	counts, err := source.part(0, countsSize)
	if err != nil {
		return Pack{}, err
	}
	count := func(i int) int { return int(order.Uint32(counts[len(magic)+4*i:])) }
	if string(counts[:len(magic)]) != magic {
		return Pack{}, damaged("it does not begin as one")
	}
	themesAt := countsSize + count(1)*blockSize
	end := themesAt + count(2)*themeSize
	head, err := source.part(0, end+crc32.Size)
	if err != nil {
		return Pack{}, err
	}
	if crc32.ChecksumIEEE(head[:end]) != order.Uint32(head[end:]) {
		return Pack{}, damaged("the checksum of its head is wrong")
	}
	return Pack{source, count(0), len(head), table{head[countsSize:themesAt], blockSize, idSize}, table{head[themesAt:end], themeSize, nameSize}}, nil
}

// Intact compares all of a pack with its checksums. It unpacks nothing.
func Intact(data []byte) error {
	p, err := Open(InMemory(data))
	if err != nil {
		return err
	}
	var spans [][]byte
	for i := range p.blocks.len() {
		spans = append(spans, p.blocks.rest(i), p.blocks.rest(i)[spanSize:])
	}
	for i := range p.themes.len() {
		spans = append(spans, p.themes.rest(i)[4:])
	}
	for _, span := range spans {
		if _, err := p.read(span); err != nil {
			return err
		}
	}
	return nil
}

// read returns the bytes of the span with which an entry begins.
func (p Pack) read(span []byte) ([]byte, error) {
	data, err := p.source.part(p.headSize+int(order.Uint32(span)), int(order.Uint32(span[4:])))
	if err == nil && crc32.ChecksumIEEE(data) != order.Uint32(span[8:]) {
		return nil, damaged("a checksum is wrong")
	}
	return data, err
}

func (p Pack) ids(block int) ([][]byte, error) {
	lines, err := p.read(p.blocks.rest(block))
	return bytes.Split(lines, newline), err
}

func (p Pack) bodies(block int) ([][]byte, error) {
	packed, err := p.read(p.blocks.rest(block)[spanSize:])
	if err != nil {
		return nil, err
	}
	lines, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, damaged(err.Error())
	}
	return bytes.Split(lines, newline), nil
}

// Finder looks up IDs. It reads each block only once while they come in order.
type Finder struct {
	pack        Pack
	block       int
	ids, bodies [][]byte
}

// Finder returns a new one, for one goroutine.
func (p Pack) Finder() *Finder { return &Finder{pack: p, block: -1} }

// Has reports whether the pack has a puzzle.
func (f *Finder) Has(id puzzle.ID) (bool, error) {
	_, found, err := f.place(id)
	return found, err
}

// Body returns a puzzle's record, or nil if the pack lacks it.
func (f *Finder) Body(id puzzle.ID) ([]byte, error) {
	i, found, err := f.place(id)
	if !found {
		return nil, err
	}
	if f.bodies == nil {
		if f.bodies, err = f.pack.bodies(f.block); err != nil {
			return nil, err
		}
	}
	return f.bodies[i], nil
}

func (f *Finder) place(id puzzle.ID) (inBlock int, found bool, _ error) {
	// The last entry names the last ID, so an ID outside the pack's range costs no read.
	last := f.pack.blocks.len() - 1
	if string(f.pack.blocks.name(0)) > string(id) || string(f.pack.blocks.name(last)) < string(id) {
		return 0, false, nil
	}
	if block := min(f.pack.blocks.upTo(string(id)), last-1); block != f.block {
		ids, err := f.pack.ids(block)
		if err != nil {
			return 0, false, err
		}
		f.block, f.ids, f.bodies = block, ids, nil
	}
	i := sort.Search(len(f.ids), func(i int) bool { return string(f.ids[i]) >= string(id) })
	return i, i < len(f.ids) && string(f.ids[i]) == string(id), nil
}

// Each visits the puzzles in order of ID.
func (p Pack) Each(visit func(id puzzle.ID, body []byte) error) error {
	for block := range p.blocks.len() - 1 {
		ids, idsErr := p.ids(block)
		bodies, err := p.bodies(block)
		if err = errors.Join(idsErr, err); err != nil {
			return err
		}
		for i, id := range ids {
			if err := visit(puzzle.ID(id), bodies[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// table is a list of entries of one size, in order of the padded names with which they begin.
type table struct {
	data            []byte
	entry, nameSize int
}

func (t table) len() int          { return len(t.data) / t.entry }
func (t table) rest(i int) []byte { return t.data[i*t.entry+t.nameSize:] }

func (t table) name(i int) []byte {
	name, _, _ := bytes.Cut(t.data[i*t.entry:][:t.nameSize], []byte{0})
	return name
}

// upTo returns the last entry whose name is not after a given one, or -1.
func (t table) upTo(name string) int {
	return sort.Search(t.len(), func(i int) bool { return string(t.name(i)) > name }) - 1
}
