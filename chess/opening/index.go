package opening

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	eco "github.com/corentings/chess/v2/opening"

	"pawnpost/chess"
)

var index = sync.OnceValue(buildIndex)

// buildIndex keeps nothing of the library's book, which is many times larger.
func buildIndex() map[chess.Key]Opening {
	entries := eco.NewBookECO().Possible(nil)
	// The book comes in map order. Should two lines meet, the shorter names the position.
	slices.SortFunc(entries, func(a, b *eco.Opening) int {
		return cmp.Or(cmp.Compare(len(a.PGN()), len(b.PGN())), strings.Compare(a.PGN(), b.PGN()))
	})
	named := make(map[chess.Key]Opening, len(entries))
	for _, entry := range entries {
		// Despite its name, PGN returns UCI moves.
		p, err := replay(entry.PGN(), named)
		if err == nil && named[p.Key()] == (Opening{}) {
			named[p.Key()] = Opening{ECO: strings.Clone(entry.Code()), Name: strings.Clone(entry.Title())}
		}
	}
	return named
}

// replay gives each position on the way a blank name, unless it has one.
func replay(moves string, named map[chess.Key]Opening) (chess.Position, error) {
	p := chess.Start()
	for text := range strings.FieldsSeq(moves) {
		if _, known := named[p.Key()]; !known {
			named[p.Key()] = Opening{}
		}
		m, err := p.ParseUCI(text)
		if err != nil {
			return p, err
		}
		if p, err = p.Play(m); err != nil {
			return p, err
		}
	}
	return p, nil
}
