package tournaments

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/discord"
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
	t.Tournament = next
	if next.State != before.State || next.Round != before.Round || !next.NextRound.Equal(before.NextRound) ||
		!slices.Equal(next.Entrants, before.Entrants) {
		t = updatePost(tx, t)
	}
	switch {
	case len(begun) > 0:
		announce(tx, t, storage.RoundBegun)
	case next.Over() && before.State == tournament.Running:
		announce(tx, t, storage.TournamentOver)
	case !next.NextRound.IsZero() && before.NextRound.IsZero():
		announce(tx, t, storage.RoundOver)
	}
	for _, p := range begun {
		if t.Tournament, err = f.startPairing(ctx, tx, t, p); err != nil {
			return err
		}
	}
	save(tx, t)
	return nil
}

func save(tx *host.Tx, t storage.Tournament) {
	if t.Due, _ = t.Tournament.Due(); t.State == tournament.Open {
		t.Due = t.Created.Add(openLife)
	}
	tx.Tournaments = host.Replacing(tx.Tournaments, t, func(other storage.Tournament) bool { return other.ID == t.ID })
}

// updatePost keeps one update in the outbox, however often the tournament changes.
func updatePost(tx *host.Tx, t storage.Tournament) storage.Tournament {
	if !t.Stale {
		t.Stale = true
		announce(tx, t, storage.UpdateTournament)
	}
	return t
}

func announce(tx *host.Tx, t storage.Tournament, kind game.NoticeKind) {
	n := host.NoticeOf(kind, host.ChannelQueue(t.Channel))
	n.Guild, n.Tournament, n.Round = t.Guild, t.ID, t.Round
	if !slices.ContainsFunc(tx.Notices, func(sent storage.Notice) bool {
		return sent.Kind == kind && sent.Tournament == t.ID && sent.Round == t.Round
	}) {
		tx.Send(n)
	}
}

func (f *feature) startPairing(ctx context.Context, tx *host.Tx, t storage.Tournament, p tournament.Pairing) (tournament.Tournament, error) {
	white, black := t.Players(p)
	terms := game.Terms{Control: t.Settings.Control, Rated: t.Rated, NoFavours: true}
	started, _ := game.New(host.ArrangedID(ids.Event(t.ID), int(p.ID), tx.Now), white, black, chess.Start(), terms, f.At(t.Guild, tx.Now))
	g := storage.Game{Game: started, Guild: t.Guild, Round: storage.Round{Tournament: t.ID, Pairing: p.ID, Name: t.Settings.Name, Number: p.Round}}
	place, queue, err := f.placeFor(ctx, t, p)
	if err == nil {
		err = tx.Start(ctx, tx.Settle(g, place, queue), nil)
	}
	if err != nil {
		return t.Tournament, err
	}
	return t.Link(p.ID, g.ID)
}

// recordPairing enters a game's result in its tournament, which may start the next round.
func (f *feature) recordPairing(ctx context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
	if g.Round.Tournament == 0 {
		return nil
	}
	t, err := f.tournament(ctx, g.Guild, g.Round.Tournament)
	if i := slices.IndexFunc(tx.Tournaments, func(drafted storage.Tournament) bool { return drafted.ID == t.ID }); i >= 0 {
		t = tx.Tournaments[i]
	}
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
	if err := f.updateListing(ctx, tx, t, g.Round.Pairing); err != nil {
		return err
	}
	if t.Over() && len(next.Playing()) == 0 {
		t = updatePost(tx, t)
		announce(tx, t, storage.TournamentOver)
	}
	return f.progress(ctx, tx, t, next, begun)
}

// tick ends a break, or cancels a tournament that nobody has started. In a server
// that the bot has left, a break lasts until wake.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	guild := due.Guild
	if f.IsDown(guild) {
		return host.ErrServerDown
	}
	return f.edit(ctx, host.Request{Guild: guild}, due.Tournament, func(tx *host.Tx, t storage.Tournament) (err error) {
		if t.State == tournament.Running && !f.HasJoined(guild) {
			t.Due = time.Time{}
			tx.Tournaments = append(tx.Tournaments, t)
			return nil
		}
		next, begun := t.Tick(tx.Now)
		if t.State == tournament.Open && tx.Now.After(t.Due) {
			next, err = t.Cancel(tx.Now)
		}
		return errors.Join(err, f.progress(ctx, tx, t, next, begun))
	})
}

func (f *feature) wake(server discord.GuildAvailable) {
	f.Host.Persist("wake a server's tournaments", func(ctx context.Context) error {
		return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			events, err := f.Store.Tournaments(ctx, server.Guild, false, 0)
			for _, t := range events {
				if t.Due.IsZero() && !t.NextRound.IsZero() {
					save(tx, t)
				}
			}
			return err
		})
	})
}
