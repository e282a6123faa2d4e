package bot

import (
	"net/http"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/storage"
)

func (c *chat) membersLookedUp() int {
	return len(c.discord.Requests(standin.Match{Route: standin.GetMember}))
}

func TestRolesAreFetchedOnlyWhereTheyMatter(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.do("Ann and Bo start a game")
	if n := c.membersLookedUp(); n != 0 {
		t.Errorf("%d look-ups in a channel that is open to all", n)
	}
	c.do("in #lounge")
	c.do("#lounge denies Reds Send Messages in Threads")
	c.do("Cy and Di start a game")
	if n := c.membersLookedUp(); n != 1 {
		t.Errorf("%d look-ups, want one for the challenger", n)
	}
}

func TestAChallengeOutlastsAFailedLookUp(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.do("#chess denies Ann Send Messages in Threads")
	c.do("Ann: /challenge")
	c.discord.SetChaos(standin.Chaos{Failures: []standin.RandomFailure{
		{Match: standin.Match{Route: standin.GetMember}, Rate: 1, Failure: standin.Failure{Status: http.StatusBadGateway}},
	}})
	c.do("Bo presses Accept")
	games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
	if c.check(err); len(games) != 0 {
		t.Fatalf("a game began unchecked:\n%s", &c.out)
	}
	c.do("Discord recovers")
	c.do("Bo presses Accept")
	if home := c.onlyGameOf("Ann").Home; home.Channel != c.channels["#chess"] {
		t.Errorf("the game is in %s", c.placeName(home.Channel))
	}
}
