package bot

import (
	"fmt"
	"testing"

	"pawnpost/bot/internal/released"
	"pawnpost/bot/standin"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

// Each refusal waits in the outbox when the bot starts. Its wording may have been improved,
// but must not be that of another refusal, or of an unknown one.
func TestReleasedRefusalsKeepTheirOwnWording(t *testing.T) {
	t.Parallel()
	w := newWorld(t, true)
	refusals := append([]released.Entry{{Name: "a refusal that no release has"}}, released.Entries(t, "refusals")...)
	var waiting storage.Change
	owners := map[string]string{}
	for i, refusal := range refusals {
		owners[refusal.Traits["says"]] = refusal.Name
		channel, member := w.discord.AddChannel(w.guild, fmt.Sprint("room-", i), standin.Text), w.members["Ann"]
		typed, err := w.discord.Say(member, channel, "hello")
		w.check(err)
		waiting.Notices = append(waiting.Notices, storage.Notice{
			Notice: game.Notice{Kind: "refused"}, Refusal: game.Refusal(refusal.Name), Queue: storage.Queue(channel),
			Guild: w.guild, Member: member, Created: w.clock.Now(), Typed: storage.Typed{Channel: channel, Message: typed.ID, Text: typed.Content},
		})
	}
	store, err := bolt.Open(w.storePath)
	w.check(err)
	w.check(store.Commit(w.ctx, waiting))
	w.check(store.Close())
	w.start()

	for i, n := range waiting.Notices {
		name, wording := refusals[i].Name, w.replyTo(n.Typed.Channel, n.Typed.Message)
		if wording == "" && i > 0 {
			t.Errorf("the release is broken: the stored refusal %q gets no answer", name)
		} else if owner, taken := owners[wording]; taken && owner != name {
			t.Errorf("the release is broken: the stored refusal %q gets the wording of %q: %s", name, owner, wording)
		} else {
			owners[wording] = name
		}
	}
}

func (w *world) replyTo(channel ids.Channel, typed ids.Message) string {
	for _, m := range w.discord.Messages(0, channel) {
		if m.ReplyTo == typed {
			return m.Content
		}
	}
	return ""
}
