package bot

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/view"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (b *shardBot) askForget(ctx context.Context, c *call) (answer, error) {
	if c.Guild == 0 {
		games, err := b.host.PlayingAnywhere(ctx, c.User.ID)
		return reply(view.AskToForgetEverywhere(c.User.ID, len(games)), err)
	}
	games, err := b.host.InProgress(ctx, c.Guild, c.User.ID)
	return reply(view.AskToForget(c.User.ID, len(games)), err)
}

func (b *shardBot) forget(ctx context.Context, c *call) (answer, error) {
	if c.control.Detail != ids.Format(c.User.ID) {
		return reply(view.NotYours())
	}
	if c.Guild == 0 {
		servers, err := b.host.ForgetEverywhere(ctx, c.request)
		return followOn(view.ForgottenEverywhere(len(servers)), err)
	}
	return followOn(view.Forgotten(), b.host.Forget(ctx, c.request))
}

// anonymise redraws a game's post and renames its thread. Either is done even if the other never can be.
func (c courier) anonymise(ctx context.Context, n storage.Notice, g storage.Game) error {
	var postErr error
	if g.Home.Post != 0 {
		if _, postErr = c.PostGame(ctx, n, g); postErr != nil && !isUndeliverable(postErr) {
			return postErr
		}
	}
	if !g.Home.InThread() {
		return postErr
	}
	// A game that has only just ended has its result to show.
	justEnded := n.Created.Sub(g.Ended) < time.Minute
	err := classified(c.discord.RenameThread(ctx, g.Home.Channel, view.ThreadName(g.Game), justEnded))
	if err != nil && !isUndeliverable(err) {
		return err
	}
	return errors.Join(postErr, err)
}
