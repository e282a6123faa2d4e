package bot

import (
	"fmt"
	"slices"
	"testing"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/standin"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func TestAdminCommandsAreCheckedWhereAServerShowsThemToAll(t *testing.T) {
	c := startedChat(t)
	c.discord.ShowAllCommands(c.guild)
	given := map[string]string{
		"daily": "time:7pm", "settings": "time:1d", "channels": "allow:#chess", "roles": "role:@&Reds min_rating:1",
		"result": "winner:white reason:x", "void": "reason:x", "time": "member:@Ann amount:1h reason:x",
		"bar": "member:@Bo reason:x", "unbar": "member:@Bo reason:x", "export": "reason:x",
		"rating": "member:@Bo rating:400", "reports": "", "leaderboard": "pool:live",
	}
	before := c.gameIn(c.here).Version
	commands := c.discord.Commands(c.guild)
	for _, sub := range commands[slices.IndexFunc(commands, func(c standin.Command) bool { return c.Name == "admin" })].Options {
		c.do("Ann: /admin %s %s", sub.Name, given[sub.Name])
	}
	c.do("Ann is typing: /admin void game:")
	const forAdmins = 6
	c.wantSeen("That needs the Manage Server permission", forAdmins)
	c.wantSeen("That is for the server's arbiters and admins", len(given)-forAdmins)
	c.wantSeen("0 suggestions", 1)
	if c.gameIn(c.here).Version != before {
		t.Error("the game changed")
	}

	c.do("Ida: /admin settings arbiters:@&Blues")
	c.do("Cy is given the role Blues")
	c.out.Reset()
	for _, sub := range [...]string{"daily", "settings", "channels", "roles", "leaderboard", "export", "time"} {
		c.do("Cy: /admin %s %s", sub, given[sub])
	}
	c.wantSeen("That needs the Manage Server permission", forAdmins)
	c.wantSeen("Members can read this with /rulings", 1)

	c.discord.Join(c.guild, c.member("Ann"), standin.Membership{Permissions: standin.ManageServer})
	c.do("the bot may manage roles")
	c.do("Ann: /admin roles %s", given["roles"])
	c.wantSeen("also needs the Manage Roles permission", 1)
}

func TestATournamentCannotBeReachedFromAnotherServer(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	c.do("Ida: /tournament create name:Secret")
	c.do("Ida Cy join")
	events, err := c.store.Tournaments(c.ctx, c.guild, false, 0)
	c.check(err)
	c.do("in #elsewhere")
	c.do("Ida: /help")
	c.out.Reset()
	verbs := []chat.Verb{"join", "leave", "leave!", "start", "calloff!", "standings", "eventpgn", "eventcsv"}
	for _, verb := range verbs {
		c.do("Ida forges %s", chat.Control{Verb: verb, Game: game.ID(events[0].ID)}.ID())
	}
	c.do("Ida: /tournament start tournament:%d", events[0].ID)
	c.do("Ida is typing: /tournament start tournament:")
	c.wantSeen("I can't find that tournament", len(verbs)+1)
	c.wantSeen("Secret", 0)

	c.do("in #chess")
	c.do("Cy forges %s", chat.Control{Verb: "calloff!", Game: game.ID(events[0].ID)}.ID())
	c.wantSeen("Only the tournament's organiser", 1)
}

func TestTheLeaderboardIsPaged(t *testing.T) {
	c := startedChat(t)
	var change storage.Change
	for i := range 20 {
		m := storage.Member{Guild: c.guild, ID: ids.Member(i + 1), Name: fmt.Sprint("Player ", i), Live: storage.Standing{Wins: 1}}
		m.Live.Rating.Value, m.Live.Rating.Deviation = float64(1000+i), 50
		change.Members = append(change.Members, m)
	}
	c.check(c.store.Commit(c.ctx, change))
	c.do("Ann: /leaderboard pool:live")
	c.do("Ann presses Next")
	c.wantSeen("` 1` **1019** Player 19", 1)
	c.wantSeen("`20` **1000** Player 0", 1)
}

func TestHelloIsSaidOnceWhereTheBotMay(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.discord.RemoveBot(c.guild)
	c.start()
	for _, line := range []string{
		"the bot loses Send Messages in #chess", "the bot is added again", "the bot restarts", "the bot is removed", "the bot is added again",
	} {
		c.do("%s", line)
	}
	c.wantSeen("#lounge\n    | ♟️ Hello!", 1)
	c.wantSeen("#elsewhere\n    | ♟️ Hello!", 1)
	c.wantSeen("Hello!", 2)
}
