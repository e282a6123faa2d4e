package rounds

import (
	"context"

	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// progress drafts a tournament's next state, with its announcements and the games that
// begin. Announcements and new threads go through its channel's queue, so that they appear in order.
func (f *feature) progress(ctx context.Context, tx *host.Tx, t storage.Tournament, next tournament.Tournament, begun []tournament.Pairing) (err error) {
	before := t.Tournament
	t = f.withRoleNames(tournaments.Advance(tx, t, next))
	switch {
	case len(begun) > 0 && next.Round != before.Round:
		tournaments.Announce(tx, t, storage.RoundBegun)
	case next.Over() && !before.Over():
		tournaments.Announce(tx, t, storage.TournamentOver)
	case !next.NextRound.IsZero() && before.NextRound.IsZero():
		tournaments.Announce(tx, t, storage.RoundOver)
	}
	for _, p := range begun {
		if t.Tournament, err = f.startPairing(ctx, tx, t, p); err != nil {
			return err
		}
	}
	if tournaments.Save(tx, t); t.State != tournament.Finished {
		return nil
	}
	return f.award(ctx, tx, t)
}

func (f *feature) startPairing(ctx context.Context, tx *host.Tx, t storage.Tournament, p tournament.Pairing) (tournament.Tournament, error) {
	white, black := t.Players(p)
	started := tournaments.NewGame(f.Shard, tx, t, host.ArrangedID(ids.Event(t.ID), int(p.ID), tx.Now), white, black)
	b, _ := boardOf(t, p)
	g := storage.Game{Game: started, Guild: t.Guild, Round: roundOf(t, b)}
	place, queue, err := f.placeFor(ctx, t, b)
	if err == nil {
		err = tx.Start(ctx, tx.Settle(g, place, queue), nil)
	}
	if err != nil {
		return t.Tournament, err
	}
	return t.Link(p.ID, g.ID)
}

func roundOf(t storage.Tournament, b board) storage.Round {
	r := storage.Round{Tournament: t.ID, Pairing: b.ID, Name: t.Settings.Name, Number: b.Round}
	if isKnockout(t) {
		r.RoundOf, r.Replay = placesIn(t, b.Round), b.replay
	} else if isTeamMatch(t) {
		r.Board, r.Teams = b.number, [2]string{teamOf(t, b.Seats[chess.White]).Name, teamOf(t, b.Seats[chess.Black]).Name}
	}
	return r
}

// recordPairing enters a game's result in its tournament, which may start the next round.
func (f *feature) recordPairing(ctx context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
	if !isInRound(*g) {
		return nil
	}
	t, err := tournaments.Drafted(ctx, tx, f.Store, g.Guild, g.Round.Tournament)
	if err != nil || t.State == tournament.Cancelled {
		return err
	}
	enter := t.Record
	if g.Outcome.Ending == game.Ruled || g.Outcome.Ending == game.Voided {
		enter = t.Overrule
	}
	next, begun, err := enter(g.Round.Pairing, tournament.ResultOf(g.Game), tx.Now)
	if err != nil {
		return err
	}
	if err := f.updateResult(ctx, tx, t, g.Round); err != nil {
		return err
	}
	if t.Over() && len(next.Playing()) == 0 {
		t = tournaments.Redraw(tx, t)
		tournaments.Announce(tx, t, storage.TournamentOver)
	}
	return f.progress(ctx, tx, t, next, begun)
}

// isInRound is false of an arena's games, which belong to no round.
func isInRound(g storage.Game) bool { return g.Round.Tournament != 0 && g.Round.Number != 0 }

// Start implements [tournaments.Format].
func (f *feature) Start(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	next, begun, err := t.Start(tx.Now)
	if err != nil {
		return err
	}
	return f.progress(ctx, tx, t, next, begun)
}

// Tick ends a break.
func (f *feature) Tick(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	next, begun := t.Tick(tx.Now)
	return f.progress(ctx, tx, t, next, begun)
}

// Cancel implements [tournaments.Format].
func (f *feature) Cancel(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	next, err := t.Cancel(tx.Now)
	if err == nil && len(t.Playing()) > 0 {
		err = f.updateRound(ctx, tx, t, t.Round)
	}
	if err == nil {
		err = f.progress(ctx, tx, t, next, nil)
	}
	if err != nil {
		return err
	}
	for _, p := range t.Playing() {
		g, err := f.Game(ctx, t.Guild, p.Game)
		if err != nil {
			return err
		}
		tournaments.SetFree(tx, g)
	}
	return nil
}
