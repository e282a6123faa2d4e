package discord

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"strings"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

const specPath = "../../../../shared/data/discord/openapi.json"

// world is a stand-in with one channel and two members. A test in it fails on
// any violation, and on a token in the log.
type world struct {
	*standin.Server
	t       *testing.T
	ctx     context.Context
	guild   ids.Guild
	channel ids.Channel
	ann, bo ids.Member
	log     bytes.Buffer
}

func newWorld(t *testing.T, o standin.Options) *world {
	t.Helper()
	t.Parallel()
	if _, err := os.Stat(specPath); err == nil {
		o.SpecPath = specPath
	}
	w := &world{t: t, Server: must(standin.New(o))}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	w.ctx, w.guild = ctx, w.AddGuild("Club")
	w.channel = w.AddChannel(w.guild, "chess", standin.Text)
	w.ann, w.bo = w.AddUser(standin.User{Username: "ann"}), w.AddUser(standin.User{Username: "bo"})
	w.Join(w.guild, w.ann, standin.Membership{Nick: "Annie"})
	w.Join(w.guild, w.bo, standin.Membership{})
	t.Cleanup(func() {
		cancel()
		w.Close()
		for _, v := range w.Violations() {
			t.Error(v)
		}
		for _, what := range w.Deprecations() {
			t.Error("deprecated:", what)
		}
		if strings.Contains(w.log.String(), w.Token()) {
			t.Errorf("the token was logged:\n%s", &w.log)
		}
	})
	return w
}

func (w *world) options(adjust ...func(*Timing)) Options {
	o := Options{Token: w.Token(), APIURL: w.URL(), Timing: quick(), Log: slog.New(slog.NewTextHandler(&w.log, nil))}
	for _, f := range adjust {
		f(&o.Timing)
	}
	return o
}

func (w *world) client(adjust ...func(*Timing)) *Client { return must(New(w.options(adjust...))) }

func (w *world) connect(adjust ...func(*Timing)) *listener {
	l := listen(w.t, w.options(adjust...))
	next[GuildAvailable](l)
	return l
}

func (w *world) say(text string) ids.Message { return must(w.Say(w.ann, w.channel, text)).ID }

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// transcript is what Ann sees in the channel, her private messages in brackets.
func (w *world) transcript() string {
	return strings.Join(convert(w.Messages(w.ann, w.channel), func(m standin.Message) string {
		if m.OnlyFor != 0 {
			return "(" + m.Content + ")"
		}
		return m.Content
	}), " ")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func board(text string) Message {
	return Message{
		Text:   text,
		Embeds: []Embed{{Title: "Game", Image: "board.png", Footer: "1. e4", Fields: []Field{{Name: "White", Text: "Ann"}}}},
		Files:  []File{{Name: "board.png", AltText: "White king e1", Data: []byte("picture")}},
		Rows: []Row{
			{Buttons: []Button{{ID: "resign", Label: "Resign"}}},
			{Menu: &Menu{ID: "piece", Choices: []Choice{{Label: "Pawn", Value: "e2"}}}},
		},
	}
}

func parts(m standin.Message) int { return len(m.Embeds) + len(m.Files) + len(m.Controls()) }
