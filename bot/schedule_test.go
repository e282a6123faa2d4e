package bot

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (c *conversation) currentEvent() storage.Tournament {
	c.t.Helper()
	events, err := c.store.Tournaments(c.ctx, c.guild, false, 0)
	if c.check(err); len(events) != 1 {
		c.t.Fatalf("%d tournaments are on, after:\n%s", len(events), &c.out)
	}
	return events[0]
}

func TestALargeCheckInCallsEveryoneOnceAndPairsOnlyThosePresent(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const players, present = 130, 20
	inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
		c.start()
		c.openSwiss(players, `time:3+0 starts:"in 20min"`)
		planned := c.currentEvent()
		c.wait(time.Until(planned.Plan.Starts) - 14*time.Minute)
		calls := slices.DeleteFunc(c.discord.Messages(0, c.here), func(m standin.Message) bool { return !strings.Contains(m.Content, "only those who do") })
		pinged := map[ids.Member]int{}
		for _, call := range calls {
			for _, member := range call.Pinged.Members {
				pinged[member]++
			}
		}
		for i, e := range planned.Entrants {
			if pinged[e.Player.ID] != 1 {
				c.t.Fatalf("entrant %d was pinged %d times in %d calls", i, pinged[e.Player.ID], len(calls))
			}
			if i >= players-present {
				c.await(c.pressLabel(e.Player.ID, calls[0], "Check in"), nil)
			}
		}
		c.wait(time.Until(planned.Plan.Starts) + 30*time.Second)
		started := c.currentEvent()
		if len(started.Playing()) != present/2 || started.Entrants[0].Player != planned.Entrants[players-present].Player {
			c.t.Errorf("%d games began, the first seed being %v", len(started.Playing()), started.Entrants[0].Player)
		}
		if limited := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; limited > 0 {
			c.t.Errorf("%d requests were rate limited", limited)
		}
	})
}

func TestAnEventWaitsForACheckInThatDiscordWouldNotTake(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.openSwiss(2, `time:3+0 starts:"in 16min"`)
		planned := c.currentEvent().Plan.Starts
		mend := c.discord.FailNext(standin.Match{Route: standin.CreateMessage}, 1000, standin.Failure{Status: http.StatusBadGateway})
		c.wait(time.Until(planned) - time.Minute)
		mend()
		c.wait(2 * time.Minute)
		if event := c.currentEvent(); event.State != tournament.Open || event.Plan.Starts.Sub(planned) < 15*time.Minute {
			c.t.Errorf("it is %s, and starts %v late", event.State, event.Plan.Starts.Sub(planned))
		}
	})
}

func TestARoleIsPingedOnlyWhileItsOrganiserCould(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("the bot gains Mention Everyone in #chess\nReds can be mentioned")
	c.sees("pings a role", "Ann: /tournament create name:Cup time:5+0 starts:13:00 ping:@&Reds")
	c.do("Reds cannot be mentioned")
	c.sees("only those who do are paired", "wait 45m1s")
	c.wantSeen("pings a role", 0)
}

func TestPlayersAreSeededByTheirRatingsAtTheStart(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Ann: /tournament create name:Cup\nAnn Bo Cy join\nIda: /admin rating member:@Cy rating:2000\nAnn presses Start")
	if first := c.currentEvent().Entrants[0]; first.Player.Name != "Cy" || first.Rating != 2000 {
		t.Errorf("the first seed is %+v", first)
	}
}

func TestARemovedPlayerCanBeForgotten(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Ann: /tournament create name:Cup\nBo Cy join\nAnn: /tournament remove member:@Bo\nAnn: /tournament remove member:@Cy")
	c.script("Cy: /forget\nCy presses Erase my data")
	if removed := c.currentEvent().Plan.Removed; !slices.Equal(removed, []ids.Member{c.member("Bo")}) {
		t.Errorf("those removed are %v", removed)
	}
}

