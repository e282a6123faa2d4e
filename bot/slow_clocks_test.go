package bot

import (
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func TestARealisticDiscordAllowsFivePostsInFiveSeconds(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *chat) {
		c.start()
		c.do("Ann and Bo start a game")
		c.wait(5 * time.Second)
		c.do("Ann and Bo play: e4 e5 Nf3 Nc6 Bb5 a6")
		posts := c.discord.Requests(standin.Match{Route: standin.CreateMessage, Channel: c.here})[1:]
		if len(posts) != 6 {
			c.t.Fatalf("six moves took %d posts", len(posts))
		}
		for i, post := range posts[1:5] {
			if gap := post.At.Sub(posts[i].At); gap < 150*time.Millisecond || gap > 400*time.Millisecond {
				c.t.Errorf("post %d came %v after the one before", i+2, gap)
			}
		}
		if gap := posts[5].At.Sub(posts[0].At); gap < 5*time.Second || posts[5].Status != 200 {
			c.t.Errorf("the sixth post came %v after the first, with status %d", gap, posts[5].Status)
		}
	})
}
