package admin

import (
	"context"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// voidGames voids the games of a barred Member. It keeps no state: it stays in the outbox until
// none is left, and after a crash it begins again.
const voidGames game.NoticeKind = "void_games"

// voidBatch bounds the games that one transaction voids.
const voidBatch = 25

// ReplayQueue holds the replays of a server's ratings. Voiding waits there too, so that one replay follows all of it.
func ReplayQueue(guild ids.Guild) host.Queue { return host.ServerQueue(guild).Beside("replay") }

// beginVoiding drafts the notice that does the work. The games that the bar has just forfeited are voided
// with it, so that nobody is told of a win that will not stand.
func (f *feature) beginVoiding(tx *host.Tx, bar storage.Ruling) error {
	for _, g := range slices.Clone(tx.Games) {
		if g.Has(bar.Member) && g.Over() && isVoidedBy(bar, g) {
			if err := f.void(tx, g, bar, true); err != nil {
				return err
			}
		}
	}
	n := host.NoticeOf(voidGames, ReplayQueue(bar.Guild))
	n.Guild, n.Member, n.Ruling = bar.Guild, bar.Member, bar.ID
	tx.Send(n)
	return nil
}

// void drafts a game that a bar voids, and if aloud, tells its players.
func (f *feature) void(tx *host.Tx, g storage.Game, bar storage.Ruling, aloud bool) error {
	next, notices, err := g.Rule(chess.Undecided, f.At(g.Guild, tx.Now))
	if err != nil {
		return err
	}
	if aloud {
		announce(tx, g, bar)
	} else {
		notices = nil
	}
	tx.Advance(g, next, notices)
	return nil
}

// isVoidedBy holds for a game against a person that began before a bar, and has or may get a result.
func isVoidedBy(bar storage.Ruling, g storage.Game) bool {
	return !g.Has(game.Computer) && !g.ByVote() && ids.EventAt(g.Started) <= bar.ID && (!g.Over() || g.Result() != chess.Undecided)
}

// voiding is how far the work for a notice has come.
type voiding struct {
	bar  storage.Ruling
	next storage.GameQuery
	done bool
}

func voidingOf(n storage.Notice) voiding {
	return voiding{bar: storage.Ruling{ID: n.Ruling}, next: storage.GameQuery{Guild: n.Guild, Member: n.Member, Limit: voidBatch}}
}

// voidPage drafts the next page of games, and returns what is left. Games in progress come first, so that
// one which ends meanwhile is still found. Only they get a post, since old threads may be hundreds.
func (f *feature) voidPage(ctx context.Context, tx *host.Tx, v voiding) (voiding, error) {
	games, err := f.Store.Games(ctx, v.next)
	if err != nil {
		return v, err
	}
	for _, g := range games {
		if v.next.Before = g.ID; !isVoidedBy(v.bar, g) {
			continue
		}
		if err := f.void(tx, g, v.bar, !g.Over()); err != nil {
			return v, err
		}
	}
	if len(games) < voidBatch {
		v.done, v.next.Finished, v.next.Before = v.next.Finished, true, 0
	}
	return v, nil
}

func (f *feature) deliverVoiding(ctx context.Context, n host.Delivery) error {
	for v := voidingOf(n.Notice); !v.done; {
		from := v
		err := f.Host.Transact(ctx, 0, func(tx *host.Tx) (err error) {
			v, err = f.voidPage(ctx, tx, from)
			return err
		})
		if err != nil {
			return err
		}
	}
	return n.Drop(ctx)
}

// finishVoiding keeps a member from saving their results by being forgotten first.
func (f *feature) finishVoiding(ctx context.Context, tx *host.Tx, r host.Request) error {
	notices, err := f.Store.Notices(ctx, r.Member)
	for _, n := range slices.DeleteFunc(notices, func(n storage.Notice) bool { return n.Kind != voidGames || n.Guild != r.Guild }) {
		for v := voidingOf(n); !v.done && len(tx.Games) == 0 && err == nil; {
			v, err = f.voidPage(ctx, tx, v)
		}
	}
	return err
}

// isVoidedQuietly tells a finished game that a bar voids from one that a ruling of its own does.
func isVoidedQuietly(tx *host.Tx, before game.Game, g storage.Game) bool {
	return before.Over() && g.Outcome.Ending == game.Voided &&
		!slices.ContainsFunc(tx.Rulings, func(r storage.Ruling) bool { return r.Game == g.ID })
}
