package discord

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	closeBadToken      = 4004
	closeBadSequence   = 4007
	closeTimedOut      = 4009
	closeBadShard      = 4010
	closeNeedsSharding = 4011
	closeBadVersion    = 4012
	closeBadIntents    = 4013
	closeIntentRefused = 4014

	// maxFailedResumes is how often a session is offered to a gateway that
	// neither takes nor refuses it.
	maxFailedResumes = 3
)

// gateway supervises the connection. Only Listen's goroutine touches it.
type gateway struct {
	*Client
	handle    func(Event)
	seen      recent
	deferrals sync.WaitGroup

	// session is nil when the next connection must identify.
	session        *session
	connected      bool
	contentRefused bool
	// identifyPaid means that SpendIdentify has allowed one not yet sent.
	identifyPaid bool
	// turnMissed means that a dial has failed since, so that other shards may have their turn now.
	turnMissed   bool
	lastIdentify time.Time
}

// Listen keeps the gateway connected and calls handle for each event, in
// order, on the caller's goroutine. handle should only enqueue; a panic in it
// is logged. Listen returns nil when ctx ends, or an error that no retry can
// mend, and leaves nothing running.
func (c *Client) Listen(ctx context.Context, handle func(Event)) error {
	g := &gateway{Client: c, handle: handle}
	defer c.rest.transport.CloseIdleConnections()
	defer g.deferrals.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	backoff := c.timing.BackoffBase
	for {
		uptime, err := g.connect(ctx)
		cause := c.rest.redact(err, "")
		c.link.disconnected(cause)
		if ctx.Err() != nil {
			return nil
		}
		if fatal := g.judge(err); fatal != nil {
			return fatal
		}
		// Connecting proves little: a connection may fail at once, every time.
		if uptime >= c.timing.BackoffCap {
			backoff = c.timing.BackoffBase
		}
		if c.pause(ctx, cause, backoff) != nil {
			return nil
		}
		backoff = min(2*backoff, c.timing.BackoffCap)
	}
}

// connect makes one connection and returns why it ended.
func (g *gateway) connect(ctx context.Context) (uptime time.Duration, err error) {
	if g.session == nil {
		if g.session, err = g.prepare(ctx); err != nil {
			return 0, err
		}
	}
	s := g.session
	link, err := dial(ctx, g.rest.transport.DialContext, s.nextURL(), g.timing)
	if missed := g.turnMissed; err != nil {
		g.turnMissed = g.identifyPaid && g.share.Count > 1
	} else if missed {
		// Asking only once the gateway answers keeps an outage from using up the allowance.
		_ = link.socket.Close()
		g.session, g.identifyPaid, g.turnMissed = nil, false, false
		return g.connect(ctx)
	}
	if err == nil {
		began := time.Now()
		link.checks = g.link.checks
		err = link.serve(ctx, s, func(e *discordgo.Event) { g.dispatch(ctx, e) })
		if link.identified {
			g.identifyPaid, g.lastIdentify = false, time.Now()
		}
		if g.connected {
			uptime = time.Since(began)
		} else {
			s.failedResumes++
		}
	}
	if g.connected && ctx.Err() == nil {
		g.emit(Disconnected{Silence: time.Since(link.lastHeard)})
	}
	g.connected = false
	if !s.resumable() || s.failedResumes >= maxFailedResumes {
		g.session = nil
	}
	return uptime, err
}

// judge drops a session that cannot be resumed after err, and returns an
// error if Listen must stop.
func (g *gateway) judge(err error) error {
	if errors.Is(err, ErrBadToken) {
		return ErrBadToken
	}
	if errors.Is(err, errSessionInvalid) {
		g.session = nil
	}
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		return nil
	}
	var reason string
	switch closed.Code {
	case closeBadToken:
		return ErrBadToken
	case closeBadSequence, closeTimedOut:
		g.session = nil
	case closeIntentRefused:
		if g.contentRefused {
			reason = "the bot may not receive server messages"
		}
		g.session, g.contentRefused = nil, true
	case closeNeedsSharding:
		return fmt.Errorf("the gateway refused the bot with code %d: %w", closed.Code, ErrTooFewShards)
	case closeBadShard:
		reason = "it does not take this number of shards; remove discord.shard_count, or set it to what Discord has told you"
	case closeBadVersion, closeBadIntents:
		reason = "this version of the bot is too old; update it"
	}
	if reason == "" {
		return nil
	}
	return fmt.Errorf("the gateway refused the bot with code %d: %s", closed.Code, reason)
}

// prepare returns a new session once an Identify is allowed.
func (g *gateway) prepare(ctx context.Context) (*session, error) {
	url, err := g.awaitSessionStart(ctx)
	if err != nil {
		return nil, err
	}
	readsMessages := !g.contentRefused && g.mayReadMessages(ctx)
	if err := sleep(ctx, time.Until(g.lastIdentify.Add(g.timing.IdentifyGap))); err != nil {
		return nil, err
	}
	for g.spendIdentify != nil && !g.identifyPaid {
		wait, err := g.spendIdentify(ctx)
		if err != nil {
			return nil, fmt.Errorf("count the login: %w", err)
		}
		// A short wait is a shard's turn among the others.
		if g.identifyPaid = wait <= 0; wait > 2*g.timing.IdentifyGap {
			g.log.Warn("waiting to log in, to stay inside Discord's daily allowance", "wait", wait)
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
	return newSession(g.token, url, g.share, readsMessages), nil
}

// awaitSessionStart returns the gateway's URL once Discord's own count of
// Identifies has room. Going past it would get the token reset.
func (g *gateway) awaitSessionStart(ctx context.Context) (string, error) {
	for {
		info, err := g.gatewayInfo(ctx)
		if err != nil {
			return "", err
		}
		limit := info.SessionStartLimit
		if limit.Total == 0 || limit.Remaining > 0 {
			return info.URL, nil
		}
		wait := max(time.Duration(limit.ResetAfter)*time.Millisecond, g.timing.BackoffBase)
		g.log.Warn("Discord's daily allowance of logins is spent", "wait", wait)
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
	}
}

// mayReadMessages saves an Identify that would be refused. In doubt it says
// yes, and the gateway decides.
func (g *gateway) mayReadMessages(ctx context.Context) bool {
	application, err := g.Application(ctx)
	return err != nil || application.ReadsMessages
}
