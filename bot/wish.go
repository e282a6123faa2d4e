package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage"
)

// answerWish answers a message such as "resign" or "help".
func (c courier) answerWish(n storage.Notice, g storage.Game) discord.Message {
	switch wish := host.WishIn(n.Typed.Text); {
	case wish == host.WantsHelp && n.Typed.Explicit:
		return view.Help(c.prefix, c.session.Load().ReadsMessages)
	case wish == host.WantsHelp, wish == host.NoWish:
		return view.OfferHelp(n.Member)
	case g.ID == 0:
		return view.WishNeedsCommand(wish)
	default:
		return view.Wish(wish, g, n.Member)
	}
}

// offeredHelp serves the button under the answer to a bare "help".
func (b *shardBot) offeredHelp(ctx context.Context, c *call) (answer, error) {
	if _, theirs := c.control.IsFor(c.User.ID); !theirs {
		return reply(view.NotYours())
	}
	return b.help(ctx, c)
}

// onlyAsker keeps a button that names a member from everyone else, so that a player cannot
// resign by answering their opponent's question.
func onlyAsker(serve handler) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		if kept, theirs := c.control.IsFor(c.User.ID); kept && !theirs {
			return reply(view.NotYours())
		}
		return serve(ctx, c)
	}
}
