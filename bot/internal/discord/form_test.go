package discord

import (
	"errors"
	"slices"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

var adminCommand = Command{Name: "admin", Description: "Admin", Needs: ManageServer, Options: []Option{
	{Name: "channel", Description: "Where", Kind: ChannelOption},
	{Name: "role", Description: "Whom", Kind: RoleOption},
	{Name: "file", Description: "What", Kind: FileOption},
}}

func TestFormComesBackAsAComponent(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	w.check(l.Register(w.ctx, []Command{{Name: "solve", Description: "Solve"}}))
	asked := must(w.Run(w.ann, w.channel, standin.Call{Name: "solve"}))
	opened := next[*Interaction](l)
	w.check(opened.OpenForm(w.ctx, Form{ID: "solve:1", Title: "Puzzle", Label: "Your move", MaxLength: 100}))
	if err := opened.OpenForm(w.ctx, Form{ID: "again"}); !errors.Is(err, ErrRejected) {
		t.Errorf("a second form gave %v", err)
	}

	modal := must(asked.Ack(w.ctx)).Modal
	sent := must(w.Submit(w.ann, modal.ID, map[string]string{modal.Inputs()[0].CustomID: "Qh7"}))
	i := next[*Interaction](l)
	if i.Kind != Component || i.CustomID != "solve:1" || !slices.Equal(i.Values, []string{"Qh7"}) {
		t.Errorf("got %+v", i)
	}
	w.check(i.Reply(w.ctx, Message{Text: "Right!"}))
	equal(t, "answer", must(sent.Answer(w.ctx)).Message.Content, "Right!")
}

func TestFormOpenedByAnEarlierReleaseComesBack(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	must(w.ForgeSubmit(w.ann, w.channel, "solve:1", map[string]string{"text": "Qh7"})) // Its input is in a row.
	if i := next[*Interaction](l); i.CustomID != "solve:1" || !slices.Equal(i.Values, []string{"Qh7"}) {
		t.Errorf("got %+v", i)
	}
}

func TestAdminCommandWithChannelRoleAndFile(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	w.check(l.Register(w.ctx, []Command{adminCommand}))
	reds, blues := w.AddRole(w.guild, "Reds", 0), w.AddRole(w.guild, "Blues", 0)
	call := standin.Call{
		Name:    "admin",
		Options: map[string]string{"channel": ids.Format(w.channel), "role": ids.Format(reds)},
		Files:   map[string]standin.File{"file": {Name: "a.csv", Data: []byte("12345")}},
	}
	if _, err := w.Run(w.bo, w.channel, call); !errors.Is(err, standin.ErrNotAllowed) {
		t.Errorf("an ordinary member got %v", err)
	}
	w.Join(w.guild, w.ann, standin.Membership{Permissions: standin.Permissions(ManageServer)})
	must(w.Run(w.ann, w.channel, call))
	i := next[*Interaction](l)
	equal(t, "channel", i.ChannelNamed("channel"), w.channel)
	equal(t, "role", i.RoleNamed("role"), ids.Role(reds))
	equal(t, "role's name", i.RoleName("role"), "Reds")

	file, _ := i.File("file")
	equal(t, "file", string(must(l.Download(w.ctx, file, 5))), "12345")
	understated := Attachment{Size: 1, URL: file.URL}
	for _, large := range []Attachment{file, understated} {
		if _, err := l.Download(w.ctx, large, 4); !errors.Is(err, ErrTooLarge) {
			t.Errorf("over the limit: %v", err)
		}
	}
	other := must(standin.New(standin.Options{}))
	defer other.Close()
	if _, err := l.Download(w.ctx, Attachment{URL: other.URL() + "/a.csv"}, 5); !errors.Is(err, ErrRejected) {
		t.Errorf("another host: %v", err)
	}

	w.SetBotPermissions(w.channel, standin.InvitePermissions|standin.MentionEveryone)
	posted := must(i.Announce(w.ctx, Message{Text: "<@&" + ids.Format(reds) + "> <@&" + ids.Format(blues) + ">", PingRoles: []ids.Role{ids.Role(reds)}}))
	if m, _ := w.Message(posted); !slices.Equal(m.Pinged.Roles, []standin.RoleID{reds}) {
		t.Errorf("pinged %v", m.Pinged.Roles)
	}
}

func TestAFormFromAPrivateMessageUpdatesThatMessage(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	w.check(l.Register(w.ctx, []Command{{Name: "solve", Description: "Solve"}}))
	asked := must(w.Run(w.ann, w.channel, standin.Call{Name: "solve"}))
	rows := []Row{{Buttons: []Button{{ID: "note", Label: "Note"}}}}
	w.check(next[*Interaction](l).Reply(w.ctx, Message{Text: "Board", Rows: rows}))
	board := must(asked.Answer(w.ctx)).Message.ID

	for _, c := range []struct {
		values   map[string]string
		deferred bool
		want     string
	}{{nil, false, "one\ntwo"}, {map[string]string{"text": ""}, true, ""}} {
		pressed := must(w.Press(w.ann, board, "note"))
		w.check(next[*Interaction](l).OpenForm(w.ctx, Form{ID: "save", Title: "Note", Label: "Note", Value: "one\ntwo", Long: true, Optional: true}))
		modal := must(pressed.Ack(w.ctx)).Modal
		equal(t, "style", modal.Inputs()[0].Style, 2)
		must(w.Submit(w.ann, modal.ID, c.values))
		i := next[*Interaction](l)
		if !i.OnPrivate || i.Message != board || !slices.Equal(i.Values, []string{c.want}) {
			t.Fatalf("got %+v", i)
		}
		if c.deferred {
			w.check(i.Acknowledge(w.ctx))
		}
		w.check(i.Update(w.ctx, Message{Text: "Board: " + c.want + ".", Rows: rows}))
		updated, _ := w.Message(board)
		equal(t, "text", updated.Content, "Board: "+c.want+".")
	}
}
