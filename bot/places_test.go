package bot

import (
	"net/http"
	"slices"
	"testing"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/storage"
)

func (c *conversation) membersLookedUp() int {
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

// Until the roles are known, a mention of the bot's own would pass for chat, and its move be lost.
func TestHistoryWithARoleWaitsForTheRoles(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.do("Ann and Bo start a game")
	c.do("Ann mentions the bot's role with: e4")
	shard := c.shards()[0]
	shard.Layouts.Note(discord.GuildRemoved{Guild: c.guild})
	if _, _, err := shard.History(c.ctx, c.guild, c.here, 0); err == nil || chat.IsUndeliverable(err) {
		t.Errorf("got %v, want an error that is tried again", err)
	}
	c.do("the server is unavailable")
	c.do("the server is available")
	page, _, err := shard.History(c.ctx, c.guild, c.here, 0)
	if c.check(err); !slices.ContainsFunc(page, func(m host.Message) bool { return m.Explicit && m.Text == "e4" }) {
		t.Errorf("no move in %v", page)
	}
}

// A role for muted members is enough to have every entrant looked up.
func TestLookUpsCostNoEntrantTheirGame(t *testing.T) {
	t.Parallel()
	const players = 32
	inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
		c.start()
		c.do("#chess denies Reds Send Messages and Send Messages in Threads")
		c.playSwiss(c.openSwiss(players, "rounds:1 time:20s/move"), players/2)
		if n := c.membersLookedUp(); n != players {
			c.t.Errorf("%d look-ups for %d entrants", n, players)
		}
	})
}
