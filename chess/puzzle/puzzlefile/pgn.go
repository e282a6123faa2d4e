package puzzlefile

import (
	"cmp"
	"errors"
	"io"

	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
)

// games is a PGN file in which each game is a position and its solution.
type games struct {
	reader *pgn.Reader
	count  int
}

func newPGN(input io.Reader) *games { return &games{reader: pgn.NewReader(input)} }

func (f *games) next() (Entry, error) {
	f.count++
	g, err := f.reader.Next()
	if bad, is := errors.AsType[*pgn.Error](err); is {
		return Entry{}, &Error{Line: bad.Line, Game: bad.Game, Err: bad.Err}
	} else if err != nil {
		return Entry{}, err
	}
	e, err := readGame(g)
	if err != nil {
		return Entry{}, &Error{Game: f.count, Err: err}
	}
	return e, nil
}

// readGame has the side to move solve. If the other side moves last and wins, the
// first move sets the puzzle for them; if they only move last, that move is left out.
func readGame(g pgn.Game) (Entry, error) {
	if g.Tag("FEN") == "" {
		return Entry{}, errors.New("it has no FEN tag")
	}
	e := Entry{Popularity: fullPopularity, Puzzle: puzzle.Puzzle{
		ID: puzzle.ID(g.Tag("PuzzleId")), Before: g.Line.Start(), Solution: g.Line.Moves(),
		Themes: readThemes(cmp.Or(g.Tag("PuzzleThemes"), g.Tag("Themes"))),
	}}
	if plies := len(e.Solution); plies > 0 && plies%2 == 0 {
		if winner, won := cmp.Or(g.Line.Outcome().Result, g.Result).Winner(); won && winner != e.Before.Turn() {
			e.Setup, e.Solution = e.Solution[0], e.Solution[1:]
		} else {
			e.Solution = e.Solution[:plies-1]
		}
	}
	if err := e.rate(cmp.Or(g.Tag("PuzzleRating"), g.Tag("Rating"))); err != nil {
		return e, err
	}
	return finish(e)
}
