package host

import (
	"context"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// StartVacation pauses a member's clocks, for all that is left of their allowance if
// length is zero.
func (h *Host) StartVacation(ctx context.Context, r Request, length time.Duration) (storage.Member, error) {
	return h.editMember(ctx, r, func(d *draft, m *storage.Member) error {
		s, err := h.Server(ctx, r.Guild)
		if err == nil {
			m.Vacation, err = m.Vacation.Start(length, VacationAllowance(s.Club), r.Event.Time())
		}
		if err != nil {
			return err
		}
		return d.advanceAll(ctx, *m, func(g game.Game) (game.Game, []game.Notice) {
			return g.Pause(m.ID, m.Vacation.Latest)
		})
	})
}

// EndVacation lets a member's clocks run again.
func (h *Host) EndVacation(ctx context.Context, r Request) (m storage.Member, err error) {
	err = h.transact(ctx, r.Event, func(d *draft) (err error) {
		if m, err = h.Member(ctx, r.Guild, r.Member); err == nil {
			m, err = d.endVacation(ctx, m, r.Event.Time(), 0)
		}
		return err
	})
	return m, err
}

// endVacation drafts the member and all their games but one, which the caller drafts.
func (d *draft) endVacation(ctx context.Context, m storage.Member, at time.Time, except game.ID) (_ storage.Member, err error) {
	if m.Vacation, err = m.Vacation.End(at); err != nil {
		return m, err
	}
	d.saveMember(m)
	err = d.advanceAll(ctx, m, func(g game.Game) (game.Game, []game.Notice) {
		if g.ID == except {
			return g, nil
		}
		return g.Resume(m.ID, at)
	})
	return m, err
}

// advanceAll drafts those of a member's games in progress for which change has a notice.
func (d *draft) advanceAll(ctx context.Context, m storage.Member, change func(game.Game) (game.Game, []game.Notice)) error {
	games, err := d.host.store.Games(ctx, storage.GameQuery{Guild: m.Guild, Member: m.ID})
	for _, g := range games {
		if next, notices := change(g.Game); len(notices) > 0 {
			d.advance(g, next, notices)
		}
	}
	return err
}
