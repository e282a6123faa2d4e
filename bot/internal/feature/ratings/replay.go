package ratings

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"pawnpost/bot/internal/feature/admin"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A replay makes a server's stored ratings what its games give when they are rated in order.
// It follows from them and the starting ratings, and writes only what differs, so it keeps no state: its
// notice stays in the outbox until nothing differs, and after a crash it begins again.

// replayBatch bounds the records that one transaction corrects.
const replayBatch = 50

// errLedgerStale means that a ruling or an erasure has changed a game since it was read.
var errLedgerStale = errors.New("a game has changed during the replay")

func askForReplay(tx *host.Tx, guild ids.Guild) {
	if !slices.ContainsFunc(tx.Notices, func(n storage.Notice) bool { return n.Kind == storage.RatingsOutdated }) {
		n := host.NoticeOf(storage.RatingsOutdated, admin.ReplayQueue(guild))
		n.Guild = guild
		tx.Send(n)
	}
}

// repair is for a server that the first release stored, which did not rate later
// games again after a ruling.
func (f *feature) repair(ctx context.Context, tx *host.Tx, guild ids.Guild) error {
	log, err := f.Store.Rulings(ctx, guild, 0, 0)
	if slices.ContainsFunc(log, func(r storage.Ruling) bool { return r.Kind == storage.ResultSet || r.Kind == storage.GameVoided }) {
		askForReplay(tx, guild)
	}
	return err
}

// scheduleReplay puts one replay behind all the requests that wait, however many they are.
func scheduleReplay(ctx context.Context, n host.Delivery) error {
	return n.Finish(ctx, func(tx *host.Tx) error {
		if replay := n.Notice; !n.IsFollowedBy(storage.ReplayRatings) {
			replay.ID, replay.Kind = 0, storage.ReplayRatings
			tx.Send(replay)
		}
		return nil
	})
}

func (f *feature) deliverReplay(ctx context.Context, n host.Delivery) error {
	for {
		switch err := f.replayRatings(ctx, n.Guild); {
		case err == nil:
			return n.Drop(ctx)
		case !errors.Is(err, errLedgerStale):
			return err
		}
	}
}

// replayRatings goes on until a pass finds nothing to correct. Games end meanwhile, and each changes
// its players' standings, so a later pass reads only the games of those whose standings moved.
func (f *feature) replayRatings(ctx context.Context, guild ids.Guild) error {
	if member, err := f.BeingForgotten(ctx, guild); err == nil && member != 0 {
		if err := f.Host.FinishForgetting(ctx, host.Request{Guild: guild, Member: member}); err != nil {
			return err
		}
	}
	games, known := ledger{}, map[ids.Member]standings{}
	for first := true; ; first = false {
		members, err := f.Store.Members(ctx, guild)
		if first && err == nil {
			err = f.Scan(ctx, storage.GameQuery{Guild: guild, Finished: true}, games.enter)
		}
		for _, m := range members {
			if !first && err == nil && standingsOf(m) != known[m.ID] {
				err = f.Scan(ctx, storage.GameQuery{Guild: guild, Member: m.ID, Finished: true}, games.enter)
			}
			known[m.ID] = standingsOf(m)
		}
		if err != nil {
			return err
		}
		corrected, right := games.replay(members)
		members = slices.DeleteFunc(members, func(m storage.Member) bool { return standingsOf(m) == standingsOf(right[m.ID]) })
		if len(corrected)+len(members) == 0 {
			return nil
		}
		// Members come first, so that fewer games are rated from what is wrong.
		if err := f.correctMembers(ctx, guild, members, right, known); err != nil {
			return err
		}
		if err := f.correctGames(ctx, guild, games, corrected); err != nil {
			return err
		}
	}
}

// correctMembers leaves those who have played since to the next pass, and notes the rest as known.
func (f *feature) correctMembers(ctx context.Context, guild ids.Guild, wrong []storage.Member, right map[ids.Member]storage.Member, known map[ids.Member]standings) error {
	for batch := range slices.Chunk(wrong, replayBatch) {
		var saved []storage.Member
		err := f.replayStep(ctx, guild, func(tx *host.Tx, s storage.Server) error {
			for _, read := range batch {
				m, err := f.Store.Member(ctx, guild, read.ID)
				if err != nil {
					return err
				}
				if m.Version != 0 && standingsOf(m) == standingsOf(read) {
					for _, pool := range gamePools {
						*pool.ofGames(&m) = pool.Standing(right[m.ID])
					}
					tx.SaveMember(giveBand(tx, m, bandOf(m, s.Club.Bands)))
				}
			}
			saved = tx.Members
			return f.reseed(ctx, tx, guild, saved...)
		})
		if err != nil {
			return err
		}
		for _, m := range saved {
			known[m.ID] = standingsOf(m)
		}
	}
	return nil
}

func (f *feature) correctGames(ctx context.Context, guild ids.Guild, games ledger, corrected []ledgerEntry) error {
	for batch := range slices.Chunk(corrected, replayBatch) {
		err := f.replayStep(ctx, guild, func(tx *host.Tx, _ storage.Server) error {
			for _, right := range batch {
				g, err := f.Game(ctx, guild, right.id)
				if errors.Is(err, host.ErrNoGame) || err == nil && entryOf(g) != games[right.id] {
					return errLedgerStale
				} else if err != nil {
					return err
				}
				g.Ratings = right.ratings
				tx.Games = append(tx.Games, g)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for _, right := range batch {
			games[right.id] = right
		}
	}
	return nil
}

// replayStep commits nothing while a member is half forgotten, since the ratings in their
// remaining games would be worked out without the others, and then stay.
func (f *feature) replayStep(ctx context.Context, guild ids.Guild, correct func(*host.Tx, storage.Server) error) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		if member, err := f.BeingForgotten(ctx, guild); err != nil || member != 0 {
			return cmp.Or(err, errLedgerStale)
		}
		s, err := f.Store.Server(ctx, guild)
		if err != nil {
			return err
		}
		return correct(tx, s)
	})
}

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
		id: g.ID, ended: g.Ended, pool: poolOfGame(g.Game), result: g.Outcome.Result, ratings: g.Ratings,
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
type standings struct {
	correspondence, live storage.Standing
	variants             storage.VariantStandings
}

func standingsOf(m storage.Member) standings { return standings{m.Correspondence, m.Live, m.Variants} }

// replay rates all games in the order of their ends. It returns those whose ratings come out
// otherwise, as they should be, and everyone's standings after the last. Nothing links the
// games of a forgotten player, so in each they keep the rating that they went into it with.
func (l ledger) replay(stored []storage.Member) (corrected []ledgerEntry, members map[ids.Member]storage.Member) {
	members = map[ids.Member]storage.Member{}
	for _, m := range stored {
		var fresh storage.Member
		for _, pool := range gamePools {
			*pool.ofGames(&fresh) = beforeAnyGame(pool.Standing(m).Start)
		}
		members[m.ID] = fresh
	}
	for _, e := range slices.SortedFunc(maps.Values(l), func(a, b ledgerEntry) int {
		return cmp.Or(a.ended.Compare(b.ended), cmp.Compare(a.id, b.id))
	}) {
		was := e.ratings
		for side, id := range e.players {
			if id != 0 {
				e.ratings[side].Before = e.pool.Standing(members[id]).Rating
			}
		}
		if e.ratings = ratedAt(e.ended, e.result, e.ratings); e.ratings != was {
			corrected = append(corrected, e)
		}
		for side, id := range e.players {
			members[id] = e.pool.credit(members[id], e.result, chess.Color(side), e.ratings[side].After)
		}
	}
	return corrected, members
}
