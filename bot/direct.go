package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// isDirectStray reports whether a notice answers a DM that found no one game.
func isDirectStray(n storage.Notice) bool {
	return n.Typed.Direct && (n.Kind == storage.WhichGame || n.Refusal == host.ErrNoGameWaiting || n.Refusal == host.ErrNotAMove)
}

func (c courier) answerDirectStray(ctx context.Context, n storage.Notice) (discord.Message, error) {
	if n.Refusal == host.ErrNotAMove {
		if wish := host.WishIn(n.Typed.Text); wish != host.NoWish && wish != host.WantsHelp {
			return view.WishNeedsCommand(wish), nil
		}
		return view.DirectPointer(), nil
	}
	if n.Kind != storage.WhichGame {
		return view.DirectWhichGame(nil), nil
	}
	waiting, err := c.host.WaitingAnywhere(ctx, n.Member)
	return view.DirectWhichGame(waiting), err
}

func (c courier) FindMember(ctx context.Context, guild ids.Guild, member ids.Member) error {
	return classified(c.discord.FindMember(ctx, guild, member))
}
