package bot

import (
	"context"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/postgres/pgtest"
)

// The recipes in docs/developers/features.md quote this feature. /note has the bot say something back in an hour.

const notesWording = `
"command.note" = "Have me remind you of something in an hour"
"command.note.text" = "What to remind you of"
"notes.saved" = "OK, I'll remind you {{.When}}."
"notes.due" = "{{.Member}}, you asked me to remind you: {{.Text}}"
`

const (
	noteRecord storage.RecordKind = "note"
	noteDue    game.NoticeKind    = "note_due"
)

type note struct {
	Channel ids.Channel
	Text    string
}

type notes struct{ *chat.Shard }

func newNotes(shard *chat.Shard) chat.Feature {
	f := notes{shard}
	return chat.Feature{
		Catalogue: fstest.MapFS{"en.toml": {Data: []byte(notesWording)}},
		Commands: []chat.Command{
			{Name: "note", Run: f.add, Options: []chat.Option{chat.TextOption("text", 200).Required()}},
		},
		Feature: host.Feature{
			Records: map[storage.RecordKind]host.RecordKind{noteRecord: {Tick: f.tick}},
			Notices: host.Notices{noteDue: {Send: f.remind, After: f.drop}},
		},
	}
}

func (f notes) add(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	due := c.ID.Time().Add(time.Hour)
	err := f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		return host.Record[note]{
			Record: storage.Record{
				Kind: noteRecord, Guild: c.Guild, Key: storage.RecordKey(ids.Format(c.ID)),
				Members: []ids.Member{c.User.ID}, Due: due,
			},
			Value: note{c.Channel, c.Text("text")},
		}.Save(tx)
	})
	return chat.Reply(c.Say("notes.saved", "When", chat.Countdown(due)), err)
}

func (f notes) tick(ctx context.Context, due storage.Due) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		r, err := host.Decode[note](f.Store.Record(ctx, due.Guild, noteRecord, due.RecordKey))
		if err != nil || r.Due.IsZero() {
			return err
		}
		n := host.NoticeOf(noteDue, host.ChannelQueue(r.Value.Channel))
		n.Guild, n.Member, n.Record = r.Guild, r.Members[0], r.Key
		tx.Send(n)
		r.Due = time.Time{}
		return r.Save(tx)
	})
}

func (f notes) remind(ctx context.Context, n storage.Notice, _ storage.Game) (ids.Message, error) {
	r, err := host.Decode[note](f.Store.Record(ctx, n.Guild, noteRecord, n.Record))
	if err != nil || r.Version == 0 {
		return 0, err
	}
	v := f.VoiceIn(n.Guild)
	m := v.Say("notes.due", "Member", v.MentionMember(n.Member), "Text", chat.Escape(r.Value.Text))
	m.Ping = r.Members
	return f.Send(ctx, n, host.ChannelOf(n), m)
}

func (f notes) drop(ctx context.Context, tx *host.Tx, n storage.Notice, _ storage.Game, _ host.Sent) error {
	r, err := f.Store.Record(ctx, n.Guild, noteRecord, n.Record)
	if r.Version != 0 {
		tx.DropRecords = append(tx.DropRecords, r)
	}
	return err
}

func TestAFeatureNeedsOnlyItsOwnCodeAndALineInTheList(t *testing.T) {
	for _, store := range []string{"file", "postgres"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			var database string
			if store == "postgres" {
				database = pgtest.Start(t).NewDatabase()
			}
			c := newChat(t, true)
			c.postgres = database
			c.adjust = func(p *chat.Process) { p.Features = append(p.Features, newNotes) }
			c.start()
			stored := func(want int) {
				t.Helper()
				records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: noteRecord})
				if c.check(err); len(records) != want {
					t.Fatalf("%d notes are stored, want %d", len(records), want)
				}
			}
			c.sees("I'll remind you <in 1h>", "Ann: /note text:castle")
			c.do("Bo: /note text:secret")
			stored(2)
			c.do("Bo: /forget")
			c.do("Bo presses Erase my data")
			stored(1)
			c.do("the bot restarts")
			c.sees("@Ann, you asked me to remind you: castle", "wait 1h1s")
			c.wantSeen("remind you", 1)
			stored(0)
		})
	}
}

