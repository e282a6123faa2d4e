package bot

import (
	"context"
	"sync"
	"testing"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/standin"
)

// answerWith connects a bare client in place of the bot, with the one command /ping.
func (c *conversation) answerWith(answer func(context.Context, *discord.Interaction) error) {
	client, err := discord.New(discord.Options{Token: c.discord.Token(), APIURL: c.discord.URL(), Dial: c.client.Dial})
	c.check(err)
	ctx, hangUp := context.WithCancel(c.ctx)
	var running sync.WaitGroup
	c.t.Cleanup(running.Wait)
	c.t.Cleanup(hangUp)
	running.Go(func() {
		_ = client.Listen(ctx, func(e discord.Event) {
			if i, is := e.(*discord.Interaction); is {
				running.Go(func() {
					if err := answer(ctx, i); err != nil {
						c.t.Error(err)
					}
				})
			}
		})
	})
	c.check(c.discord.WaitReady(c.ctx))
	time.Sleep(time.Second)
	c.check(client.Register(c.ctx, []discord.Command{{Name: "ping", Description: "Ping"}}))
}

func TestASlowCallbackIsSentOnce(t *testing.T) {
	t.Parallel()
	const ms = time.Millisecond
	for name, day := range map[string]struct {
		// The event is late, the answer takes work, and the callback lags beyond the usual.
		late, work, lag time.Duration
		picture         int
		want            standin.ResponseKind
	}{
		"a prompt picture":        {lag: 500 * ms, picture: 30_000, want: standin.Replied},
		"late words":              {work: 1700 * ms, lag: 500 * ms, want: standin.Replied},
		"a late picture":          {work: 1700 * ms, picture: 100_000, want: standin.DeferredReply},
		"a large file":            {picture: 2_000_000, want: standin.DeferredReply},
		"a slow deferral":         {work: 5000 * ms, lag: 500 * ms, want: standin.DeferredReply},
		"an event that came late": {late: 1200 * ms, work: 5000 * ms, want: standin.DeferredReply},
	} {
		t.Run(name, func(t *testing.T) {
			inSlowWorld(t, standin.Options{Uplink: 2_000_000}, func(c *conversation) {
				m := discord.Message{Text: "pong"}
				if day.picture > 0 {
					m.Files = []discord.File{{Name: "board.png", Data: make([]byte, day.picture)}}
				}
				c.answerWith(func(ctx context.Context, i *discord.Interaction) error {
					time.Sleep(day.work)
					return i.Reply(ctx, m)
				})
				callbacks := standin.Match{Route: standin.Callback}
				hold := c.discord.HoldNext(callbacks, 1)
				c.discord.DelayNextEvent("INTERACTION_CREATE", day.late)
				sent, err := c.discord.Run(c.member("Ann"), c.here, standin.Call{Name: "ping"})
				c.check(err)
				c.check(hold.Wait(c.ctx, 1))
				time.Sleep(day.lag)
				hold.Release()
				time.Sleep(time.Minute)

				got := sent.Response()
				if got.Kind != day.want || got.Message.Content != "pong" || len(got.Message.Files) != len(m.Files) {
					c.t.Errorf("got callback type %d, and %q with %d files", got.Kind, got.Message.Content, len(got.Message.Files))
				}
				if statuses := c.discord.Statuses(callbacks); len(statuses) != 1 || statuses[204] != 1 {
					c.t.Errorf("callbacks by status: %v", statuses)
				}
				if day.picture > 0 && got.Took > day.work+day.lag+600*ms {
					c.t.Errorf("the member saw nothing for %v", got.Took)
				}
			})
		})
	}
}
