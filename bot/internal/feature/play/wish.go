package play

import (
	"context"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// answerWish answers a message such as "resign" or "help".
func (f *feature) answerWish(n storage.Notice, g storage.Game) discord.Message {
	switch wish := host.WishIn(n.Typed.Text); {
	case wish == host.WantsHelp && n.Typed.Explicit:
		return Help(f.Prefix, f.Session().ReadsMessages)
	case wish == host.WantsHelp, wish == host.NoWish:
		return OfferHelp(n.Member)
	case g.ID == 0:
		return WishNeedsCommand(wish)
	default:
		return Wish(wish, g, n.Member)
	}
}

// offeredHelp serves the button under the answer to a bare "help".
func (f *feature) offeredHelp(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if _, theirs := IsFor(c.Control, c.User.ID); !theirs {
		return nil, chat.ErrNotYours
	}
	return f.help(ctx, c)
}

// onlyFor begins the Detail of a public button that one member may press.
const onlyFor = "for"

// IsFor reports whether a control is kept for one member, and whether that is this one.
func IsFor(c chat.Control, member ids.Member) (kept, theirs bool) {
	asker, kept := strings.CutPrefix(c.Detail, onlyFor)
	return kept, kept && asker == ids.Format(member)
}

// Wish asks a player whether they mean what they typed, with a button that only they can press.
func Wish(wish host.Wish, g storage.Game, member ids.Member) discord.Message {
	side, _ := g.Side(member)
	opponent := chat.TODO.Name(g.Players[side.Other()])
	ask := func(m discord.Message, label string, style discord.ButtonStyle, control chat.Control) discord.Message {
		control.Game, control.Detail = g.ID, onlyFor+ids.Format(member)
		m.Rows = chat.Rows(chat.Button(label, style, control), chat.TODO.DismissButton("button.keep-playing", member))
		return m
	}
	_, mayClaim := g.Line.Claim()
	switch {
	case g.Over():
		return chat.TODO.Refusal(game.ErrOver)
	case wish == host.WantsToResign:
		return ask(chat.Say("Resign your game with %s?", opponent), "Resign", discord.Danger, chat.Control{Verb: confirmResign})
	case wish == host.WantsDraw && mayClaim:
		return ask(chat.Say("Claim a draw in your game with %s?", opponent), "Claim draw", discord.Success, chat.Control{Verb: chat.OfferDraw})
	case wish == host.WantsDraw && g.DrawOffer.By(side.Other()):
		return ask(chat.Say("Accept the draw that %s offers?", opponent), "Accept draw", discord.Success, chat.Control{Verb: chat.OfferDraw})
	case wish == host.WantsDraw:
		return ask(chat.Say("Offer %s a draw?", opponent), "Offer draw", discord.Primary, chat.Control{Verb: chat.OfferDraw})
	case wish == host.WantsTakeback && !g.Terms.AllowsTakebacks():
		return chat.TODO.Refusal(game.ErrNoTakebacks)
	case wish == host.WantsTakeback:
		return ask(chat.Say("Ask %s to let you take back your last move?", opponent), "Takeback", discord.Primary, chat.OnTurn(chat.AskTakeback, g.Game, ""))
	case g.UnderWay():
		return chat.TODO.Refusal(game.ErrUnderWay)
	default:
		return ask(chat.Say("Call off your game with %s?", opponent), "Abort", discord.Danger, chat.Control{Verb: chat.Abort})
	}
}

// WishNeedsCommand answers a wish that is not clearly for one game.
func WishNeedsCommand(wish host.Wish) discord.Message {
	return chat.Say("%s", map[host.Wish]string{
		host.WantsToResign: "To resign, use /resign in your game's thread.",
		host.WantsDraw:     "To offer or accept a draw, use /draw in your game's thread.",
		host.WantsTakeback: "To ask for a takeback, use /takeback in your game's thread.",
		host.WantsToAbort:  "To call a game off, use /abort in its thread.",
	}[wish])
}

// OfferHelp answers a bare "help", which may have been meant for a person.
func OfferHelp(member ids.Member) discord.Message {
	m := chat.Say("To move, type it here, like `e4` or `knight to f3`, or press **Move** under the board. Would you like more help?")
	m.Rows = chat.Rows(chat.Button("Help", discord.Primary, chat.Control{Verb: showHelp, Detail: onlyFor + ids.Format(member)}))
	return m
}
