package bot

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/released"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The record explains its own form.
func TestReleasedControls(t *testing.T) {
	skipIfShort(t)
	record := "\n" + strings.Join(released.Lines(t, "controls"), "\n")
	for _, scene := range strings.Split(record, "\n== ")[1:] {
		lines := strings.Split(scene, "\n")
		t.Run(lines[0], func(t *testing.T) {
			t.Parallel()
			c := newChat(t, true)
			c.start()
			var latest string
			for _, line := range lines[1:] {
				if words, wanted := strings.CutPrefix(line, "    "); !wanted {
					latest = line
					c.wait(2 * time.Second) // Nobody is to be told to slow down.
					c.out.Reset()
					c.do("%s", line)
				} else if !strings.Contains(c.out.String(), words) {
					t.Fatalf("the release is broken: %q no longer brings %q, but:\n%s", latest, words, &c.out)
				}
			}
		})
	}
}

// The steps that send a custom ID as it stands on an old message.
func init() {
	step(who+` uses (\S+)(?: with (\S+))?`, func(c *conversation, args []string) {
		member, id := c.member(args[0]), c.withStoredIDs(args[1])
		c.await(c.discord.Forge(member, c.carrierOf(member, id), id, strings.Fields(c.withStoredIDs(args[2]))...))
	})
	step(who+` fills in (\S+) with (.+)`, func(c *conversation, args []string) {
		c.await(c.discord.ForgeSubmit(c.member(args[0]), c.here, c.withStoredIDs(args[1]), map[string]string{"text": args[2]}))
	})
}

// carrierOf returns the newest message with a control or, since a later release need not
// show it any more, the newest one here.
func (c *conversation) carrierOf(member ids.Member, id string) ids.Message {
	carries := func(m standin.Message) bool {
		return slices.ContainsFunc(m.Controls(), func(control standin.Component) bool { return control.CustomID == id })
	}
	shown := slices.ContainsFunc(c.discord.Messages(member, c.here), carries)
	return c.newest(member, 0, func(m standin.Message) bool { return m.Channel == c.here && (!shown || carries(m)) }).ID
}

var storedID = regexp.MustCompile(`\{(game|finished|challenge|tournament|ruling)\}`)

// withStoredIDs fills in the ID of the server's newest record of each kind that is named.
func (c *conversation) withStoredIDs(text string) string {
	return c.expand(storedID.ReplaceAllStringFunc(text, func(kind string) string {
		switch kind {
		case "{challenge}":
			all, err := c.store.Challenges(c.ctx, c.guild, 0)
			c.check(err)
			return ids.Format(all[len(all)-1].ID)
		case "{tournament}":
			all, err := c.store.Tournaments(c.ctx, c.guild, false, 1)
			c.check(err)
			return ids.Format(all[0].ID)
		case "{ruling}":
			// An Older button names the last of a page of five.
			all, err := c.store.Rulings(c.ctx, c.guild, 0, 5)
			c.check(err)
			return ids.Format(all[len(all)-1].ID)
		default:
			all, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Finished: kind == "{finished}", Limit: 1})
			c.check(err)
			return ids.Format(all[0].ID)
		}
	}))
}
