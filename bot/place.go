package bot

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage/ids"
)

// lacking names the permissions without which a game cannot be hosted where a call came from.
func lacking(c *call) []string {
	send := discord.SendMessages
	if c.Parent != 0 {
		send = discord.SendInThreads
	}
	return c.AppPermissions.Missing(discord.ViewChannel | send | discord.AttachFiles | discord.ReadHistory)
}

func canHost(c *call) error {
	if missing := lacking(c); len(missing) > 0 {
		return said(view.Lacking(missing))
	}
	return nil
}

func placeOf(c *call) host.Place {
	return host.Place{Channel: c.Channel, Threads: c.Parent == 0 && c.AppPermissions.Has(discord.CreateThreads|discord.SendInThreads)}
}

// freePlace is placeOf, except that a game's thread gives way to its channel.
func (b *shardBot) freePlace(ctx context.Context, c *call) (host.Place, error) {
	_, taken, err := b.host.ThreadGame(ctx, c.Guild, c.Channel)
	if taken {
		return host.Place{Channel: c.Parent, Threads: true}, err
	}
	return placeOf(c), err
}

// guarded runs a handler, with the server's settings in the call, unless check refuses.
func (b *shardBot) guarded(run handler, check func(*call) error) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		server, err := b.host.Server(ctx, c.Guild)
		if c.club, c.daily = server.Club, server.Daily.Channel; err == nil {
			err = check(c)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c)
	}
}

func (b *shardBot) unlessBarred(run handler) handler { return b.guarded(run, notBarred) }

func notBarred(c *call) error {
	if slices.Contains(c.club.Barred, c.User.ID) {
		return said(view.Barred())
	}
	return nil
}

// startingGame checks that the member may start a game where they are, and that the bot can host it.
func (b *shardBot) startingGame(run handler) handler {
	return b.guarded(run, func(c *call) error { return cmp.Or(notBarred(c), c.within("games", c.club.GameChannels), canHost(c)) })
}

// inPuzzleChannels counts the daily puzzle's channel among them.
func (b *shardBot) inPuzzleChannels(run handler) handler {
	return b.guarded(run, func(c *call) error {
		if c.daily == cmp.Or(c.Parent, c.Channel) {
			return nil
		}
		return c.within("puzzles", c.club.PuzzleChannels)
	})
}

func (c *call) within(what string, allowed []ids.Channel) error {
	if len(allowed) > 0 && !slices.Contains(allowed, cmp.Or(c.Parent, c.Channel)) {
		return said(view.WrongChannel(what, allowed))
	}
	return nil
}
