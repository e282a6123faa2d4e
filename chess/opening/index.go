package opening

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	eco "github.com/corentings/chess/v2/opening"

	"pawnpost/chess"
)

// entry is an opening with its moves in coordinates.
type entry struct {
	Opening
	moves string
}

var (
	book  = sync.OnceValue(readBook)
	index = sync.OnceValue(func() map[chess.Key]Opening { return indexOf(book()) })
)

// readBook puts the shortest lines first. It keeps nothing of the library's book, which is many times larger.
func readBook() (entries []entry) {
	for _, o := range eco.NewBookECO().Possible(nil) {
		// Despite its name, PGN returns UCI moves.
		entries = append(entries, entry{Opening{strings.Clone(o.Code()), strings.Clone(o.Title())}, strings.Clone(o.PGN())})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(len(a.moves), len(b.moves)), strings.Compare(a.moves, b.moves))
	})
	return entries
}

// indexOf gives a blank name to a position that is only on the way to a named one.
// Should two lines meet, the shorter names the position.
func indexOf(entries []entry) map[chess.Key]Opening {
	named := make(map[chess.Key]Opening, len(entries))
	for _, e := range entries {
		line, err := replay(e.moves)
		for p := range line.Steps() {
			if _, known := named[p.Key()]; !known {
				named[p.Key()] = Opening{}
			}
		}
		if end := line.Position().Key(); err == nil && named[end] == (Opening{}) {
			named[end] = e.Opening
		}
	}
	return named
}

func replay(moves string) (chess.Line, error) {
	line := chess.NewLine(chess.Start())
	for text := range strings.FieldsSeq(moves) {
		m, err := line.Position().ParseUCI(text)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			return line, err
		}
	}
	return line, nil
}
