package view

import (
	"fmt"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
)

// describeControl leaves no doubt which meaning a typed time control was given.
func describeControl(c game.TimeControl) string {
	switch {
	case c.IsNone():
		return "no clock"
	case c.IsPerMove():
		return length(c.PerMove) + " per move"
	case c.Increment == 0:
		return length(c.Initial) + " each for the whole game"
	default:
		return fmt.Sprintf("%s each, plus %s a move", length(c.Initial), length(c.Increment))
	}
}

// ControlChoices offers time controls for autocomplete.
func ControlChoices(controls []game.TimeControl) (choices []discord.Choice) {
	for _, c := range controls {
		choices = append(choices, discord.Choice{Label: capitalised(describeControl(c)), Value: c.String()})
	}
	return choices
}

// WhichControl asks what a time control with several meanings was meant to be.
func WhichControl(readings []game.TimeControl) discord.Message {
	var meanings []string
	for _, c := range readings {
		meanings = append(meanings, fmt.Sprintf("`%s` for %s", c, describeControl(c)))
	}
	return say("That `time` can mean more than one thing. Use %s.", list(meanings, "or"))
}

// VacationStatus says whether a member is away, and how much vacation they have left.
func VacationStatus(v game.Vacation, allowance time.Duration, now time.Time) discord.Message {
	if v.Active(now) {
		return say("You are on vacation until %s. To come back early, use `/vacation end` or just make a move.", date(v.Latest.Until))
	}
	return say("You are not on vacation, and have %s. `/vacation start` pauses your games with a day or more per move.", vacationLeft(v, allowance, now))
}

// VacationStarted confirms a vacation.
func VacationStarted(v game.Vacation, paused int) discord.Message {
	return say("Enjoy your break! Your clock is paused in %s until %s. To come back early, use `/vacation end` or just make a move.",
		count(paused, "game"), date(v.Latest.Until))
}

// VacationEnded confirms the end of a vacation.
func VacationEnded(v game.Vacation, allowance time.Duration, now time.Time) discord.Message {
	return say("Welcome back! Your clocks are running, and you have %s. /games shows what waits for you.", vacationLeft(v, allowance, now))
}

func vacationLeft(v game.Vacation, allowance time.Duration, now time.Time) string {
	left := v.Remaining(allowance, now).Round(time.Hour)
	if left == 0 {
		return "no vacation left this year"
	}
	return length(left) + " of vacation left this year"
}
