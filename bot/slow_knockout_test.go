package bot

import (
	"net/http"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/chess/tournament"
)

func TestALiveKnockoutIsPlayedOutOnASlowDiscord(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const players = 21
	inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
		c.start()
		post := c.openTournament(players, "format:knockout break:none time:20s/move")
		c.playSwiss(post, players-1)
		if event := c.endedEvent(); event.Settings.Format != tournament.Knockout || event.Round != 5 {
			c.t.Errorf("a %s ended after round %d", event.Settings.Format, event.Round)
		}
		if limited := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; limited > 0 {
			c.t.Errorf("%d requests were rate limited", limited)
		}
		if threads := len(c.discord.Threads(c.here)); threads != 8 {
			c.t.Errorf("eight boards have %d threads", threads)
		}
	})
}
