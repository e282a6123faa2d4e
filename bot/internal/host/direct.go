package host

import (
	"context"
	"errors"
	"slices"

	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Every DM arrives on shard 0. A move in one travels to its game's shard as a notice, so it
// outlives a restart of either, and only a game's own host ever judges it.

// HearDirect queues a DM. It never blocks.
func (h *Host) HearDirect(m Message) {
	if m.Own || !m.worthHearing() {
		return
	}
	m.Direct = true
	h.Submit(m.Channel, func(ctx context.Context) {
		if err := h.forward(ctx, m); err != nil && !errors.Is(err, storage.ErrRepeat) && ctx.Err() == nil {
			h.apologise(m, err)
		}
	})
}

// WaitingAnywhere returns the games in which it is a member's move, in all the bot's servers.
func (h *Host) WaitingAnywhere(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	games, err := h.store.Playing(ctx, member)
	return slices.DeleteFunc(Waiting(games, member), func(g storage.Game) bool { return g.Home.Trouble == storage.BotRemoved }), err
}

func (h *Host) forward(ctx context.Context, m Message) error {
	waiting, err := h.WaitingAnywhere(ctx, m.Author)
	switch {
	case err != nil:
		return err
	case len(waiting) == 1:
		// The receipt is left for the move itself.
		return h.transact(ctx, 0, func(d *draft) error {
			d.notify(waiting[0], m.answer(storage.DirectMove))
			return nil
		})
	case m.Explicit || typed.LooksLikeMove(m.Text, typed.Options{}):
		return h.hearStray(ctx, m, waiting)
	default:
		return nil
	}
}

// playDirect handles a forwarded DM as if it had been typed in the game's server.
func (h *Host) playDirect(ctx context.Context, n storage.Notice, g storage.Game) error {
	m := Message{Typed: n.Typed, Guild: n.Guild, Author: n.Member}
	member, err := h.Member(ctx, m.Guild, m.Author)
	if err == nil {
		err = h.hearMove(ctx, m, g, typed.Options{Explicit: m.Explicit, Notation: member.Settings.Notation}, member.Settings.Confirm)
	}
	refusal, refused := errors.AsType[game.Refusal](err)
	if errors.Is(err, ErrUnsaved) || errors.Is(err, ErrCatchingUp) || err != nil && !refused && !errors.Is(err, storage.ErrRepeat) {
		return err
	}
	return h.transact(ctx, 0, func(d *draft) error {
		d.DropNotices = []storage.Notice{n}
		if refused {
			answer := m.answer(storage.Refused)
			answer.Refusal = refusal
			d.send(answer)
		}
		return nil
	})
}

// Mail says that another shard has put a notice in this one's outbox. It never blocks.
func (h *Host) Mail() {
	if h.presence.isConnected() {
		h.Persist("read the outbox", h.resumeOutbox)
	}
}
