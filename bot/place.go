package bot

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/view"
	"pawnpost/storage/ids"
)

// lacking names the permissions without which a game cannot be hosted where a call came from.
func lacking(c *call) []string { return lackingIn(c, c.Channel) }

// lackingIn takes the call's channel or its parent.
func lackingIn(c *call, channel ids.Channel) []string {
	needs := discord.ViewChannel | discord.AttachFiles | discord.ReadHistory
	switch {
	case c.InVoice:
		needs |= discord.SendMessages | discord.Connect
	case c.Parent != 0 && channel == c.Channel:
		needs |= discord.SendInThreads
	default:
		needs |= discord.SendMessages
	}
	return c.AppPermissions.Missing(needs)
}

func canHost(c *call) error { return canHostIn(c, c.Channel) }

func canHostIn(c *call, channel ids.Channel) error {
	if missing := lackingIn(c, channel); len(missing) > 0 {
		return said(view.Lacking(missing))
	}
	return nil
}

// guarded runs a handler, with the server's settings in the call, unless check refuses.
func (b *shardBot) guarded(run handler, check func(*call) error) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		server, err := b.host.Server(ctx, c.Guild)
		if server.Tenure.Erasing {
			// Whatever began now would be erased with the rest.
			return nil, said(view.StillErasing())
		}
		if c.club, c.daily = server.Club, server.Daily.Channel; err == nil {
			err = check(c)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c)
	}
}

func (b *shardBot) withClub(run handler) handler {
	return b.guarded(run, func(*call) error { return nil })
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

// stillAllowed checks that games may begin in a channel that was chosen earlier. It needs a guarded call.
func (b *shardBot) stillAllowed(c *call, channel ids.Channel) error {
	allowed, here := c.club.GameChannels, c.isIn(channel)
	_, noThread := b.layouts.Of(c.Guild).Channel(channel)
	switch {
	case len(allowed) == 0 || slices.Contains(allowed, channel) || here && slices.Contains(allowed, c.Parent):
		return nil
	case here || noThread:
		return said(view.NoLongerAllowed(allowed))
	default:
		return said(view.StartFromItsThread(channel))
	}
}

// inPuzzleChannels counts the daily puzzle's channel among them.
func (b *shardBot) inPuzzleChannels(run handler) handler {
	return b.guarded(run, func(c *call) error {
		if c.daily != 0 && c.isIn(c.daily) {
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
