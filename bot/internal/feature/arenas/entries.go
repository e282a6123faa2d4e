package arenas

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Admit also takes back someone who has paused or left, with their points.
func (f *feature) Admit(ctx context.Context, tx *host.Tx, c *chat.Call, t storage.Tournament, e tournament.Entrant) (string, error) {
	seat, seated := t.Seat(e.Player.ID)
	tooLate := t.Begun() && !arenaOf(t, nil).TakesGames(tx.Now)
	switch {
	case !t.Begun() || !seated && !tooLate:
		next, err := t.Enter(e)
		if err != nil {
			return "", err
		}
		seat, t = tournament.Seat(len(t.Entrants)), tournaments.Advance(tx, t, next)
		if tournaments.Save(tx, t); !t.Begun() {
			return tournaments.Welcome(c.Voice, t), nil
		}
	case !seated:
		return "", c.Refuse("arenas.too-late", "Tournament", tournaments.Title(c.Voice, t), "When", chat.Countdown(endOf(t)))
	case t.Entrants[seat].Withdrawn:
		next := t.Tournament
		next.Entrants = slices.Clone(t.Entrants)
		next.Entrants[seat].Withdrawn = false
		tournaments.Save(tx, tournaments.Advance(tx, t, next))
	}
	busy, err := f.isBusy(ctx, t, e.Player.ID)
	if err == nil && !tooLate {
		err = f.ledger(tx, t).hasten(ctx)
	}
	if err != nil {
		return "", err
	}
	answer := i18n.ID("arenas.joined")
	err = f.ledger(tx, t).editPlayer(ctx, seat, func(p *arena.Player) {
		if *p = p.Resume(tx.Now); !seated {
			p.Ready = tx.Now
		}
		if p.Playing != 0 {
			answer = "arenas.joined-playing"
		} else if busy {
			answer = "arenas.joined-busy"
		}
	})
	if tooLate {
		return c.T("arenas.joined-too-late", "Tournament", tournaments.Title(c.Voice, t), "When", chat.Countdown(endOf(t))), err
	}
	return c.T(answer, "Tournament", tournaments.Title(c.Voice, t)), err
}

// isBusy reports whether a member is in a game that leaves them no time for another.
func (f *feature) isBusy(ctx context.Context, t storage.Tournament, member ids.Member) (bool, error) {
	games, err := f.Store.Games(ctx, storage.GameQuery{Guild: t.Guild, Member: member})
	return slices.ContainsFunc(games, func(g storage.Game) bool {
		control := g.Terms.Control
		return (control.IsLive() || control.IsPerMove() && control.PerMove <= time.Minute) && !g.OnHold() && !g.Clock.Overdue
	}), err
}

func (f *feature) pause(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var answer i18n.ID
	err := tournaments.Edit(ctx, f.Shard, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		if t.Over() {
			return tournament.ErrOver
		} else if !t.Has(c.User.ID) {
			return tournament.ErrNotEntered
		}
		seat, _ := t.Seat(c.User.ID)
		return f.ledger(tx, t).editPlayer(ctx, seat, func(p *arena.Player) {
			if p.Paused, answer = arena.ByChoice, "arenas.paused"; p.Playing != 0 {
				answer = "arenas.paused-playing"
			}
		})
	})
	if err != nil {
		return nil, err
	}
	m := c.Say(answer, "Tournament", tournaments.Title(c.Voice, t))
	m.Rows = chat.Rows(tournaments.JoinButton(c.Voice, t))
	return chat.Reply(m)
}

func pauseButton(v chat.Voice, t storage.Tournament) discord.Button {
	return v.Button("arenas.pause", discord.Plain, tournaments.On(t, pauseVerb))
}

// AskToLeave implements [tournaments.Format].
func (*feature) AskToLeave(v chat.Voice, t storage.Tournament) string {
	return v.T("arenas.ask-to-leave", "Tournament", tournaments.Title(v, t))
}

// Withdraw implements [tournaments.Format].
func (f *feature) Withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	next, err := t.Leave(member, tx.Now)
	if err != nil {
		return err
	}
	return f.takeOut(ctx, tx, t, next, member)
}

// Forget implements [tournaments.Format].
func (f *feature) Forget(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	if err := f.takeOut(ctx, tx, t, t.Forget(member, tx.Now), member); err != nil || !t.Begun() {
		return err
	}
	return f.updatePosts(ctx, tx, t)
}

// takeOut writes the player's record too, so that a beat which is about to pair them has to think again.
func (f *feature) takeOut(ctx context.Context, tx *host.Tx, t storage.Tournament, next tournament.Tournament, member ids.Member) error {
	if tournaments.Save(tx, tournaments.Advance(tx, t, next)); t.State != tournament.Running {
		return nil
	}
	seat, _ := t.Seat(member)
	return f.ledger(tx, t).editPlayer(ctx, seat, func(p *arena.Player) { p.Paused = arena.ByChoice })
}
