package reviews

import (
	"context"
	"strconv"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// moves are a game's, of which the first few may have been given.
type moves struct {
	line  chess.Line
	given int
}

func movesOf(g game.Game) moves { return moves{g.Line, g.Given} }

// movesInViewer completes a line that the viewer has, of a game played here or, without an ID, from a file.
func (f *feature) movesInViewer(ctx context.Context, guild ids.Guild, id game.ID, line chess.Line) (moves, error) {
	if id == 0 {
		return moves{line: line}, nil
	}
	g, err := f.Game(ctx, guild, id)
	return moves{line, g.Given}, err
}

// check returns why the moves cannot be reviewed, or nil.
func (m moves) check() error {
	if m.given > 0 && m.given == m.line.Len() {
		return review.ErrNoMoves
	}
	return review.Check(m.line)
}

// key differs with the given moves, since a kept review's puzzles do.
func (m moves) key() storage.ReviewKey {
	key := storage.ReviewKeyOf(m.line)
	if m.given > 0 {
		key += storage.ReviewKey("-from-" + strconv.Itoa(m.given))
	}
	return key
}

func (m moves) judgedBy(record review.Record) (review.Review, error) {
	judged, err := review.New(m.line, record)
	if err == nil && m.given > 0 {
		judged = judged.Continued(m.given)
	}
	return judged, err
}
