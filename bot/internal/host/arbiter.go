package host

import (
	"context"
	"errors"
	"slices"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// MaxBarred bounds the members that one server bars.
const MaxBarred = 1000

// The refusals of rulings.
const (
	ErrBarredAlready game.Refusal = "the member is barred already"
	ErrNotBarred     game.Refusal = "the member is not barred"
	ErrTooManyBarred game.Refusal = "too many members are barred"
	ErrNotTheirGame  game.Refusal = "the member does not play in the game"
)

// ErrUnconfirmed means that a ruling is on a finished game, and was not confirmed for it as it stands.
var ErrUnconfirmed = errors.New("the ruling is not confirmed")

// Rule carries out a drafted ruling, and logs it in the same transaction. Who may rule is
// for the caller to check. A finished game's result changes only at the turn that the arbiter
// has confirmed.
func (h *Host) Rule(ctx context.Context, r Request, ruling storage.Ruling, confirmed game.Turn) (storage.Ruling, error) {
	ruling.ID, ruling.Guild, ruling.Arbiter = r.Event, r.Guild, r.Member
	if ruling.Game != 0 {
		if _, err := h.Current(ctx, r.Guild, ruling.Game); err != nil {
			return ruling, err
		}
	}
	return ruling, h.transact(ctx, r.Event, func(d *draft) error {
		d.Rulings = []storage.Ruling{ruling}
		switch ruling.Kind {
		case storage.MemberBarred, storage.MemberUnbarred:
			return d.bar(ctx, ruling)
		case storage.GamesExported:
			return nil
		default:
			return d.ruleOnGame(ctx, ruling, confirmed, h.When(r))
		}
	})
}

func (d *draft) ruleOnGame(ctx context.Context, ruling storage.Ruling, confirmed game.Turn, now game.Now) error {
	g, err := d.host.Game(ctx, ruling.Guild, ruling.Game)
	if err != nil {
		return err
	}
	var next game.Game
	var notices []game.Notice
	switch side, plays := g.Side(ruling.Member); {
	case ruling.Kind != storage.TimeAdded:
		next, notices, err = g.Rule(ruling.Result, now)
	case plays:
		next, err = g.AddTime(side, ruling.Amount, now)
	default:
		err = ErrNotTheirGame
	}
	if err != nil {
		return err
	}
	if g.Over() && g.Turn != confirmed {
		return ErrUnconfirmed
	}
	told := noticeOf(storage.PostRuling, 0)
	told.Ruling = ruling.ID
	d.notify(g, told)
	d.advance(g, next, notices)
	return nil
}

// bar also cancels the member's challenges and votes, and takes them out of tournaments.
func (d *draft) bar(ctx context.Context, ruling storage.Ruling) error {
	s, err := d.host.Server(ctx, ruling.Guild)
	switch at, lifted := slices.Index(s.Club.Barred, ruling.Member), ruling.Kind == storage.MemberUnbarred; {
	case err != nil:
		return err
	case lifted && at < 0:
		return ErrNotBarred
	case lifted:
		s.Club.Barred = slices.Delete(s.Club.Barred, at, at+1)
		d.Servers = append(d.Servers, s)
		return nil
	case at >= 0:
		return ErrBarredAlready
	case len(s.Club.Barred) >= MaxBarred:
		return ErrTooManyBarred
	}
	s.Club.Barred = append(s.Club.Barred, ruling.Member)
	d.Servers = append(d.Servers, s)

	challenges, err := d.host.store.Challenges(ctx, ruling.Guild, ruling.Member)
	if err != nil {
		return err
	}
	for _, c := range challenges {
		if cancelled, refused := c.Cancel(ruling.Member, d.now); refused == nil {
			c.Challenge = cancelled
			d.closeChallenge(c)
		}
	}
	if err := d.dropVotes(ctx, Request{Guild: ruling.Guild, Member: ruling.Member}); err != nil {
		return err
	}
	events, err := d.host.Tournaments(ctx, ruling.Guild, false, 0)
	for _, t := range events {
		if t.Organiser == ruling.Member {
			t.Organiser = 0
			t = d.updateTournamentPost(t)
			d.saveTournament(t)
		}
		if t.Has(ruling.Member) {
			if err := d.withdraw(ctx, t, ruling.Member); err != nil {
				return err
			}
		}
	}
	return err
}

// Rulings returns a server's log from below an ID, newest first. Zero is no bound.
func (h *Host) Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]storage.Ruling, error) {
	return h.store.Rulings(ctx, guild, before, limit)
}
