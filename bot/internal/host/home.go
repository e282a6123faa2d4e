package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Place is a channel in which a game is to be played.
type Place struct {
	Channel ids.Channel
	// Post is the message to open the thread on, or zero to have one posted.
	Post ids.Message
	// Threads says that the bot can open and use a thread there.
	Threads bool
}

// settle drafts the steps that give a game a home in a place. They are taken in the game's
// own queue, unless another is named: then they end with its board.
func (d *draft) settle(g storage.Game, place Place, queue storage.Queue) storage.Game {
	g.Home = storage.Home{Parent: place.Channel, Post: place.Post}
	if !place.Threads {
		g.Home.Channel = place.Channel
	}
	d.notify(g, noticeOf(storage.OpenHome, queue))
	return g
}

// openHome takes the next step toward a game's home: its post, then its thread.
// Where no thread can be opened, the game is played in the channel.
func (h *Host) openHome(ctx context.Context, n delivery, g storage.Game) error {
	home := g.Home
	var err error
	if home.Post == 0 {
		home.Post, err = n.once(func() (ids.Message, error) { return h.courier.PostGame(ctx, n.Notice, g) })
	} else if home.Channel == 0 {
		home.Channel, err = h.courier.OpenThread(ctx, g)
	}
	_, undeliverable := troubleIn(err)
	switch {
	case undeliverable && !h.presence.isDown(n.Guild):
		h.log.Info("a game is played without a thread", "game", g.ID, "error", err)
		home.Channel = home.Parent
	case err != nil:
		return errors.Join(err, h.holdFor(ctx, n.Notice, g))
	}
	before := g.Home
	return h.editGame(ctx, n.Guild, n.Game, 0, func(d *draft, g storage.Game) error {
		if g.Home.Parent != before.Parent || g.Home.Post != before.Post {
			return nil
		}
		home.Trouble, g.Home = g.Home.Trouble, home
		d.save(g)
		if home.Channel != 0 {
			d.DropNotices = []storage.Notice{n.Notice}
			d.updatePost(g)
			if n.Queue != storage.Queue(g.ID) {
				d.notify(g, noticeOf(game.NewBoard, 0))
			}
		}
		return nil
	})
}

// markTrouble stops the clocks of a game that cannot be shown, and tells its players once.
// A vote or tournament game gets a new thread for one that is gone.
func (d *draft) markTrouble(g storage.Game, trouble storage.Trouble, since time.Time) {
	if g.Over() || g.Home.Trouble == trouble {
		return
	}
	if voting(g.Game) {
		g.Clock.Shown = false // The vote has its whole time again from the next board.
	}
	switch gone := trouble == storage.ChannelGone; {
	case gone && g.Home.InThread() && (g.ByVote() || g.Round.Tournament != 0):
		// Nobody could move it, or everybody would wait for those who can.
		g = d.settle(startOver(g, ids.EventAt(d.now)), Place{Channel: g.Home.Parent, Threads: true}, 0)
		d.notify(d.advance(g, g.Hold(since), nil), noticeOf(storage.ShowAgain, 0))
		return
	case gone && g.ByVote():
		voided, _, _ := g.Rule(chess.Undecided, d.host.nowAt(g.Guild, d.now))
		d.advance(g, voided, nil)
		return
	case g.Home.Trouble == "" && trouble != storage.BotRemoved:
		d.notify(g, noticeOf(storage.Homeless, storage.Queue(g.Home.Parent)))
	}
	g.Home.Trouble = trouble
	d.advance(g, g.Hold(since), nil)
}

// markWorking lets a game go on from when a post reached its channel.
func (d *draft) markWorking(g storage.Game, post ids.Message) {
	if g.Home.Trouble != "" && !boardIsUp(g) {
		d.notify(g, noticeOf(game.NewBoard, 0))
	}
	g.Home.Trouble = ""
	d.advance(g, g.Release(post.Event().Time()), nil)
}

func (h *Host) markTrouble(ctx context.Context, guild ids.Guild, id game.ID, trouble storage.Trouble) error {
	return h.editGame(ctx, guild, id, 0, func(d *draft, g storage.Game) error {
		// Nobody knows when it began, so a deadline that has passed meanwhile does not count.
		since := d.now
		if deadline, runs := g.Deadline(h.presence.outages(guild, d.now)); runs && deadline.Before(since) {
			since = g.Clock.Since
		}
		d.markTrouble(g, trouble, since)
		return nil
	})
}

func (h *Host) markChannelTrouble(ctx context.Context, guild ids.Guild, channel ids.Channel, trouble storage.Trouble) error {
	games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Channel: channel})
	for _, g := range games {
		err = errors.Join(err, h.markTrouble(ctx, guild, g.ID, trouble))
	}
	return err
}

// revive posts the boards of the games whose trouble is over, which starts their clocks.
func (h *Host) revive(ctx context.Context, query storage.GameQuery, over storage.Trouble) error {
	games, err := h.store.Games(ctx, query)
	for _, g := range games {
		if g.Home.Trouble != over {
			continue
		}
		err = errors.Join(err, h.editGame(ctx, g.Guild, g.ID, 0, func(d *draft, g storage.Game) error {
			if g.Home.Trouble != over {
				return nil
			}
			g.Home.Trouble = ""
			d.notify(d.save(startOver(g, ids.EventAt(d.now))), noticeOf(storage.ShowAgain, 0))
			return d.wakeDigests(ctx, g.Guild, g.Players)
		}))
	}
	return err
}

// startOver keeps what was typed while a game was away from being played at its deadline.
func startOver(g storage.Game, from ids.Event) storage.Game {
	g.Answered = max(g.Answered, ids.Message(from))
	return g
}

// Look returns a game for a member who asks to see its board. A player has then seen
// the position, and a home in trouble is tried again, in a vote game for anyone.
func (h *Host) Look(ctx context.Context, r Request, id game.ID) (storage.Game, error) {
	g, err := h.Current(ctx, r.Guild, id)
	if err != nil || g.Over() || !g.Has(r.Member) && !voting(g.Game) {
		return g, err
	}
	err = h.editGame(ctx, r.Guild, id, 0, func(d *draft, latest storage.Game) error {
		if g = latest; g.Seen == 0 && g.Awaits(r.Member) {
			g.Seen = r.Event
			d.save(g)
		}
		if g.Home.Trouble != "" && g.Home.Trouble != storage.ChannelGone {
			d.notify(g, noticeOf(storage.ShowAgain, 0))
		}
		return nil
	})
	if errors.Is(err, ErrUnsaved) {
		err = nil
	}
	return g, err
}

// Rehome moves a game that cannot be shown to another place.
func (h *Host) Rehome(ctx context.Context, r Request, id game.ID, place Place) error {
	return h.editGame(ctx, r.Guild, id, r.Event, func(d *draft, g storage.Game) error {
		if _, err := g.Actor(r.Member, h.When(r)); err != nil {
			return err
		}
		if g.Home.Trouble == "" {
			return ErrHomeWorks
		}
		d.notify(d.save(d.settle(startOver(g, r.Event), place, 0)), noticeOf(storage.ShowAgain, 0))
		if g.Round.Tournament == 0 || g.Home.Trouble != storage.ChannelGone {
			return nil
		}
		return d.rehomeTournament(ctx, g, place)
	})
}
