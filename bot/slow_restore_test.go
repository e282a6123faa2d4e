package bot

import (
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func TestAPostMadeWithoutTheGatewayIsNoSignOfARestore(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.script(`
			Ann and Bo start a game time:1d
			Ann and Bo play: e4 e5
			Discord fails every post with 502
			Ann: /draw
			the connection is lost
			wait 5m
			Discord recovers
			wait 2m
			the bot stops`)
		c.discord.RefuseConnections(0)
		c.start()
		c.wait(20 * time.Second)
		messages := c.discord.Messages(0, c.here)
		if last := messages[len(messages)-1].Content; !strings.Contains(last, "offers a draw") {
			c.t.Errorf("the thread ends with: %s", last)
		}
	})
}
