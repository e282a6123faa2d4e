package bot

import (
	"context"
	"errors"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

var errBetterInChannel = &host.Undeliverable{Trouble: storage.NoPermission, Cause: errors.New("a player may write in the channel, but not in threads")}

func (c courier) OpenThread(ctx context.Context, g storage.Game) (ids.Channel, error) {
	layout := c.layouts.Of(g.Guild)
	// The players of any other game were seated as it began.
	if g.Round.Tournament != 0 {
		if err := c.checkEntrants(ctx, layout, g); err != nil {
			return 0, err
		}
	}
	start := c.discord.StartThread
	if parent, _ := layout.Channel(g.Home.Parent); parent.ThreadSlowmode > 0 {
		start = c.discord.StartThreadWithoutSlowmode
	}
	thread, err := start(ctx, g.Home.Parent, g.Home.Post, view.ThreadName(g.Game))
	return thread, classified(err)
}

// checkEntrants refuses a thread to a pairing that can play only in the channel.
func (c courier) checkEntrants(ctx context.Context, layout discord.Layout, g storage.Game) (err error) {
	parent, known := layout.Channel(g.Home.Parent)
	if !known || layout.GrantsAll(g.Home.Parent, discord.SendInThreads) {
		return nil
	}
	players := make([]access, len(g.Players))
	for i, p := range g.Players {
		if players[i].has, err = c.discord.FindPermissions(ctx, layout, g.Home.Parent, p.ID); discord.Temporary(err) {
			return err
		}
	}
	if !allHave(players, toWriteInThreads) && allHave(players, toWrite(parent)) {
		return errBetterInChannel
	}
	return nil
}
