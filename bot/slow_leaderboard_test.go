package bot

import (
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func TestALeaderboardKeepsUpOnASlowDiscord(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.script(`
			Ida: /admin leaderboard pool:correspondence
			Ann beats Bo
			Cy beats Di`)
		shown := func() string {
			posts := c.titled("Leaderboard")
			if len(posts) != 1 {
				c.t.Fatalf("there are %d leaderboards", len(posts))
			}
			return posts[0].Embeds[0].Description
		}
		c.wait(5*time.Minute + time.Second)
		if list := shown(); strings.Count(list, "won") != 4 || !strings.Contains(list, "Cy") {
			c.t.Errorf("after two games it shows:\n%s", list)
		}
		c.script(`
			Cy: /forget
			Cy presses Erase my data`)
		c.wait(10 * time.Second)
		if list := shown(); strings.Count(list, "won") != 3 || strings.Contains(list, "Cy") {
			c.t.Errorf("after /forget it shows:\n%s", list)
		}
	})
}
