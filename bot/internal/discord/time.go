package discord

import (
	"context"
	"net/http"
	"time"

	"pawnpost/storage/ids"
)

// ClockTolerance is the largest difference from Discord's clock that is not worth a warning.
const ClockTolerance = 3 * time.Second

// ClockBehind returns how far the machine's clock is behind Discord's, or ahead if it is negative.
func (c *Client) ClockBehind() time.Duration { return c.rest.clock.Behind() }

// MeasureClock is ClockBehind for a client that has not connected.
func (c *Client) MeasureClock(ctx context.Context) (behind time.Duration, err error) {
	_, err = c.gatewayInfo(ctx)
	return c.ClockBehind(), err
}

// noteDate sets the clock to the second, which has to do until a message is made.
func (r *rest) noteDate(res response) {
	if date, err := http.ParseTime(res.header.Get("Date")); err == nil {
		r.clock.Stamped(date, time.Second, res.asked)
	}
}

// noteMessage sets the clock by a message's ID, unless a repeated nonce has brought an old one.
func (r *rest) noteMessage(res response) {
	made := ids.Event(decode[identified](res.body).ID).Time()
	if date, err := http.ParseTime(res.header.Get("Date")); err == nil && made.Truncate(time.Second).Equal(date) {
		r.clock.Stamped(made, time.Millisecond, res.asked)
	}
}
