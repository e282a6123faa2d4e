// Package opening names chess openings. It looks up positions, not move orders,
// so transpositions match.
//
// The names are lichess's, by way of github.com/corentings/chess. The first
// look-up builds the index, which takes a fraction of a second. All functions
// are safe for concurrent use.
package opening

import "pawnpost/chess"

// Opening is a named position.
type Opening struct {
	// ECO is the code in the Encyclopaedia of Chess Openings, "A00" to "E99".
	ECO string
	// Name is in English, such as "Sicilian Defense: Najdorf Variation".
	Name string
}

// At returns the name of exactly this position. Chess960 positions have none.
func At(p chess.Position) (Opening, bool) {
	if p.Variant() != chess.Standard {
		return Opening{}, false
	}
	found := index()[p.Key()]
	return found, found != Opening{}
}

// InBook reports whether a position is named, or on the way to one that is.
func InBook(p chess.Position) bool {
	_, known := index()[p.Key()]
	return known && p.Variant() == chess.Standard
}

// Of returns the latest named position along a line. A line in Chess960 or from
// a custom start has none.
func Of(line chess.Line) (Opening, bool) {
	if line.Start().Key() != chess.Start().Key() {
		return Opening{}, false
	}
	for ; line.Len() > 0; line = line.Undo(1) {
		if found, ok := At(line.Position()); ok {
			return found, true
		}
	}
	return Opening{}, false
}
