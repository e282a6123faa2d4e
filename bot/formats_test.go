package bot

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pawnpost/bot/internal/feature/rounds"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// knockoutAfter returns a knockout in which so many games are over. Every fifth was drawn, and Black won every third.
func (c *conversation) knockoutAfter(games int, entrants ...tournament.Entrant) storage.Tournament {
	t, err := tournament.New(1, tournament.Settings{Name: "Winter Cup", Format: tournament.Knockout, Control: game.TimeControl{PerMove: game.Day}}, worldStart)
	c.check(err)
	t.Entrants = entrants
	t, _, err = t.Start(worldStart)
	for i := 1; i <= games && err == nil && !t.Over(); i++ {
		result := tournament.WhiteWins
		if i%5 == 0 {
			result = tournament.Draw
		} else if i%3 == 0 {
			result = tournament.BlackWins
		}
		t, _, err = t.Record(t.Playing()[0].ID, result, worldStart)
	}
	c.check(err)
	return storage.Tournament{Tournament: t, Guild: c.guild}
}

func (c *conversation) numberedEntrants(count int) (all []tournament.Entrant) {
	for i := range count {
		all = append(all, tournament.Entrant{Player: game.Player{ID: game.PlayerID(1000 + i), Name: fmt.Sprint("Player ", i+1)}})
	}
	return all
}

func TestALargeBracketOpensAtTheReadersSection(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	c.do("in #chess")
	entrants := c.numberedEntrants(128)
	entrants[1].Player = game.Player{ID: c.member("Bo"), Name: "Bo"}
	c.check(c.store.Commit(c.ctx, storage.Change{Tournaments: []storage.Tournament{c.knockoutAfter(70, entrants...)}}))
	c.do("Bo: /tournament standings")
	c.wantSeen("Section 5 of 8: Round of 128 to Round of 16", 1)
	for range 4 {
		c.out.Reset()
		c.do("Bo presses Next")
	}
	for _, want := range []string{"Round of 16 to Final", "Nobody has come this far", "👈"} {
		c.wantSeen(want, 1)
	}
}

func TestABracketDrawsTheUsernameForANameThatItCannot(t *testing.T) {
	c := startedChat(t)
	picture := func(name string) (data []byte, altText string) {
		entrants := c.numberedEntrants(6)
		entrants[2].Player.Name, entrants[2].Username = name, "cy"
		m, err := rounds.Standings(c.shards()[0].VoiceIn(c.guild), c.knockoutAfter(2, entrants...))
		c.check(err)
		return m.Files[0].Data, m.Files[0].AltText
	}
	got, altText := picture("王小明")
	if want, _ := picture("cy"); !bytes.Equal(got, want) || !strings.Contains(altText, "王小明") {
		t.Errorf("the picture lacks the username, or its alt text the name: %s", altText)
	}
}

// The stand-in refuses a message that is too long.
func TestATeamMatchOfLongNamesFitsItsMessages(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	c.do("in #chess")
	c.do("Ida: /tournament create name:%s team:@&Reds opponent:@&Blues rated:False max_players:256 min_rating:1", strings.Repeat("_", 80))
	events, err := c.store.Tournaments(c.ctx, c.guild, false, 0)
	c.check(err)
	match := events[0]
	for i, e := range c.numberedEntrants(100) {
		e.Player.Name, e.Team = strings.Repeat("_", 32), match.Settings.Teams[min(i/10, 1)].ID
		match.Entrants = append(match.Entrants, e)
	}
	c.check(c.store.Commit(c.ctx, storage.Change{Tournaments: []storage.Tournament{match}}))
	c.do("Ida presses Start")
	c.wantSeen("90 players", 1)
	c.wantSeen("and 30 more are reserves", 2)
}
