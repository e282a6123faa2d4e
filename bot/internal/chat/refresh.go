package chat

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Refresh edits a post that changes often. It gives way to all else that the bot has to send,
// unless the notice takes a name off the post.
func (c *Courier) Refresh(ctx context.Context, n storage.Notice, channel ids.Channel, post ids.Message, m discord.Message) (ids.Message, error) {
	if n.Erasing {
		return c.PostOrEdit(ctx, n, channel, post, m)
	}
	return post, Classified(c.Discord.EditYielding(ctx, channel, post, m, discord.YieldToAll))
}
