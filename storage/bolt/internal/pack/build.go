package pack

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/klauspost/compress/zstd"

	"pawnpost/chess/puzzle"
)

// Entry is a valid puzzle as a pack holds it.
type Entry struct {
	ID     puzzle.ID
	Rating int
	// Themes are those by which it can be picked, once each.
	Themes []puzzle.Theme
	// Body is its record, which has no line break.
	Body []byte
}

// Build sorts 1 to MaxPuzzles entries, whose IDs differ, and returns their pack.
func Build(entries []Entry) []byte {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	listings := listingsOf(entries)
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<16)) // Only a bad option fails.
	w := writer{head: []byte(magic)}
	for _, count := range [...]int{len(entries), (len(entries)+perBlock-1)/perBlock + 1, len(listings)} {
		w.head = order.AppendUint32(w.head, uint32(count))
	}
	for block := range slices.Chunk(entries, perBlock) {
		var ids, bodies [][]byte
		for _, e := range block {
			ids, bodies = append(ids, []byte(e.ID)), append(bodies, e.Body)
		}
		w.name(string(block[0].ID), idSize)
		w.span(bytes.Join(ids, newline))
		w.span(packer.EncodeAll(bytes.Join(bodies, newline), nil))
	}
	w.name(string(entries[len(entries)-1].ID), blockSize)
	for _, theme := range slices.Sorted(maps.Keys(listings)) {
		listing := listings[theme]
		w.name(string(theme), nameSize)
		w.head = append(append(w.head, listing[:2]...), listing[len(listing)-listingSize:][:2]...)
		w.span(listing)
	}
	return append(order.AppendUint32(w.head, crc32.ChecksumIEEE(w.head)), w.spans...)
}

func listingsOf(entries []Entry) map[puzzle.Theme][]byte {
	numbers := make([]int, len(entries))
	for i := range numbers {
		numbers[i] = i
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Or(entries[a].Rating-entries[b].Rating, a-b) })
	listings := map[puzzle.Theme][]byte{}
	for _, number := range numbers {
		for _, theme := range entries[number].Themes {
			listings[theme] = order.AppendUint16(order.AppendUint16(listings[theme], uint16(entries[number].Rating)), uint16(number))
		}
	}
	return listings
}

type writer struct{ head, spans []byte }

func (w *writer) name(name string, size int) {
	w.head = append(append(w.head, name...), make([]byte, size-len(name))...)
}

func (w *writer) span(data []byte) {
	for _, number := range [...]uint32{uint32(len(w.spans)), uint32(len(data)), crc32.ChecksumIEEE(data)} {
		w.head = order.AppendUint32(w.head, number)
	}
	w.spans = append(w.spans, data...)
}

// Verify reads a whole pack, and compares its indexes with what its records say.
func (p Pack) Verify(entryOf func(body []byte) (Entry, error)) error {
	var entries []Entry
	finder := p.Finder()
	err := p.Each(func(id puzzle.ID, body []byte) error {
		e, err := entryOf(body)
		if err != nil {
			return damaged("puzzle " + string(id) + ": " + err.Error())
		}
		entries = append(entries, Entry{Rating: e.Rating, Themes: e.Themes})
		found, err := finder.Has(e.ID)
		if err == nil && (!found || e.ID != id) {
			err = damaged("puzzle " + string(id) + " is out of place")
		}
		return err
	})
	if err != nil {
		return err
	}
	listings := listingsOf(entries)
	if len(entries) != p.puzzles || len(listings) != p.themes.len() {
		return damaged("it has other puzzles or themes than its head says")
	}
	for i := range p.themes.len() {
		listing, err := p.read(p.themes.rest(i)[4:])
		if err != nil {
			return err
		}
		if !bytes.Equal(listing, listings[puzzle.Theme(p.themes.name(i))]) {
			return damaged("the listing of a theme is wrong")
		}
	}
	return nil
}
