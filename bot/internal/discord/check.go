package discord

import (
	"context"
	"time"
)

// CheckConnection returns nil once the gateway has acknowledged a heartbeat that was sent after
// the call, and so every earlier event has been handled. A connection can die without a sign,
// and the routine heartbeats take most of a minute to show that. One that fails the check is ended.
func (c *Client) CheckConnection(ctx context.Context) error {
	if err := c.link.cause(); err != nil {
		return err
	}
	verdict := make(chan error, 1)
	select {
	case c.link.checks <- verdict:
		return <-verdict
	case <-time.After(c.timing.CheckGap + c.timing.AckGrace):
		return errSilent
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serveChecks answers all the checks that wait with one heartbeat, until one fails or ctx ends.
func (l *link) serveChecks(ctx context.Context) error {
	for {
		var verdicts []chan<- error
		select {
		case verdict := <-l.checks:
			verdicts = append(verdicts, verdict)
		case <-ctx.Done():
			return ctx.Err()
		}
		for more := true; more; {
			select {
			case verdict := <-l.checks:
				verdicts = append(verdicts, verdict)
			default:
				more = false
			}
		}
		err := l.check(ctx)
		for _, verdict := range verdicts {
			verdict <- err
		}
		if err == nil {
			err = sleep(ctx, l.timing.CheckGap)
		}
		if err != nil {
			return err
		}
	}
}

func (l *link) check(ctx context.Context) error {
	for ours, late := l.beat(), time.After(l.timing.AckGrace); l.answered.Load() < ours; {
		select {
		case <-l.acks:
		case <-late:
			return errSilent
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
