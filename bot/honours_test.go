package bot

import (
	"strings"
	"sync/atomic"
	"testing"

	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/storage"
)

// Each restart comes after Discord has forgotten the nonce of whatever was sent before it.
func TestCrashAtEveryCommitOfADigestAndALeaderboard(t *testing.T) {
	skipIfShort(t)
	for title, step := range map[string]string{"The week": "wait 7d", "Leaderboard": "Ida: /admin leaderboard pool:live"} {
		t.Run(title, func(t *testing.T) {
			c := startedChat(t)
			c.script(`
			in #chess
			Ida: /admin settings digest:#chess
			Cy beats Di
			the bot stops`)
			var changes atomic.Int32
			c.wrapStore = func(s storage.Store) storage.Store { return dyingStore{s, &changes} }
			c.start()
			crashes := 0
			changes.Store(0)
			for c.do("%s", step); changes.Load() > 1; crashes++ {
				c.stop()
				c.do("wait 2m")
				changes.Store(0)
				c.start()
				c.do("wait 1s")
			}
			if posts := c.titled(title); len(posts) != 1 || crashes == 0 {
				t.Errorf("%d posts are titled %q, after %d crashes", len(posts), title, crashes)
			}
		})
	}
}

func TestTournamentsOfTheReleaseEarnTheirTrophies(t *testing.T) {
	c := startedChat(t)
	c.script(`
		in #chess
		Cy: /tournament create name:Cup time:1d
		Cy Di join
		Cy presses Start
		Di wins their game`)
	// The release kept no trophies, and no tenure.
	s, err := c.store.Server(c.ctx, c.guild)
	c.check(err)
	s.Tenure = storage.Tenure{}
	change := storage.Change{Servers: []storage.Server{s}}
	for _, kind := range [...]storage.RecordKind{"trophies", "trophies_recent"} {
		records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: kind})
		c.check(err)
		change.DropRecords = append(change.DropRecords, records...)
	}
	c.check(c.store.Commit(c.ctx, change))
	c.do("the bot restarts")
	for name, want := range map[string]string{"Di": "🥇 **Cup** · Round robin of 2", "Cy": ""} {
		cabinet, err := trophies.CabinetOf(c.ctx, c.store, c.guild, c.member(name))
		c.check(err)
		var got []string
		fields, _ := cabinet.Summary(c.shards()[0].VoiceIn(c.guild))
		for _, field := range fields {
			got = append(got, field.Text)
		}
		if strings.Join(got, "") != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}

func TestADigestReadsOnlyTheLatestGames(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	c.do("Ida: /admin settings digest:#chess")
	c.seedMisratedGames(5100)
	c.do("wait 7d")
	if posts := c.titled("The week"); len(posts) != 1 || !strings.HasPrefix(posts[0].Embeds[0].Description, "At least 5000 games") {
		t.Errorf("the digests are %+v", posts)
	}
}
