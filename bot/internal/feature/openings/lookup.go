package openings

import (
	"context"
	"slices"
	"strings"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/opening"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Move is a book move, with the results of a server's games in which it was played from that position.
type Move struct {
	Move chess.Move
	// Opening is the name that the move gives the position. If OnTheWay, it gives none,
	// and Opening is the next name along the main line.
	Opening  opening.Opening
	OnTheWay bool
	Results
}

// Results counts games by how they ended.
type Results struct {
	WhiteWins int `json:"white,omitzero"`
	Draws     int `json:"draws,omitzero"`
	BlackWins int `json:"black,omitzero"`
}

// Games is how many there are in all.
func (r Results) Games() int { return r.WhiteWins + r.Draws + r.BlackWins }

// tally has the results of each move, in UCI, that was played from one position.
type tally map[string]Results

// From lists the book moves from a position: the most played first, and then those that the most
// named lines play. There are none outside the book.
func From(ctx context.Context, store storage.Store, guild ids.Guild, p chess.Position) ([]Move, error) {
	var moves []Move
	for _, m := range bookMoves(p) {
		moves = append(moves, named(p, m))
	}
	if len(moves) == 0 {
		return nil, nil
	}
	played, err := host.Decode[tally](store.Record(ctx, guild, tallyRecord, keyOf(p)))
	if err != nil {
		return nil, err
	}
	for i, m := range moves {
		moves[i].Results = played.Value[p.UCI(m.Move)]
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return b.Games() - a.Games() })
	return moves, nil
}

// keyOf is a FEN without its move counters, so that all ways to a position share its record.
func keyOf(p chess.Position) storage.RecordKey {
	return storage.RecordKey(strings.Join(strings.Fields(p.FEN())[:4], " "))
}
