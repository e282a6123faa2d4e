package puzzlefile

import (
	"cmp"
	"errors"
	"io"

	"pawnpost/chess/internal/cause"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
)

// errorTitle is how much of a title an Error has.
const errorTitle = 30

// games is a PGN file in which each game is a position and its solution.
type games struct {
	reader *pgn.Reader
	count  int
	notes  bool
}

func newPGN(input io.Reader, notes bool) *games {
	return &games{reader: pgn.NewReader(input), notes: notes}
}

func (f *games) next() (Entry, error) {
	f.count++
	g, err := f.reader.Next()
	if bad, is := errors.AsType[*pgn.Error](err); is {
		return Entry{}, &Error{Line: bad.Line, Game: bad.Game, Err: bad.Err}
	} else if err != nil {
		return Entry{}, err
	}
	e, err := readGame(g, f.notes)
	if err != nil && f.notes {
		return Entry{}, &Error{Game: f.count, Err: err, Title: clip(titleOf(g), errorTitle)}
	} else if err != nil {
		return Entry{}, &Error{Game: f.count, Err: err}
	}
	return e, nil
}

func readGame(g pgn.Game, notes bool) (Entry, error) {
	if !g.Line.Start().Variant().IsOrthodox() {
		return Entry{}, puzzle.ErrVariant
	}
	if g.Tag("FEN") == "" {
		return Entry{}, cause.New("file.no-fen", "it has no FEN tag")
	}
	p, setup, err := puzzleIn(g)
	if err != nil {
		return Entry{}, err
	}
	if notes {
		addGameWords(&p, g, setup)
	}
	p.ID, p.Themes = puzzle.ID(g.Tag("PuzzleId")), readThemes(cmp.Or(g.Tag("PuzzleThemes"), g.Tag("Themes")))
	e := Entry{Popularity: fullPopularity, Puzzle: p}
	if err := e.rate(cmp.Or(g.Tag("PuzzleRating"), g.Tag("Rating"))); err != nil {
		return e, err
	}
	return finish(e)
}
