package discord

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"pawnpost/storage"
)

// ErrTooFewShards ends Listen when a shard has more servers than Discord allows.
var ErrTooFewShards = errors.New("the bot is in too many servers for its number of shards")

// Advice is how Discord wants a bot to connect.
type Advice struct {
	Shards uint32
	// Concurrency is how many shards may log in at once. Those whose IDs are equal modulo
	// it must keep Gap apart.
	Concurrency uint32
	Gap         time.Duration
}

// AwaitAdvice asks until Discord answers. It fails only with ErrBadToken, a refusal that is not
// Temporary, or the context's error.
func (c *Client) AwaitAdvice(ctx context.Context) (Advice, error) {
	for backoff := c.timing.BackoffBase; ; backoff = min(2*backoff, c.timing.BackoffCap) {
		info, err := c.gatewayInfo(ctx)
		switch {
		case err == nil:
			return Advice{uint32(max(info.Shards, 1)), uint32(max(info.SessionStartLimit.MaxConcurrency, 1)), c.timing.IdentifyGap}, nil
		case ctx.Err() != nil:
			return Advice{}, ctx.Err()
		case errors.Is(err, ErrBadToken):
			return Advice{}, ErrBadToken
		case !Temporary(err):
			return Advice{}, err
		}
		c.link.disconnected(err)
		if err := c.pause(ctx, err, backoff); err != nil {
			return Advice{}, err
		}
	}
}

func (c *Client) gatewayInfo(ctx context.Context) (info discordgo.GatewayBotResponse, err error) {
	req := request{route: routeKey{action: "find the gateway"}, method: http.MethodGet, path: "/gateway/bot", timed: c.rest.noteDate}
	err = c.rest.do(ctx, req, &info)
	return info, err
}

// pause waits out a random part of a backoff, at least half.
func (c *Client) pause(ctx context.Context, cause error, backoff time.Duration) error {
	pause := backoff/2 + rand.N(backoff/2+1)
	c.log.Warn("no connection to Discord", "cause", cause, "retry_in", pause.Round(time.Millisecond))
	return sleep(ctx, pause)
}

// ForShard returns a client that listens to one shard, and shares this one's REST calls and
// their limits. spendIdentify is as in Options.
func (c *Client) ForShard(share storage.Share, log *slog.Logger, spendIdentify func(context.Context) (time.Duration, error)) *Client {
	shard := *c
	shard.share, shard.log, shard.spendIdentify, shard.link = share, log, spendIdentify, newLinkState()
	return &shard
}

// TakeShare keeps requests to a part of Discord's global limit, and leaves the rest to the
// processes that run the other shards.
func (c *Client) TakeShare(shards, of uint32) {
	shards = max(shards, 1)
	pace := c.rest.limits.pace
	pace.SetLimit(rate.Every(c.timing.Pace * time.Duration(of) / time.Duration(shards)))
	pace.SetBurst(int(max(burst*shards/of, 1)))
}
