package chat

import (
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A post that has waited for longer than host.NonceLife is looked for in so many pages of its channel.
const searchedPages = 5

// SendMarked is Send for a notice in a channel's queue whose message is known by one of its controls.
// It shows once even if an earlier run sent it so long ago that Discord has forgotten the nonce.
func (b *Shard) SendMarked(ctx context.Context, n storage.Notice, m discord.Message, mark Control) (ids.Message, error) {
	if b.Now(n.Guild).At.Sub(n.Created) >= host.NonceLife {
		if sent, err := b.FindMarked(ctx, n, mark); sent != 0 || err != nil && !IsUndeliverable(err) {
			return sent, err
		}
	}
	return b.Send(ctx, n, host.ChannelOf(n), m)
}

// FindMarked returns the message that an earlier attempt at a notice has posted, or zero.
func (b *Shard) FindMarked(ctx context.Context, n storage.Notice, mark Control) (ids.Message, error) {
	after := ids.Message(ids.EventAt(n.Created.Add(-host.NonceLife)))
	for range searchedPages {
		page, more, err := b.Discord.History(ctx, host.ChannelOf(n), after)
		for _, posted := range page {
			if after = posted.ID; posted.Author.ID == b.Session().Bot && slices.Contains(posted.Controls, mark.ID()) {
				return posted.ID, nil
			}
		}
		if err != nil || !more {
			return 0, Classified(err)
		}
	}
	return 0, nil
}
