package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// answerWish answers a message such as "resign" or "help".
func (c courier) answerWish(n storage.Notice, g storage.Game) discord.Message {
	switch wish := host.WishIn(n.Typed.Text); {
	case wish == host.WantsHelp && n.Typed.Explicit:
		return view.Help(c.prefix, c.session.Load().ReadsMessages)
	case wish == host.WantsHelp, wish == host.NoWish:
		return view.OfferHelp()
	case g.ID == 0:
		return view.WishNeedsCommand(wish)
	default:
		return view.Wish(wish, g, n.Member)
	}
}

// onlyAsker keeps a button that names a member from everyone else, so that a player cannot
// resign by answering their opponent's question.
func onlyAsker(serve handler) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		if asker := c.control.Detail; asker != "" && asker != ids.Format(c.User.ID) {
			return reply(view.NotYours())
		}
		return serve(ctx, c)
	}
}
