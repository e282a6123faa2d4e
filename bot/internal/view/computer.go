package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage/ids"
)

// MoveHint draws the move that an engine suggests.
func MoveHint(s Scene, hint computer.Choice) (discord.Message, error) {
	diagram := s.diagram(s.ToMove())
	diagram.Arrows = []render.Arrow{{From: hint.Move.From(), To: hint.Move.To()}}
	return s.looks().Picture(discord.Message{
		Text: fmt.Sprintf("💡 %s suggests **%s** (%s).", Escape(hint.Engine), s.san(hint.Move), typed.Describe(s.Position(), hint.Move)),
		Rows: rows(button("Play it", discord.Success, onTurn(ConfirmMove, s.Game.Game, hint.Move.String())), dismiss("Close", s.mover().ID)),
	}, diagram)
}

// Replay animates a game, from the viewer's side if they play in it.
func Replay(s Scene, viewer ids.Member) (discord.Message, error) {
	if s.Line.Len() == 0 {
		return say("That game has no moves to replay. /board shows its position."), nil
	}
	side, _ := s.Side(viewer)
	animation := render.Animation{Line: s.Line, Bottom: side, Theme: render.Theme(s.Settings.Theme), Pieces: s.Pieces}
	picture, err := animation.GIF()
	m := say("Here is %s, move by move. Save it to share it.", Escape(versus(s.Game.Game)))
	m.Files = []discord.File{{Name: fileName(s.Game.Game) + ".gif", AltText: animation.AltText(), Data: picture}}
	return m, err
}