func TestAnOrganiserCannotUseAnAdminsPing(t *testing.T) {
	t.Parallel()
	for _, step := range []string{"Ann: /tournament start", `Ann: /tournament edit starts:"in 10min"`, "Ann: /tournament edit name:Spam"} {
		c := newChat(t, true)
		c.start()
		c.script("the bot gains Mention Everyone in #chess\nAnn: /tournament create name:Cup time:5+0 starts:13:00")
		c.do("Ida: /tournament edit ping:@&Reds")
		c.sees("so after this change I won't", "%s", step)
		c.do("wait 1s")
		c.do("wait 46m")
		if out := c.out.String(); !strings.Contains(out, "only those who do are paired") || strings.Contains(out, "pings a role") {
			t.Errorf("after %s:\n%s", step, out)
		}
	}
}

func TestAnAdminsPingOutlastsOtherEdits(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("the bot gains Mention Everyone in #chess\nAnn: /tournament create name:Cup time:5+0 starts:13:00")
	c.script("Ida: /tournament edit ping:@&Reds\nAnn: /tournament edit max_players:8")
	c.sees("pings a role", "wait 45m1s")
}

func TestAnAdminWhoClearsAPingDoesNotAdoptTheSeries(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Reds can be mentioned\nAnn: /tournament create name:Spam starts:13:00 repeat:weekly ping:@&Reds")
	c.script("Ida: /tournament edit clear:ping\nIda: /admin bar member:@Ann reason:Spam")
	if repeat := c.currentEvent().Plan.Repeat; repeat != "" {
		t.Errorf("it is still held %s", repeat)
	}
}

func TestASeriesPingsItsRoleOnlyOnceADay(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Reds can be mentioned\nAnn: /tournament create name:Cup starts:13:00 repeat:weekly ping:@&Reds")
	callOff := "Ann: /tournament cancel\nAnn presses Only this time"
	c.script(callOff)
	c.sees("It is held every week", "wait 1s")
	c.wantSeen("pings a role", 0)
	c.script("wait 25h\n" + callOff)
	c.sees("pings a role", "wait 1s")
}

func TestASeriesEndsWithTheChannelOfItsRunningEvent(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("#games is a new text channel\nin #games\nAnn: /tournament create name:Cup starts:13:00 repeat:weekly\nBo Cy join")
	c.script("wait 1h1s\nin #chess\n#games is deleted\nwait 5d")
	if event := c.currentEvent(); !event.Begun() || event.Plan.Repeat != "" {
		t.Errorf("it is %s, and repeats %q", event.State, event.Plan.Repeat)
	}
}

// The second Sunday at 01:00 in UTC is the first Saturday in New York.
func TestAChangeOfZoneSkipsNoMonth(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script(`Ann: /tournament create name:Cup starts:"8 March 01:00" repeat:monthly`)
	c.script("Ida: /admin settings zone:America/New_York\nAnn: /tournament cancel\nAnn presses Only this time\nwait 1s")
	if got, want := c.currentEvent().Plan.Starts, time.Date(2026, time.April, 5, 0, 0, 0, 0, time.UTC); !got.Equal(want) {
		t.Errorf("the next starts at %v, want %v", got, want)
	}
}

func TestAPlayerWithTheFirstRoundOffNeedNotCheckIn(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Ann: /tournament create name:Cup rounds:2 time:5+0 starts:13:00 max_players:3\nAnn Bo Cy join\nCy: /tournament bye")
	c.script("wait 45m1s\nAnn presses Check in")
	c.sees("Too few have checked in", "Ann: /tournament start")
	c.script("wait 11m\nDi presses Check in\nwait 4m")
	if event := c.currentEvent(); len(event.Playing()) != 1 || !event.Has(c.member("Cy")) || event.Has(c.member("Bo")) {
		t.Errorf("it is %s, with %+v", event.State, event.Entrants)
	}
}

// Discord sends a choice's label in place of its value once the member has touched the text.
func TestOneOfASeriesIsFoundByItsLabel(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script("Ann: /tournament create name:Cup starts:13:00 repeat:weekly\nBo Cy join\nwait 1h1s\nBo wins their game\nwait 1s")
	c.sees("Bo wins", "Di: /tournament standings tournament:Cup")
	c.sees("Nobody has joined yet", `Di: /tournament standings tournament:"Cup · open · 9 Mar 2026"`)
}
