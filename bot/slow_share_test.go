package bot

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage"
)

// sharer is Ann with her profile on screen. The next reading of it takes as long as delay says.
type sharer struct {
	*conversation
	card  standin.Message
	delay *atomic.Int64
}

func (s sharer) press() { s.pressLabel(s.member("Ann"), s.card, "Share") }

// wantShared counts the posts that the whole channel sees.
func (s sharer) wantShared(want int) {
	s.t.Helper()
	s.wait(time.Minute)
	s.settle()
	posts := slices.DeleteFunc(s.discord.Messages(s.member("Bo"), s.here), func(m standin.Message) bool {
		return !m.Loading && !strings.Contains(m.Content, "Shared by")
	})
	if len(posts) != want || want > 0 && len(posts[0].Embeds) != 1 {
		s.t.Errorf("want %d shared cards, but the channel has %+v", want, posts)
	}
}

func (s sharer) wantTold(words string, messages []standin.Message) {
	s.t.Helper()
	if !slices.ContainsFunc(messages, func(m standin.Message) bool { return strings.Contains(m.Content, words) }) {
		s.t.Errorf("Ann was not told %q, but %+v", words, messages)
	}
}

func (s sharer) onScreen() []standin.Message { return s.discord.Messages(s.member("Ann"), s.here) }

func TestSharingOnABadDay(t *testing.T) {
	t.Parallel()
	for name, day := range map[string]func(sharer){
		"a double tap on a card that is slow to make": func(s sharer) {
			s.delay.Store(int64(5 * time.Minute))
			s.press()
			s.press()
			s.wait(6 * time.Minute)
			s.wantShared(1)
			s.wantTold("You have just shared that", s.onScreen())
		},
		"a repeated event": func(s sharer) {
			s.discord.RepeatNextEvent("INTERACTION_CREATE")
			s.press()
			s.wantShared(1)
		},
		"a callback that arrives but seems lost": func(s sharer) {
			s.discord.FailNext(standin.Match{Route: standin.Callback}, 1, standin.Failure{Status: http.StatusBadGateway, AfterEffect: true})
			s.press()
			s.wantShared(1)
		},
		"a post that fails after the deferral": func(s sharer) {
			s.delay.Store(int64(5 * time.Second))
			s.discord.FailNext(standin.Match{Route: standin.FollowUp}, 1, standin.Failure{Status: http.StatusBadGateway})
			s.press()
			s.wait(10 * time.Second)
			s.wantTold("press **Share** again", s.onScreen())
			s.press()
			s.wantShared(1)
		},
		"a bar while the card is made": func(s sharer) {
			s.delay.Store(int64(30 * time.Second))
			s.press()
			s.wait(5 * time.Second)
			s.ask(s.member("Ida"), s.here, "/admin bar member:@Ann reason:spam")
			s.wantShared(0)
			s.wantTold("barred you", s.onScreen())
		},
		"a card that outlasts its interaction": func(s sharer) {
			s.delay.Store(int64(16 * time.Minute))
			s.press()
			s.wait(16 * time.Minute)
			s.wantShared(0)
			s.wantTold("I didn't post it", s.discord.Messages(s.member("Ann"), s.discord.DM(s.member("Ann"))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				s := sharer{conversation: c, delay: new(atomic.Int64)}
				c.wrapStore = func(store storage.Store) storage.Store { return sluggish{store, s.delay} }
				c.start()
				c.giveRecord(c.guild, "Ann", 3)
				s.card, _ = c.finalAnswer(c.ask(c.member("Ann"), c.here, "/profile"))
				c.settle()
				day(s)
			})
		})
	}
}