// chatWith starts a conversation with one more feature.
func chatWith(t *testing.T, extra chat.Maker) *conversation {
	t.Parallel()
	c := newChat(t, true)
	c.adjust = func(p *chat.Process) { p.Features = append(p.Features, extra) }
	c.start()
	return c
}

func TestANoticeForAMemberWaitsOutItsServersOutage(t *testing.T) {
	c := chatWith(t, newNotes)
	c.do("Ann: /note text:castle")
	c.do("the bot loses View Channel in #chess")
	c.do("the server is unavailable")
	c.do("wait 1h1s")
	c.do("the bot regains its permissions in #chess")
	c.do("the server is available")
	c.do("wait 5m")
	c.wantSeen("remind you: castle", 1)
}

func TestADueTimeNeedsATick(t *testing.T) {
	c := chatWith(t, func(shard *chat.Shard) chat.Feature {
		f := newNotes(shard)
		f.Records[noteRecord] = host.RecordKind{}
		return f
	})
	c.sees("Something went wrong", "Ann: /note text:castle")
	c.do("the log says has no Tick")
}

func TestAGameThatAHookEndsIsRatedToo(t *testing.T) {
	c := chatWith(t, func(shard *chat.Shard) chat.Feature {
		// Whoever loses one game resigns the rest.
		return chat.Feature{Feature: host.Feature{GameEnded: func(ctx context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
			loser := g.Players[g.EndedBy].ID
			others, err := shard.InProgress(ctx, g.Guild, loser)
			for _, other := range others {
				if len(tx.Games) == 1 && other.ID != g.ID {
					next, notices, _ := other.Resign(loser, shard.Now(g.Guild))
					tx.Advance(other, next, notices)
				}
			}
			return err
		}}}
	})
	for _, opponent := range []string{"Bo", "Cy"} {
		c.do("in #chess")
		c.do("Ann and %s start a game", opponent)
		c.do("Ann and %s play: e4 e5", opponent)
	}
	c.do("Ann: /resign")
	c.do("Ann presses Resign")
	c.wantSeen("📈", 2)
}

func TestTheRecipesQuoteTheFeatureAsItIs(t *testing.T) {
	page, pageErr := os.ReadFile("../docs/developers/features.md")
	code, codeErr := os.ReadFile("recipes_test.go")
	quotes := regexp.MustCompile("(?s)```(?:go|toml)\r?\n(.*?)```").FindAllSubmatch(page, -1)
	if err := errors.Join(pageErr, codeErr); err != nil || len(quotes) == 0 {
		t.Fatalf("found %d quotes: %v", len(quotes), err)
	}
	words := func(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }
	for _, quote := range quotes {
		if !strings.Contains(words(code), words(quote[1])) {
			t.Errorf("the feature does not have:\n%s", quote[1])
		}
	}
}

func TestABadRegistrationStopsTheStart(t *testing.T) {
	adding := func(f chat.Feature) func(*chat.Process) {
		return func(p *chat.Process) { p.Features = append(p.Features, func(*chat.Shard) chat.Feature { return f }) }
	}
	for want, adjust := range map[string]func(*chat.Process){
		"move is registered twice":        adding(chat.Feature{Commands: []chat.Command{{Name: "move"}}}),
		"admin bar is registered twice":   adding(chat.Feature{Commands: []chat.Command{{Name: "bar", Under: "admin"}}}),
		"resign is registered twice":      adding(chat.Feature{Controls: chat.Controls{chat.AskResign: nil}}),
		"digest is registered twice":      adding(chat.Feature{Feature: host.Feature{Notices: host.Notices{storage.Digest: {}}}}),
		`the description "command.blank"`: adding(chat.Feature{Commands: []chat.Command{{Name: "blank"}}}),
		`"idle" has no handler`:           adding(chat.Feature{Commands: []chat.Command{{Name: "idle"}}}),
		`has the command "absent"`:        adding(chat.Feature{Commands: []chat.Command{{Name: "sub", Under: "absent"}}}),
		"no feature handles notices":      func(p *chat.Process) { p.Features = p.Features[1:] },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, true)
			w.adjust = adjust
			w.build()
			defer w.store.Close()
			err := w.bot.Run(w.ctx)
			if w.bot = nil; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the bot ran with %v", err)
			}
		})
	}
}
