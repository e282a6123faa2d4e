package view

import (
	"fmt"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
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

// VacationStarted confirms a vacation, and warns of the games that it does not pause.
// asked is the length that the member asked for, if any.
func VacationStarted(member storage.Member, asked time.Duration, games []storage.Game) discord.Message {
	vacation := member.Vacation.Latest
	var paused int
	var running, late []string
	for _, g := range games {
		side, _ := g.Side(member.ID)
		if _, away := g.Away(side, vacation.From); away && outOfTime(g.Game, side) {
			late = append(late, gameLinkFor(side, g))
		} else if away {
			paused++
		} else if !g.Terms.Control.IsNone() {
			running = append(running, gameLinkFor(side, g))
		}
	}
	var cut, warning string
	if taken := vacation.Until.Sub(vacation.From); asked > taken {
		cut = fmt.Sprintf("That's %s, all that you had left this year.", length(taken))
	}
	if len(running) > 0 {
		warning = fmt.Sprintf("⚠️ Your clock keeps running in %s, which a vacation can't pause: %s.",
			count(len(running), "game"), strings.Join(running[:min(len(running), 5)], ", "))
	}
	if len(late) > 0 {
		warning = lines(warning, fmt.Sprintf("⚠️ You are already out of time in %s, which your opponent can still end: %s. Any time that they give you is paused.",
			count(len(late), "game"), strings.Join(late[:min(len(late), 5)], ", ")))
	}
	return discord.Message{Text: lines(
		joined(" ", fmt.Sprintf("You are on vacation until %s, with %s paused.", date(vacation.Until), count(paused, "game")), cut),
		warning, "To come back early, use `/vacation end` or just make a move.")}
}

func outOfTime(g game.Game, side chess.Color) bool { return g.Clock.Overdue && side == g.ToMove() }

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
