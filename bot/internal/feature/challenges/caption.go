package challenges

import (
	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
)

func caption(s chat.Scene, c *chat.Caption) {
	switch {
	case !s.Over():
		c.Deadline = chat.Joined(" ", c.Deadline, nextRefill(s))
	case !s.ByVote():
		c.Buttons = append(c.Buttons, s.Action("challenges.rematch", discord.Primary, askForRematch))
	}
}

// nextRefill tells the player to move when their time bank gets its next period's time.
func nextRefill(s chat.Scene) string {
	moves := s.MovesToRefill(s.ToMove())
	if moves == 0 {
		return ""
	}
	return s.N("challenges.refill", moves, "Player", s.Name(s.ToPlay()), "Time", s.Duration(s.Terms.Control.Bank))
}
