package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/view"
)

const (
	// answerWithin leaves a margin before Discord ends an interaction, after 15 minutes.
	answerWithin = 14*time.Minute + 30*time.Second
	lateAttempts = 5
)

// lateAnswer is how a slow call reaches its member once the interaction is over.
type lateAnswer struct {
	bot *shardBot
	// wayOut stands in the channel for an answer that cannot be sent by DM. The default says to ask again.
	wayOut *discord.Message
	sent   int
	// unreachable says that the member takes no DMs, and has been told so.
	unreachable bool
}

var errUnreachable = errors.New("the interaction is over, and the member takes no DMs")

// isOver reports whether a slow call has outlasted its interaction.
func (c *call) isOver() bool {
	return c.late != nil && c.late.bot.host.Now(c.Guild).At.Sub(c.ID.Time()) >= answerWithin
}

// Reply answers privately. A slow call's answer goes by DM once the interaction is over.
func (c *call) Reply(ctx context.Context, m discord.Message) error {
	if !c.isOver() {
		// The interaction can also end during an upload.
		if err := c.Interaction.Reply(ctx, m); !errors.Is(err, discord.ErrGone) || !c.isOver() {
			return err
		}
	}
	return c.late.deliver(ctx, c, m)
}

func (l *lateAnswer) deliver(ctx context.Context, c *call, m discord.Message) error {
	if l.unreachable {
		return errUnreachable
	}
	l.sent++
	client, nonce := l.bot.discord, discord.Nonce(fmt.Sprintf("%x+%d", uint64(c.ID), l.sent))
	err := insist(ctx, func() error {
		direct, err := client.OpenDM(ctx, c.User.ID)
		if err == nil {
			_, err = client.Send(ctx, direct, view.Late(m, c.Channel), nonce)
		}
		return err
	})
	if err == nil {
		return nil
	}
	l.unreachable = true
	notice := view.TooLate(c.User.ID)
	if l.wayOut != nil {
		notice = *l.wayOut
	}
	return errors.Join(errUnreachable, err, insist(ctx, func() error {
		_, err := client.Send(ctx, c.Channel, notice, nonce+"!")
		return err
	}))
}

// insist repeats a request that has a nonce, for half a minute at most.
func insist(ctx context.Context, request func() error) error {
	for attempt := 1; ; attempt++ {
		err := request()
		if !discord.Temporary(err) || attempt == lateAttempts {
			return err
		}
		select {
		case <-time.After(time.Second << attempt):
		case <-ctx.Done():
			return err
		}
	}
}
