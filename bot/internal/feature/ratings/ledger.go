package ratings

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ledger holds what ratings need of a server's finished games, without their moves.
type ledger map[game.ID]ledgerEntry

type ledgerEntry struct {
	id      game.ID
	ended   time.Time
	pool    Pool
	players [2]ids.Member
	result  chess.Result
	ratings [2]storage.RatingChange
}

func entryOf(g storage.Game) ledgerEntry {
	return ledgerEntry{
		id: g.ID, ended: g.Ended, pool: PoolOf(g.Terms.Control), result: g.Outcome.Result, ratings: g.Ratings,
		players: [2]ids.Member{g.Players[chess.White].ID, g.Players[chess.Black].ID},
	}
}

func (l ledger) enter(g storage.Game) error {
	if isRateable(g.Game) {
		l[g.ID] = entryOf(g)
	}
	return nil
}

// standings are a member's in the pools of games.
type standings struct{ correspondence, live storage.Standing }

func standingsOf(m storage.Member) standings { return standings{m.Correspondence, m.Live} }

// replay rates all games in the order of their ends. It returns those whose ratings come out
// otherwise, as they should be, and everyone's standings after the last. Nothing links the
// games of a forgotten player, so in each they keep the rating that they went into it with.
func (l ledger) replay() (corrected []ledgerEntry, members map[ids.Member]storage.Member) {
	members = map[ids.Member]storage.Member{}
	for _, e := range slices.SortedFunc(maps.Values(l), func(a, b ledgerEntry) int {
		return cmp.Or(a.ended.Compare(b.ended), cmp.Compare(a.id, b.id))
	}) {
		stored := e.ratings
		for side, id := range e.players {
			if id != 0 {
				e.ratings[side].Before = e.pool.Standing(members[id]).Rating
			}
		}
		if e.ratings = ratedAt(e.ended, e.result, e.ratings); e.ratings != stored {
			corrected = append(corrected, e)
		}
		for side, id := range e.players {
			members[id] = e.pool.credit(members[id], e.result, chess.Color(side), e.ratings[side].After)
		}
	}
	return corrected, members
}
