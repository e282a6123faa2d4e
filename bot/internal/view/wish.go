package view

import (
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// onlyFor begins the Detail of a public button that one member may press.
const onlyFor = "for"

// IsFor reports whether a control is kept for one member, and whether that is this one.
func (c Control) IsFor(member ids.Member) (kept, theirs bool) {
	asker, kept := strings.CutPrefix(c.Detail, onlyFor)
	return kept, kept && asker == ids.Format(member)
}

// Wish asks a player whether they mean what they typed, with a button that only they can press.
func Wish(wish host.Wish, g storage.Game, member ids.Member) discord.Message {
	side, _ := g.Side(member)
	opponent := name(g.Players[side.Other()])
	ask := func(m discord.Message, label string, style discord.ButtonStyle, control Control) discord.Message {
		control.Game, control.Detail = g.ID, onlyFor+ids.Format(member)
		m.Rows = rows(button(label, style, control), dismiss("Keep playing", member))
		return m
	}
	_, mayClaim := g.Line.Claim()
	switch {
	case g.Over():
		return Refusal(game.ErrOver)
	case wish == host.WantsToResign:
		return ask(say("Resign your game with %s?", opponent), "Resign", discord.Danger, Control{Verb: ConfirmResign})
	case wish == host.WantsDraw && mayClaim:
		return ask(say("Claim a draw in your game with %s?", opponent), "Claim draw", discord.Success, Control{Verb: OfferDraw})
	case wish == host.WantsDraw && g.DrawOffer.By(side.Other()):
		return ask(say("Accept the draw that %s offers?", opponent), "Accept draw", discord.Success, Control{Verb: OfferDraw})
	case wish == host.WantsDraw:
		return ask(say("Offer %s a draw?", opponent), "Offer draw", discord.Primary, Control{Verb: OfferDraw})
	case wish == host.WantsTakeback && !g.Terms.AllowsTakebacks():
		return Refusal(game.ErrNoTakebacks)
	case wish == host.WantsTakeback:
		return ask(say("Ask %s to let you take back your last move?", opponent), "Takeback", discord.Primary, onTurn(AskTakeback, g.Game, ""))
	case g.UnderWay():
		return Refusal(game.ErrUnderWay)
	default:
		return ask(say("Call off your game with %s?", opponent), "Abort", discord.Danger, Control{Verb: Abort})
	}
}

// WishNeedsCommand answers a wish that is not clearly for one game.
func WishNeedsCommand(wish host.Wish) discord.Message {
	return say("%s", map[host.Wish]string{
		host.WantsToResign: "To resign, use /resign in your game's thread.",
		host.WantsDraw:     "To offer or accept a draw, use /draw in your game's thread.",
		host.WantsTakeback: "To ask for a takeback, use /takeback in your game's thread.",
		host.WantsToAbort:  "To call a game off, use /abort in its thread.",
	}[wish])
}

// OfferHelp answers a bare "help", which may have been meant for a person.
func OfferHelp(member ids.Member) discord.Message {
	m := say("To move, type it here, like `e4` or `knight to f3`, or press **Move** under the board. Would you like more help?")
	m.Rows = rows(button("Help", discord.Primary, Control{Verb: ShowHelp, Detail: onlyFor + ids.Format(member)}))
	return m
}
