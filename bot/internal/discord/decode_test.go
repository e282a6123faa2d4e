package discord

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"pawnpost/storage/ids"
)

func TestDecodeEvent(t *testing.T) {
	const head = `{"id":"1","channel_id":"2","author":{"id":"3","username":"ann"}`
	ann := User{ID: 3, Name: "ann"}
	for _, c := range []struct {
		name, event, raw string
		want             Event
	}{
		{"nickname", "MESSAGE_CREATE", head + `,"guild_id":"4","member":{"nick":"A"},"content":"e4"}`,
			Posted{ID: 1, Channel: 2, Guild: 4, Author: User{ID: 3, Name: "A"}, Text: "e4"}},
		{"reply to unknown components", "MESSAGE_CREATE",
			head + `,"type":19,"message_reference":{"message_id":"9"},"referenced_message":{"components":[{"type":17}]}}`,
			Posted{ID: 1, Channel: 2, Author: ann, ReplyTo: 9}},
		{"forward", "MESSAGE_CREATE", head + `,"message_reference":{"type":1,"message_id":"9"}}`, Posted{ID: 1, Channel: 2, Author: ann}},
		{"webhook", "MESSAGE_CREATE", head + `,"webhook_id":"3"}`, Posted{ID: 1, Channel: 2, Author: User{ID: 3, Name: "ann", Bot: true}}},
		{"edited, with controls", "MESSAGE_CREATE",
			head + `,"edited_timestamp":"2026-01-01T00:00:00Z","components":[{"components":[{"custom_id":"a"},{"url":"x"}]}]}`,
			Posted{ID: 1, Channel: 2, Author: ann, Edited: true, Controls: []CustomID{"a"}}},
		{"one odd field", "MESSAGE_CREATE", head + `,"components":7,"content":"e4"}`, Posted{ID: 1, Channel: 2, Author: ann, Text: "e4"}},
		{"thread renamed to a move", "MESSAGE_CREATE", head + `,"type":4,"content":"e4"}`, nil},
		{"no author", "MESSAGE_CREATE", `{"id":"1","channel_id":"2","author":null}`, nil},
		{"edit", "MESSAGE_UPDATE", head + `}`, nil},
		{"guild", "GUILD_CREATE", `{"id":"4","system_channel_id":"3","channels":[null,{"id":"2","last_message_id":null},{"id":"7","type":2},{"id":"3"}],"threads":[{"id":"5","parent_id":"2","last_message_id":"6","thread_metadata":{"locked":true}}]}`,
			GuildAvailable{4, map[ids.Channel]ids.Message{2: 0, 3: 0, 5: 6, 7: 0}, map[ids.Channel]ids.Channel{5: 2}, []ids.Channel{5}, []ids.Channel{3, 2}, Layout{}}},
		{"a forum has no history to read", "GUILD_CREATE", `{"id":"4","channels":[{"id":"2","type":15}],"threads":[{"id":"5","parent_id":"2"}]}`,
			GuildAvailable{4, map[ids.Channel]ids.Message{2: 0, 5: 0}, map[ids.Channel]ids.Channel{}, nil, nil, Layout{}}},
		{"thread locked", "THREAD_UPDATE", `{"id":"5","guild_id":"4","thread_metadata":{"locked":true}}`, ThreadChanged{4, 5, true}},
		{"guild down at start", "GUILD_CREATE", `{"id":"4","unavailable":true}`, GuildUnavailable{4}},
		{"outage", "GUILD_DELETE", `{"id":"4","unavailable":true}`, GuildUnavailable{4}},
		{"removal", "GUILD_DELETE", `{"id":"4"}`, GuildRemoved{4}},
		{"no guild", "GUILD_DELETE", `null`, nil},
		{"thread deleted", "THREAD_DELETE", `{"id":"5","guild_id":"4"}`, ChannelDeleted{4, 5}},
	} {
		got, ok := decodeEvent(c.event, []byte(c.raw))
		if !ok {
			got = nil
		}
		if diff := cmp.Diff(c.want, got, cmpopts.IgnoreUnexported(GuildAvailable{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestOptionsOfAnyShape(t *testing.T) {
	i, ok := must(New(Options{Token: "token"})).decodeInteraction([]byte(`{"id":"1","type":4,"token":"t","user":{"id":"3","username":"ann","global_name":"Ann"},
		"channel":{"id":"2","type":0,"parent_id":"8"},
		"data":{"name":"conditional","resolved":{"users":{"7":{"id":"7","username":"bo"}},"members":{"7":{"nick":"Bo"}}},
		"options":[{"name":"add","type":1,"options":[null,
			{"name":"typing","type":4,"value":"12","focused":true}, {"name":"half","type":4,"value":"-"},
			{"name":"count","type":4,"value":7}, {"name":"rated","type":5,"value":false}, {"name":"odd","type":3,"value":{}},
			{"name":"who","type":6,"value":"7"}, {"name":"unresolved","type":6,"value":"9"}]}]}}`))
	if !ok || i.Command != "conditional add" || i.Focused != "typing" || i.User.Name != "Ann" || i.Channel != 2 || i.Parent != 0 {
		t.Fatalf("got %+v, %v", i, ok)
	}
	type reading struct {
		Text        string
		Int         int
		IsInt, Bool bool
		Member      User
	}
	for name, want := range map[string]reading{
		"typing":     {Text: "12", Int: 12, IsInt: true},
		"half":       {Text: "-"},
		"count":      {Text: "7", Int: 7, IsInt: true},
		"rated":      {Bool: true},
		"odd":        {},
		"absent":     {},
		"who":        {Text: "7", Int: 7, IsInt: true, Member: User{ID: 7, Name: "Bo"}},
		"unresolved": {Text: "9", Int: 9, IsInt: true, Member: User{ID: 9}},
	} {
		got := reading{Text: i.Text(name)}
		got.Int, got.IsInt = i.Int(name)
		_, got.Bool = i.Bool(name)
		got.Member, _ = i.Member(name)
		if got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestPermissions(t *testing.T) {
	want := SendInThreads | AttachFiles | ViewChannel
	if got := ViewChannel.Missing(want); !slices.Equal(got, []string{"Send Messages in Threads", "Attach Files"}) {
		t.Errorf("missing: %q", got)
	}
	if ViewChannel.Has(want) || !administrator.Has(want) || administrator.Missing(want) != nil {
		t.Error("only an administrator has what was not granted")
	}
}
