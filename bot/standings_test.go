package bot

import (
	"bytes"
	"strings"
	"testing"

	"pawnpost/bot/internal/feature/rounds"
	"pawnpost/bot/standin"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

func startedEvent(t *testing.T, options, players string) *conversation {
	c := newChat(t, true)
	for _, name := range []string{"Ada", "Ben"} {
		c.members[name] = c.discord.AddUser(standin.User{Username: strings.ToLower(name), GlobalName: name})
		c.discord.Join(c.guild, c.members[name], standin.Membership{})
	}
	c.start()
	c.do("in #chess")
	c.do("Ida: /tournament create name:Cup rated:False %s", options)
	c.do("%s join", players)
	c.do("Ida presses Start")
	return c
}

func (c *conversation) endedEvent() storage.Tournament {
	events, err := c.store.Tournaments(c.ctx, c.guild, true, 0)
	if c.check(err); len(events) != 1 {
		c.t.Fatalf("%d events are over, after:\n%s", len(events), &c.out)
	}
	return events[0]
}

func (c *conversation) showStandings() {
	c.out.Reset()
	c.do("Ida: /tournament standings tournament:%d", c.endedEvent().ID)
}

// closeAsTheReleaseDid leaves the event as the first release stored it.
func (c *conversation) closeAsTheReleaseDid() {
	event := c.endedEvent()
	event.ClosedWith = tournament.ForfeitsAsGames
	c.check(c.store.Commit(c.ctx, storage.Change{Tournaments: []storage.Tournament{event}}))
}

func TestASwissNoShowCountsAsAGameAgainstOneself(t *testing.T) {
	skipIfShort(t)
	c := startedEvent(t, "format:swiss rounds:3 time:10s/move break:10s", "Ada Ben Cy Di Ed Flo")
	if g := c.onlyGameOf("Di"); g.Players[0].Name == "Ada" {
		c.do("in Ada's game")
		c.do("Ada: e4")
		c.do("in #chess")
	}
	c.do("Ben wins their game")
	c.do("Cy wins their game")
	c.do("wait 11s")
	for range 2 {
		c.do("wait 11s")
		c.do("the rest of the round is played")
	}
	c.showStandings()
	c.wantSeen("Di: **1** · Buchholz 4 ", 1)

	c.out.Reset()
	c.do("Ada: /history")
	c.do("Ada: /profile")
	c.wantSeen("Won by forfeit", 1)
	c.wantSeen("3 won, 0 drawn, 0 lost", 1)

	c.closeAsTheReleaseDid()
	c.showStandings()
	c.wantSeen("Di: **1** · Buchholz 6 ", 1)
}

func TestAnEarlyWithdrawalLeavesARoundRobinsWinner(t *testing.T) {
	skipIfShort(t)
	c := startedEvent(t, "format:round-robin", "Ada Ben Cy Di Ed Flo")
	c.do("Flo wins their game")
	c.do("the rest of the round is played")
	c.do("Flo: /tournament leave")
	c.do("Flo presses Withdraw")
	for {
		games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
		if c.check(err); len(games) == 0 {
			break
		}
		a, b := games[0].Players[0].Name, games[0].Players[1].Name
		if pair := min(a, b) + max(a, b); pair == "AdaBen" || pair == "BenCy" {
			c.do("%s draws their game", a)
		} else {
			c.do("%s wins their game", min(a, b))
		}
	}
	c.showStandings()
	for _, want := range []string{"Ada wins, with a score of 3½", "Ben: **3**", "Cy: **2½**", "Flo left before playing half"} {
		c.wantSeen(want, 1)
	}
	c.wantSeen("Flo: **", 0)

	c.closeAsTheReleaseDid()
	c.showStandings()
	c.wantSeen("Ben wins, with a score of 4", 1)
	c.wantSeen("Flo: **1**", 1)
}

func TestARoundRobinThatEveryoneLeftEarlyHasNoTable(t *testing.T) {
	event := storage.Tournament{Tournament: tournament.Tournament{
		State: tournament.Finished, ClosedWith: tournament.FIDE2024, Round: 1, Settings: tournament.Settings{Format: tournament.RoundRobin},
		Entrants: []tournament.Entrant{{Withdrawn: true}, {Withdrawn: true}},
	}}
	c := startedChat(t)
	if m, err := rounds.Standings(c.shards()[0].VoiceIn(c.guild), event); err != nil || !strings.Contains(m.Text, "nobody wins") {
		t.Errorf("got %q, %v", m.Text, err)
	}
}

func TestACancelledEventHasNoGameBeingPlayed(t *testing.T) {
	c := startedEvent(t, "", "Ada Ben")
	c.do("Ida: /tournament cancel")
	c.do("Ida forges calloff!:%d:0:", c.onlyGameOf("Ada").Round.Tournament)
	c.do("Ada wins their game")
	c.showStandings()
	c.wantSeen("being played", 0)
	if cells := c.endedEvent().Crosstable().Rows[0].Cells; cells[1] != "x" {
		t.Errorf("the first row is %q", cells)
	}
}

func TestACrosstableDrawsTheUsernameForANameThatItCannot(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	c.do("Ida: /tournament create name:\"🏆 Spring 杯\"")
	for member, name := range map[string]string{"Cy": "王小明", "Di": "Diana 🦄", "Ed": "Эдуард"} {
		c.do("%s is now called %s", member, name)
	}
	c.do("Cy Di Ed join")
	c.do("Ida presses Start")
	events, err := c.store.Tournaments(c.ctx, c.guild, false, 0)
	c.check(err)
	event := events[0]
	picture := func(title string, names ...string) []byte {
		shown := event
		shown.Settings.Name, shown.Entrants = title, append([]tournament.Entrant{}, event.Entrants...)
		for seat, name := range names {
			shown.Entrants[seat].Player.Name = name
		}
		m, err := rounds.Standings(c.shards()[0].VoiceIn(c.guild), shown)
		c.check(err)
		return m.Files[0].Data
	}
	if !bytes.Equal(picture(event.Settings.Name), picture("Spring", "cy", "di", "Эдуард")) {
		t.Error("the picture does not have the usernames")
	}
	if forgotten := event.Forget(c.member("Cy"), worldStart).Entrants[0]; forgotten.Username != "" {
		t.Errorf("a forgotten player is still %q", forgotten.Username)
	}
	event.Entrants[0].Username, event.Entrants[1].Username = "", ""
	if !bytes.Equal(picture(event.Settings.Name), picture("Spring", "Player 1", "Diana", "Эдуард")) {
		t.Error("the picture does not have what is legible of names without a username")
	}
}

func TestLeavingARoundRobinEarlyIsExplainedToBothPlayers(t *testing.T) {
	c := startedEvent(t, "", "Ada Ben")
	c.do("Ben: /tournament leave")
	c.wantSeen("stay only if you have played half", 1)
	c.do("Ben presses Withdraw")
	c.showStandings()
	c.wantSeen("Ada wins, as everyone else withdrew.", 1)
}
