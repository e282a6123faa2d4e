package pack

import (
	"sort"

	"pawnpost/chess/puzzle"
)

// Wish selects the puzzles of a theme between two ratings, inclusively.
type Wish struct {
	Theme       puzzle.Theme
	Least, Most int
}

// listingFor returns the span of a theme's listing, or nil if no rating in it can be wished for.
func (p Pack) listingFor(w Wish) []byte {
	i := p.themes.upTo(string(w.Theme))
	if i < 0 || string(p.themes.name(i)) != string(w.Theme) {
		return nil
	}
	entry := p.themes.rest(i)
	if least, most := int(order.Uint16(entry)), int(order.Uint16(entry[2:])); least > w.Most || most < w.Least {
		return nil
	}
	return entry[4:]
}

// Weight is how many puzzles have a wish's theme, or zero if none of them can have its rating. It reads nothing.
func (p Pack) Weight(w Wish) int {
	span := p.listingFor(w)
	if span == nil {
		return 0
	}
	return int(order.Uint32(span[4:])) / listingSize
}

// Pick returns a wished-for puzzle that is allowed, or no ID. The lot says where it begins to look.
func (p Pack) Pick(w Wish, lot uint32, allowed func(puzzle.ID) bool) (puzzle.ID, error) {
	span := p.listingFor(w)
	if span == nil {
		return "", nil
	}
	listing, err := p.read(span)
	if err != nil {
		return "", err
	}
	below := func(rating int) int {
		return sort.Search(len(listing)/listingSize, func(i int) bool { return int(order.Uint16(listing[i*listingSize:])) >= rating })
	}
	first := below(w.Least)
	count := below(min(w.Most, puzzle.MaxRating)+1) - first
	for i := range count {
		at := first + (int(lot%uint32(count))+i)%count
		number := int(order.Uint16(listing[at*listingSize+2:]))
		ids, err := p.ids(number / perBlock)
		if err != nil {
			return "", err
		}
		if id := puzzle.ID(ids[number%perBlock]); allowed(id) {
			return id, nil
		}
	}
	return "", nil
}
