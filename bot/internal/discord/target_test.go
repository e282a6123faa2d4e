package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"pawnpost/bot/standin"
)

func TestAMessageCommandGetsAllOfItsTargetWithoutTheIntent(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	w.check(l.Register(w.ctx, []Command{{Name: "Show board", OnMessage: true}, {Name: "solve", Description: "Solve"}}))
	m := must(w.Send(w.bo, w.channel, standin.Post{Text: "1. e4", Files: []standin.File{{Name: "a.pgn", Data: []byte("1. d4")}}}))
	if _, err := w.RunOn(w.ann, m.ID, "solve"); !errors.Is(err, standin.ErrNotAllowed) {
		t.Errorf("a slash command on a message gave %v", err)
	}
	used := must(w.RunOn(w.ann, m.ID, "Show board"))
	i := next[*Interaction](l)
	if i.Kind != MessageCommand || i.Command != "Show board" || i.User.ID != w.ann || i.Target.ID != m.ID || i.Target.Author != w.bo {
		t.Fatalf("got %+v", i)
	}
	equal(t, "texts", fmt.Sprint(i.Target.Texts), "[1. e4]")
	equal(t, "file", string(must(l.Download(w.ctx, i.Target.Files[0], 5))), "1. d4")
	w.check(i.Reply(w.ctx, Message{Text: "Here"}))
	answer := must(used.Answer(w.ctx)).Message
	equal(t, "who sees the answer", answer.OnlyFor, w.ann)
	if _, err := w.RunOn(w.bo, answer.ID, "Show board"); !errors.Is(err, standin.ErrNotAllowed) {
		t.Errorf("another's private message gave %v", err)
	}
}

func TestATargetHasItsEmbedsAndWhatItForwards(t *testing.T) {
	target := decode[wireTarget](json.RawMessage(`{"id": "5", "content": "",
		"embeds": [{"title": "a", "description": "b", "fields": [{"name": "FEN", "value": "c"}], "footer": {"text": "d"}, "image": {"url": "e"}}],
		"components": [{"type": 17, "components": [{"type": 2, "custom_id": "x"}]}],
		"message_snapshots": [{"message": {"content": "f", "attachments": [{"filename": "g.pgn"}]}}]}`)).target()
	equal(t, "target", fmt.Sprint(target.Texts, target.Controls, target.Files[0].Name), "[a b c d e f] [x]g.pgn")
}
