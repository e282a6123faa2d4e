package admin

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const maxBarred = 1000

const (
	errBarredAlready game.Refusal = "the member is barred already"
	errNotBarred     game.Refusal = "the member is not barred"
	errTooManyBarred game.Refusal = "too many members are barred"
	errNotTheirGame  game.Refusal = "the member does not play in the game"
)

// errUnconfirmed means that a ruling is on a finished game, and was not confirmed for it as it stands.
var errUnconfirmed = errors.New("the ruling is not confirmed")

// enact carries out a drafted ruling, and logs it in the same transaction. Who may rule is
// for the caller to check. A finished game's result changes only at the turn that the arbiter
// has confirmed.
func (f *feature) enact(ctx context.Context, r host.Request, ruling storage.Ruling, confirmed game.Turn) (storage.Ruling, error) {
	ruling.ID, ruling.Guild, ruling.Arbiter = r.Event, r.Guild, r.Member
	if ruling.Game != 0 {
		if _, err := f.Host.Current(ctx, r.Guild, ruling.Game); err != nil {
			return ruling, err
		}
	}
	return ruling, f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		tx.Rulings = []storage.Ruling{ruling}
		switch ruling.Kind {
		case storage.MemberBarred, storage.MemberUnbarred:
			return f.bar(ctx, tx, ruling)
		case storage.GamesExported:
			return nil
		default:
			return f.ruleOnGame(ctx, tx, ruling, confirmed, f.When(r))
		}
	})
}

func (f *feature) ruleOnGame(ctx context.Context, tx *host.Tx, ruling storage.Ruling, confirmed game.Turn, now game.Now) error {
	g, err := f.Game(ctx, ruling.Guild, ruling.Game)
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
		err = errNotTheirGame
	}
	if err != nil {
		return err
	}
	if g.Over() && g.Turn != confirmed {
		return errUnconfirmed
	}
	told := host.NoticeOf(storage.PostRuling, host.GameQueue(g.ID))
	told.Ruling = ruling.ID
	tx.Notify(g, told)
	tx.Advance(g, next, notices)
	return nil
}

// bar also cancels the member's challenges and votes, and takes them out of tournaments.
func (f *feature) bar(ctx context.Context, tx *host.Tx, ruling storage.Ruling) error {
	s, err := f.Store.Server(ctx, ruling.Guild)
	switch at, lifted := slices.Index(s.Club.Barred, ruling.Member), ruling.Kind == storage.MemberUnbarred; {
	case err != nil:
		return err
	case lifted && at < 0:
		return errNotBarred
	case lifted:
		s.Club.Barred = slices.Delete(s.Club.Barred, at, at+1)
		tx.Servers = append(tx.Servers, s)
		return nil
	case at >= 0:
		return errBarredAlready
	case len(s.Club.Barred) >= maxBarred:
		return errTooManyBarred
	}
	s.Club.Barred = append(s.Club.Barred, ruling.Member)
	tx.Servers = append(tx.Servers, s)
	return tx.Bar(ctx, ruling.Guild, ruling.Member)
}
