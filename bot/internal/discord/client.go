// Package discord is the bot's way to Discord: a supervised gateway of its own, and
// rate-limited REST calls on discordgo v0.28.1. That library's quirks end
// here, and none of its types appears in this API.
package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"pawnpost/bot/internal/clock"
	"pawnpost/storage"
)

// apiVersion, of REST and the gateway, is the one that Discord's API description covers.
const apiVersion = "10"

// Options configures a Client. Only Token is required.
type Options struct {
	// Token is the bot's token, without "Bot ".
	Token string
	// APIURL is a scheme and host to use in place of Discord's.
	APIURL string
	Log    *slog.Logger
	// SpendIdentify is called before every Identify, so that the caller can
	// keep a count that outlives the process. It returns zero to go ahead, or
	// how long to wait before it is asked again. After an error it is asked
	// again too. Nil always goes ahead.
	SpendIdentify func(ctx context.Context) (wait time.Duration, err error)
	Timing        Timing
	// Dial makes every connection. The default is the machine's network.
	Dial Dialer
	// Clock is kept in step with Discord's. The default corrects the machine's.
	Clock *clock.Corrected
}

// Dialer is like [net.Dialer.DialContext].
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// Timing holds the client's waits. A zero field takes its default.
type Timing struct {
	// BackoffBase and BackoffCap bound the pause between connections: 1 s, 1 min.
	BackoffBase, BackoffCap time.Duration
	// Handshake is how long a new connection may make no progress: 30 s.
	Handshake time.Duration
	// AckGrace is how late a heartbeat's acknowledgement may be: 10 s.
	AckGrace time.Duration
	// CheckGap is the least time between the heartbeats of [Client.CheckConnection]: 1 s.
	CheckGap time.Duration
	// IdentifyGap is the least time between two Identifies: 5 s.
	IdentifyGap time.Duration
	// Request bounds one HTTP request, besides the time for its upload: 15 s.
	Request time.Duration
	// Pace spaces the requests that count towards Discord's 50 a second: 25 ms.
	Pace time.Duration
	// RateLimitWait is how long one call may wait for rate limits to lift: 30 s.
	RateLimitWait time.Duration
	// DeferAfter is when an unanswered interaction is deferred: 2 s.
	DeferAfter time.Duration
	// AnswerRetry is the first pause before an answer is tried again: 100 ms.
	AnswerRetry time.Duration
}

func (t Timing) withDefaults() Timing {
	return Timing{
		BackoffBase:   cmp.Or(t.BackoffBase, time.Second),
		BackoffCap:    cmp.Or(t.BackoffCap, time.Minute),
		Handshake:     cmp.Or(t.Handshake, 30*time.Second),
		AckGrace:      cmp.Or(t.AckGrace, 10*time.Second),
		CheckGap:      cmp.Or(t.CheckGap, time.Second),
		IdentifyGap:   cmp.Or(t.IdentifyGap, 5*time.Second),
		Request:       cmp.Or(t.Request, 15*time.Second),
		Pace:          cmp.Or(t.Pace, PaceFor(0)),
		RateLimitWait: cmp.Or(t.RateLimitWait, 30*time.Second),
		DeferAfter:    cmp.Or(t.DeferAfter, 2*time.Second),
		AnswerRetry:   cmp.Or(t.AnswerRetry, 100*time.Millisecond),
	}
}

// Client talks to Discord as one bot. It is safe for concurrent use.
type Client struct {
	token         string
	log           *slog.Logger
	timing        Timing
	spendIdentify func(context.Context) (time.Duration, error)
	rest          *rest
	application   *atomic.Uint64
	share         storage.Share
	link          *linkState
}

// New checks the options and returns a client. It makes no connection.
func New(o Options) (*Client, error) {
	token := strings.TrimPrefix(strings.TrimSpace(o.Token), "Bot ")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, errors.New("the bot token is empty or has stray characters: copy it again from the Developer Portal")
	}
	api, err := url.Parse(cmp.Or(o.APIURL, "https://discord.com"))
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, fmt.Errorf("the API URL %q is not like https://discord.com", o.APIURL)
	}
	timing := o.Timing.withDefaults()
	if o.Dial == nil {
		o.Dial = (&net.Dialer{Timeout: timing.Request}).DialContext
	}
	rest, err := newREST(token, api.Scheme+"://"+api.Host+"/api/v"+apiVersion, timing, o.Dial, cmp.Or(o.Clock, &clock.Corrected{Machine: clock.System{}}))
	if err != nil {
		return nil, err
	}
	return &Client{
		token:         token,
		log:           cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		timing:        timing,
		spendIdentify: o.SpendIdentify,
		rest:          rest,
		application:   new(atomic.Uint64),
		link:          newLinkState(),
	}, nil
}

// InviteURL returns the link that adds the bot to a server. It is empty
// before the first Connected.
func (c *Client) InviteURL() string {
	application := c.application.Load()
	if application == 0 {
		return ""
	}
	return inviteURL(application)
}

// sleep waits for d, or returns the context's error.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
