package host

import (
	"context"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// EndVacation drafts the member and all their games but one, which the caller drafts.
func (tx *Tx) EndVacation(ctx context.Context, m storage.Member, at time.Time, except game.ID) (_ storage.Member, err error) {
	if m.Vacation, err = m.Vacation.End(at); err != nil {
		return m, err
	}
	tx.SaveMember(m)
	err = tx.AdvanceAll(ctx, m, func(g game.Game) (game.Game, []game.Notice) {
		if g.ID == except {
			return g, nil
		}
		return g.Resume(m.ID, at)
	})
	return m, err
}

// AdvanceAll drafts those of a member's games in progress for which change has a notice.
func (tx *Tx) AdvanceAll(ctx context.Context, m storage.Member, change func(game.Game) (game.Game, []game.Notice)) error {
	games, err := tx.host.store.Games(ctx, storage.GameQuery{Guild: m.Guild, Member: m.ID})
	for _, g := range games {
		if next, notices := change(g.Game); len(notices) > 0 {
			tx.Advance(g, next, notices)
		}
	}
	return err
}
