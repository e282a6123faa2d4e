package chat

import (
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
)

// Caption is the parts of a board's message that features may change.
type Caption struct {
	// Prompt asks for a move, and Deadline says by when. Note and HowTo are small print.
	Prompt, Deadline, Note, HowTo string
	// Buttons stand before Closing, which has those that end the game or, once it is over, that export it.
	Buttons, Closing []discord.Button
}

func (s Scene) caption() (c Caption) {
	if s.Over() {
		if s.Line.Len() > 0 {
			c.Closing = append(c.Closing, s.Action("button.replay", discord.Plain, ReplayGame))
		}
		c.Closing = append(c.Closing, s.Mark("button.pgn", discord.Plain, DownloadPGN))
	} else {
		c = Caption{
			Prompt: s.prompt(), Deadline: s.deadline(), HowTo: s.howToMove(),
			Buttons: []discord.Button{s.Mark("button.move", discord.Primary, OpenMoveMenu)}, Closing: s.offers(),
		}
	}
	for _, f := range s.features.list {
		if f.Caption != nil {
			f.Caption(s, &c)
		}
	}
	return c
}

// DeadlineLine says when the turn ends, or why it does not.
func (s Scene) DeadlineLine() string { return s.caption().Deadline }

// Action returns a button for the game's present turn.
func (s Scene) Action(label i18n.ID, style discord.ButtonStyle, verb Verb) discord.Button {
	return s.Button(label, style, OnTurn(verb, s.Game.Game, ""))
}

// Mark is Action for the button by which a message is known as a board.
func (s Scene) Mark(label i18n.ID, style discord.ButtonStyle, verb Verb) discord.Button {
	return s.Button(label, style, OnTurn(verb, s.Game.Game, string(host.TrailOf(s.Game.Game))))
}

func (s Scene) offers() (buttons []discord.Button) {
	if _, stands := s.Line.Claim(); stands {
		buttons = append(buttons, s.Action("button.claim-draw", discord.Success, ClaimDraw))
	} else if s.DrawOffer.ID != 0 {
		buttons = append(buttons, s.Button("button.accept-draw", discord.Success, Control{AcceptOffer, s.ID, uint32(s.DrawOffer.ID), UnderBoard}))
	} else if s.UnderWay() {
		buttons = append(buttons, s.Action("button.offer-draw", discord.Plain, OfferDraw))
	}
	if s.Terms.AllowsTakebacks() && (s.UnderWay() || s.OwnPlies() > 0 && !s.Has(game.Computer)) {
		buttons = append(buttons, s.Action("button.takeback", discord.Plain, AskTakeback))
	}
	if !s.UnderWay() && !s.Terms.NoFavours {
		return append(buttons, s.Action("button.abort", discord.Plain, Abort))
	}
	return append(buttons, s.Action("button.resign", discord.Plain, AskResign))
}

func (s Scene) rows(c Caption) []discord.Row {
	return append(Rows(slices.Concat(c.Buttons, c.Closing)...), s.OverdueActions()...)
}

// OverdueActions do not promise a win where the rules would give a draw.
func (s Scene) OverdueActions() []discord.Row {
	if !s.Clock.Overdue || s.Over() {
		return nil
	}
	label := i18n.ID("button.claim-win")
	if !s.Position().LosesOnTime() || s.DrawOffer.By(s.ToMove().Other()) {
		label = "button.end-as-draw"
	}
	return Rows(s.Action(label, discord.Danger, ClaimWin), s.Action("button.give-time", discord.Success, GiveTime))
}
