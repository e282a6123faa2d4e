package host

import (
	"context"
	"errors"
	"slices"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A replay makes a server's stored ratings what its games give when they are rated in order.
// It follows from the games alone and writes only what differs, so it keeps no state: its
// notice stays in the outbox until nothing differs, and after a crash it begins again.

// replayBatch bounds the records that one transaction corrects.
const replayBatch = 50

// errLedgerStale means that a ruling or an erasure has changed a game since it was read.
var errLedgerStale = errors.New("a game has changed during the replay")

func replayQueue(guild ids.Guild) storage.Queue { return ^storage.Queue(guild + 2) }

func (d *draft) askForReplay(guild ids.Guild) {
	if !slices.ContainsFunc(d.Notices, func(n storage.Notice) bool { return n.Kind == storage.RatingsOutdated }) {
		n := noticeOf(storage.RatingsOutdated, replayQueue(guild))
		n.Guild = guild
		d.send(n)
	}
}

// repairRatings is for a server that the first release stored, which did not rate later
// games again after a ruling.
func (d *draft) repairRatings(ctx context.Context, guild ids.Guild) error {
	log, err := d.host.Rulings(ctx, guild, 0, 0)
	if slices.ContainsFunc(log, func(r storage.Ruling) bool { return r.Kind == storage.ResultSet || r.Kind == storage.GameVoided }) {
		d.askForReplay(guild)
	}
	return err
}

// scheduleReplay puts one replay behind all the requests that wait, however many they are.
func (h *Host) scheduleReplay(ctx context.Context, n delivery) error {
	err := h.transact(ctx, 0, func(d *draft) error {
		if d.DropNotices = []storage.Notice{n.Notice}; !n.worker.replayQueued {
			replay := n.Notice
			replay.ID, replay.Kind = 0, storage.ReplayRatings
			d.send(replay)
		}
		return nil
	})
	n.worker.replayQueued = n.worker.replayQueued || err == nil
	return err
}

func (h *Host) deliverReplay(ctx context.Context, n delivery) error {
	n.worker.replayQueued = false
	for {
		switch err := h.replayRatings(ctx, n.Guild); {
		case err == nil:
			return h.drop(ctx, n.Notice)
		case !errors.Is(err, errLedgerStale):
			return err
		}
	}
}

// replayRatings goes on until a pass finds nothing to correct. Games end meanwhile, and each changes
// its players' standings, so a later pass reads only the games of those whose standings moved.
func (h *Host) replayRatings(ctx context.Context, guild ids.Guild) error {
	if n, err := h.store.NextNotice(ctx, h.share, forgetQueue(guild)); err == nil && n.Kind == storage.ForgetMember {
		if err := h.forget(ctx, Request{Guild: guild, Member: n.Member}); err != nil {
			return err
		}
	}
	games, known := ledger{}, map[ids.Member]standings{}
	for first := true; ; first = false {
		members, err := h.Members(ctx, guild)
		if first && err == nil {
			err = h.scan(ctx, storage.GameQuery{Guild: guild, Finished: true}, games.enter)
		}
		for _, m := range members {
			if !first && err == nil && standingsOf(m) != known[m.ID] {
				err = h.scan(ctx, storage.GameQuery{Guild: guild, Member: m.ID, Finished: true}, games.enter)
			}
			known[m.ID] = standingsOf(m)
		}
		if err != nil {
			return err
		}
		corrected, right := games.replay()
		members = slices.DeleteFunc(members, func(m storage.Member) bool { return standingsOf(m) == standingsOf(right[m.ID]) })
		if len(corrected)+len(members) == 0 {
			return nil
		}
		// Members come first, so that fewer games are rated from what is wrong.
		if err := h.correctMembers(ctx, guild, members, right, known); err != nil {
			return err
		}
		if err := h.correctGames(ctx, guild, games, corrected); err != nil {
			return err
		}
	}
}

// correctMembers leaves those who have played since to the next pass, and notes the rest as known.
func (h *Host) correctMembers(ctx context.Context, guild ids.Guild, wrong []storage.Member, right map[ids.Member]storage.Member, known map[ids.Member]standings) error {
	for batch := range slices.Chunk(wrong, replayBatch) {
		var saved []storage.Member
		err := h.replayStep(ctx, guild, func(d *draft, s storage.Server) error {
			for _, read := range batch {
				m, err := h.Member(ctx, guild, read.ID)
				if err != nil {
					return err
				}
				if m.Version != 0 && standingsOf(m) == standingsOf(read) {
					m.Correspondence, m.Live = right[m.ID].Correspondence, right[m.ID].Live
					d.saveMember(d.giveBand(m, bandOf(m, s.Club.Bands)))
				}
			}
			saved = d.Members
			return nil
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

func (h *Host) correctGames(ctx context.Context, guild ids.Guild, games ledger, corrected []ledgerEntry) error {
	for batch := range slices.Chunk(corrected, replayBatch) {
		err := h.replayStep(ctx, guild, func(d *draft, _ storage.Server) error {
			for _, right := range batch {
				g, err := h.Game(ctx, guild, right.id)
				if errors.Is(err, ErrNoGame) || err == nil && entryOf(g) != games[right.id] {
					return errLedgerStale
				} else if err != nil {
					return err
				}
				g.Ratings = right.ratings
				d.Games = append(d.Games, g)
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
func (h *Host) replayStep(ctx context.Context, guild ids.Guild, correct func(*draft, storage.Server) error) error {
	return h.transact(ctx, 0, func(d *draft) error {
		switch n, err := h.store.NextNotice(ctx, h.share, forgetQueue(guild)); {
		case err == nil && n.Kind == storage.ForgetMember:
			return errLedgerStale
		case err != nil && !errors.Is(err, storage.ErrNotFound):
			return err
		}
		s, err := h.Server(ctx, guild)
		if err != nil {
			return err
		}
		return correct(d, s)
	})
}
