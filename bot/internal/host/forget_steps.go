package host

import (
	"context"
	"slices"

	"pawnpost/storage"
)

// ForgetBatch bounds the records that one transaction erases or anonymises.
const ForgetBatch = 200

// forgetSteps ends with the member's own record, after the results that write it.
func (r *registry) forgetSteps() (steps []MemberStep) {
	for _, f := range r.list {
		steps = append(steps, f.Forget...)
	}
	return append(steps, forgetRecords, forgetGames, forgetMember, forgetNotices)
}

func forgetGames(ctx context.Context, tx *Tx, r Request) error {
	for _, finished := range [...]bool{false, true} {
		games, err := tx.host.store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member, Finished: finished, Limit: ForgetBatch})
		if err != nil {
			return err
		}
		for _, g := range games {
			next, notices, err := g.Forget(r.Member, tx.host.read.Now(r.Guild))
			if err != nil {
				return err
			}
			// The edits on Discord may be thousands and slow, so nothing else waits behind them.
			tx.Notify(tx.Advance(g, next, notices), NoticeOf(storage.Anonymise, ServerQueue(r.Guild).Beside("anonymise")))
		}
	}
	return nil
}

func forgetMember(ctx context.Context, tx *Tx, r Request) error {
	m, err := tx.host.store.Member(ctx, r.Guild, r.Member)
	if m.Version == 0 {
		return err
	}
	for _, f := range tx.host.features.list {
		if f.MemberErased != nil {
			f.MemberErased(tx, m)
		}
	}
	tx.DropMembers = append(tx.DropMembers, m)
	return err
}

// forgetNotices drops what waits to be said to the member.
func forgetNotices(ctx context.Context, tx *Tx, r Request) error {
	notices, err := tx.host.store.Notices(ctx, r.Member)
	if err != nil {
		return err
	}
	notices = slices.DeleteFunc(notices, func(n storage.Notice) bool {
		return n.Guild != r.Guild || tx.host.features.notices[n.Kind].OutlivesMember
	})
	for _, n := range notices[:min(len(notices), ForgetBatch)] {
		tx.DropNotices = append(tx.DropNotices, n)
		if !inOwnQueue(n) {
			continue
		}
		// It may have been all that held the clocks of someone else's game.
		g, err := tx.host.read.Game(ctx, n.Guild, n.Game)
		if err != nil {
			return err
		}
		tx.releaseIfShown(g)
	}
	return nil
}
