package arenas

import (
	"context"
	"errors"

	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// isInArena reports whether a game was begun by an arena, whose games belong to no round.
func isInArena(g storage.Game) bool { return g.Round.Tournament != 0 && g.Round.Number == 0 }

// counts is false of an arena's game that has ended too late.
func counts(g storage.Game) bool { return isInArena(g) && g.Round.Pairing != 0 }

// recordResult scores a game for its two players, or scores them afresh after a ruling.
func (f *feature) recordResult(ctx context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
	if !counts(*g) {
		return nil
	}
	t, err := tournaments.Drafted(ctx, tx, f.Store, g.Guild, g.Round.Tournament)
	if err != nil || t.State == tournament.Cancelled {
		return err
	}
	l := f.ledger(tx, t)
	entry, err := l.game(ctx, g.Round.Pairing)
	if err = errors.Join(err, excuse(ctx, l, g)); err != nil {
		return err
	}
	ruling := entry.Value.Result != tournament.Pending
	if !ruling && (t.Over() || g.Ended.After(endOf(t))) {
		g.Round.Pairing = 0
		return nil
	}
	if entry.Value.Result = tournament.ResultOf(g.Game); g.Result() == chess.Undecided {
		entry.Value.Result = tournament.Void
	}
	if err := entry.Save(tx); err != nil {
		return err
	} else if ruling {
		return f.rescore(ctx, l, entry.Value)
	}
	for side, seat := range entry.Value.Seats {
		err = errors.Join(err, l.editPlayer(ctx, seat, func(p *arena.Player) {
			if *p = p.Finish(entry.Value, tx.Now); g.Outcome.Ending == game.Unstarted && g.EndedBy == chess.Color(side) {
				p.Paused = arena.ByChoice
			}
		}))
	}
	return err
}

// excuse makes a plain abort of a first move that was missed after a long outage, so that nobody forfeits.
func excuse(ctx context.Context, l ledger, g *storage.Game) error {
	if g.Outcome.Ending != game.Unstarted {
		return nil
	}
	h, err := l.hall(ctx)
	g.Terms.NoFavours = !h.Value.Back.After(g.Started)
	return err
}

// rescore goes through all the games of a game's two players, since its result bears on their streaks.
func (f *feature) rescore(ctx context.Context, l ledger, ruled arena.Game) error {
	for _, seat := range ruled.Seats {
		p, err := l.player(ctx, seat)
		games, gamesErr := l.gamesOf(ctx, p.Value)
		p.Value.Score = arena.ScoreOf(seat, games)
		if err := errors.Join(err, gamesErr, p.Save(l.tx)); err != nil {
			return err
		}
	}
	if l.t.Over() {
		tournaments.Save(l.tx, tournaments.Redraw(l.tx, l.t))
		if err := award(ctx, l); err != nil {
			return err
		}
	}
	return f.updatePosts(ctx, l.tx, l.t)
}
