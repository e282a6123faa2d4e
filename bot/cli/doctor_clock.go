package cli

import (
	"context"
	"fmt"
	"time"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/discord"
)

func (c *checkup) checkClock(ctx context.Context, client *discord.Client, settings config.Discord) {
	behind, err := client.MeasureClock(ctx)
	direction := "behind"
	if behind < 0 {
		direction = "ahead of"
	}
	switch {
	case err != nil:
		c.fault("clock", "could not be checked: "+err.Error(), reachAdvice(settings))
	case behind.Abs() > discord.ClockTolerance:
		c.note("clock", fmt.Sprintf("is about %v %s Discord's", behind.Abs().Round(time.Second), direction),
			"Games follow Discord's clock, but the log's times do not. Turn on time synchronisation.")
	default:
		c.ok("clock", "agrees with Discord's")
	}
}
