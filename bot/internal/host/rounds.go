package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// progress drafts a tournament's next state, with its announcements and the games that
// begin. All of these go through its channel's queue, so that they appear in order.
func (d *draft) progress(ctx context.Context, t storage.Tournament, next tournament.Tournament, begun []tournament.Pairing) (err error) {
	before := t.Tournament
	t.Tournament = next
	if next.State != before.State || next.Round != before.Round || !next.NextRound.Equal(before.NextRound) ||
		!slices.Equal(next.Entrants, before.Entrants) {
		t = d.updateTournamentPost(t)
	}
	switch {
	case len(begun) > 0:
		d.announce(t, storage.RoundBegun)
	case next.Over() && before.State == tournament.Running:
		d.announce(t, storage.TournamentOver)
	case !next.NextRound.IsZero() && before.NextRound.IsZero():
		d.announce(t, storage.RoundOver)
	}
	for _, p := range begun {
		if t.Tournament, err = d.startPairing(ctx, t, p); err != nil {
			return err
		}
	}
	d.saveTournament(t)
	return nil
}

func (d *draft) saveTournament(t storage.Tournament) {
	if t.Due, _ = t.Tournament.Due(); t.State == tournament.Open {
		t.Due = t.Created.Add(OpenTournamentLife)
	}
	d.Tournaments = replacing(d.Tournaments, t, func(other storage.Tournament) bool { return other.ID == t.ID })
}

// updateTournamentPost keeps one update in the outbox, however often the tournament changes.
func (d *draft) updateTournamentPost(t storage.Tournament) storage.Tournament {
	if !t.Stale {
		t.Stale = true
		d.announce(t, storage.UpdateTournament)
	}
	return t
}

func (d *draft) announce(t storage.Tournament, kind game.NoticeKind) {
	n := noticeOf(kind, storage.Queue(t.Channel))
	n.Guild, n.Tournament, n.Round = t.Guild, t.ID, t.Round
	if !slices.ContainsFunc(d.Notices, func(sent storage.Notice) bool {
		return sent.Kind == kind && sent.Tournament == t.ID && sent.Round == t.Round
	}) {
		d.send(n)
	}
}

func (d *draft) startPairing(ctx context.Context, t storage.Tournament, p tournament.Pairing) (tournament.Tournament, error) {
	white, black := t.Players(p)
	terms := game.Terms{Control: t.Settings.Control, Rated: t.Rated, NoFavours: true}
	started, _ := game.New(pairingGameID(t.ID, p.ID, d.now), white, black, chess.Start(), terms, d.host.nowAt(t.Guild, d.now))
	g := storage.Game{Game: started, Guild: t.Guild, Round: storage.Round{Tournament: t.ID, Pairing: p.ID, Name: t.Settings.Name, Number: p.Round}}
	if err := d.start(ctx, d.settle(g, Place{Channel: t.Channel, Threads: t.Threads}, storage.Queue(t.Channel)), nil); err != nil {
		return t.Tournament, err
	}
	return t.Link(p.ID, g.ID)
}

// pairingGameID makes an ID that sorts by time among Discord's. Should it be taken, the
// commit conflicts and a later one is made.
func pairingGameID(t tournament.ID, p tournament.PairingID, now time.Time) game.ID {
	const pairingBits, mark = 13, 1 << 21
	salt := uint64(t) * 0x9e3779b97f4a7c15 >> 56
	return game.ID(uint64(ids.EventAt(now)) | mark | salt<<pairingBits | uint64(p)%(1<<pairingBits))
}

// recordPairing enters a game's result in its tournament, which may start the next round.
func (d *draft) recordPairing(ctx context.Context, g storage.Game) error {
	t, err := d.host.Tournament(ctx, g.Guild, g.Round.Tournament)
	if i := slices.IndexFunc(d.Tournaments, func(drafted storage.Tournament) bool { return drafted.ID == t.ID }); i >= 0 {
		t = d.Tournaments[i]
	}
	if err != nil || t.State == tournament.Cancelled {
		return err
	}
	enter := t.Record
	if g.Outcome.Ending == game.Ruled || g.Outcome.Ending == game.Voided {
		enter = t.Overrule
	}
	next, begun, err := enter(g.Round.Pairing, tournament.ResultOf(g.Game), d.now)
	if err != nil {
		return err
	}
	if t.Over() && len(next.Playing()) == 0 {
		t = d.updateTournamentPost(t)
		d.announce(t, storage.TournamentOver)
	}
	return d.progress(ctx, t, next, begun)
}

// tickTournament ends a break, or cancels a tournament that nobody has started. In a server
// that the bot has left, a break lasts until wakeTournaments.
func (h *Host) tickTournament(ctx context.Context, guild ids.Guild, id tournament.ID) error {
	if h.presence.isDown(guild) {
		return errGuildDown
	}
	return h.editTournament(ctx, Request{Guild: guild}, id, func(d *draft, t storage.Tournament) (err error) {
		if t.State == tournament.Running && !h.presence.hasJoined(guild) {
			t.Due = time.Time{}
			d.Tournaments = append(d.Tournaments, t)
			return nil
		}
		next, begun := t.Tick(d.now)
		if t.State == tournament.Open && d.now.After(t.Due) {
			next, err = t.Cancel(d.now)
		}
		return errors.Join(err, d.progress(ctx, t, next, begun))
	})
}

func (h *Host) wakeTournaments(ctx context.Context, guild ids.Guild) error {
	return h.transact(ctx, 0, func(d *draft) error {
		events, err := h.Tournaments(ctx, guild, false, 0)
		for _, t := range events {
			if t.Due.IsZero() && !t.NextRound.IsZero() {
				d.saveTournament(t)
			}
		}
		return err
	})
}
