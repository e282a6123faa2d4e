package view

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/review"
)

func (s Scene) action(label string, style discord.ButtonStyle, verb Verb) discord.Button {
	return button(label, style, onTurn(verb, s.Game.Game, ""))
}

// mark is the button by which a message is known as a board.
func (s Scene) mark(label string, style discord.ButtonStyle, verb Verb) discord.Button {
	return button(label, style, onTurn(verb, s.Game.Game, string(host.TrailOf(s.Game.Game))))
}

// actions are the buttons under a board.
func (s Scene) actions() []discord.Row {
	switch {
	case s.Over():
		return s.afterwards()
	case s.mover().ID.IsTeam():
		return rows(s.mark("Vote", discord.Primary, OpenVote))
	}
	buttons := []discord.Button{s.mark("Move", discord.Primary, OpenMoveMenu)}
	if s.Has(game.Computer) {
		buttons = append(buttons, s.action("Hint", discord.Plain, AskMoveHint))
	}
	if _, stands := s.Line.Claim(); stands {
		buttons = append(buttons, s.action("Claim draw", discord.Success, ClaimDraw))
	} else if s.DrawOffer.ID != 0 {
		buttons = append(buttons, button("Accept draw", discord.Success, Control{AcceptOffer, s.ID, uint32(s.DrawOffer.ID), UnderBoard}))
	} else if s.UnderWay() {
		buttons = append(buttons, s.action("Offer draw", discord.Plain, OfferDraw))
	}
	if s.Terms.AllowsTakebacks() && (s.UnderWay() || s.Line.Len() > 0 && !s.Has(game.Computer)) {
		buttons = append(buttons, s.action("Takeback", discord.Plain, AskTakeback))
	}
	if !s.UnderWay() && !s.Terms.NoFavours {
		return rows(append(buttons, s.action("Abort", discord.Plain, Abort))...)
	}
	return append(rows(append(buttons, s.action("Resign", discord.Plain, AskResign))...), s.overdueActions()...)
}

func (s Scene) afterwards() []discord.Row {
	var buttons []discord.Button
	if !s.ByVote() {
		buttons = append(buttons, s.action("Rematch", discord.Primary, Rematch))
	}
	if review.Check(s.Line) == nil {
		buttons = append(buttons, s.action("Review", discord.Plain, ReviewGame))
	}
	if s.Line.Len() > 0 {
		buttons = append(buttons, s.action("Replay", discord.Plain, ReplayGame))
	}
	return rows(append(buttons, s.mark("PGN", discord.Plain, DownloadPGN))...)
}
