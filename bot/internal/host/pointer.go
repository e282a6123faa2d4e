package host

import (
	"context"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// ErrNotAMove answers a DM that the bot has no use for.
const ErrNotAMove game.Refusal = "the DM is not a move"

// pointerRest is how long a member's further DMs go without a pointer.
const pointerRest = time.Minute

// point tells the writer of a DM what the bot can do there. It goes around the outbox, so
// that writing to the bot stores nothing, and is not tried again.
func (h *Host) point(m Message) {
	if _, resting := h.pointed.LoadOrStore(m.Author, true); resting {
		return
	}
	h.workers.after(pointerRest, func() { h.pointed.Delete(m.Author) })
	n := m.answer(storage.Refused)
	n.Refusal = ErrNotAMove
	h.Go(func(ctx context.Context) {
		if _, err := h.features.notices[n.Kind].Send(ctx, n, storage.Game{}); err != nil && ctx.Err() == nil {
			h.log.Info("cannot answer a DM", "error", err)
		}
	})
}
