package computer

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/render"
	"pawnpost/storage"
)

// askMoveHint has the turn as its Serial.
const askMoveHint chat.Verb = "advice"

const errNoHints game.Refusal = "hints are for games against the computer"

func offerHint(s chat.Scene, c *chat.Caption) {
	if s.Has(game.Computer) && !s.Over() {
		c.Buttons = append(c.Buttons, s.Action("button.hint", discord.Plain, askMoveHint))
	}
}

// hint takes no bench, since the member's clock is running. Hints take turns of their own.
func (f *feature) hint(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.MoverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return f.AsJob(func(ctx context.Context, c *chat.Call) error {
		hint, err := f.strongMove(ctx, c.Request, s.Game)
		if err != nil {
			return err
		}
		diagram := s.Diagram(s.ToMove())
		diagram.Arrows = []render.Arrow{render.ArrowOf(s.ToMove(), hint.Move)}
		m := s.Say("computer.hint", "Engine", chat.Escape(hint.Engine), "Move", s.SAN(hint.Move), "Description", s.Describe(s.Position(), hint.Move))
		m.Rows = chat.Rows(
			s.Button("computer.play-it", discord.Success, chat.OnTurn(chat.ConfirmMove, s.Game.Game, hint.Move.String())),
			s.DismissButton("computer.close", s.ToPlay().ID))
		if m, err = s.Picture(m, diagram); err != nil {
			return err
		}
		return c.Reply(ctx, m)
	})
}

// strongMove takes up to a second, once it has its turn.
func (f *feature) strongMove(ctx context.Context, r host.Request, g storage.Game) (computer.Choice, error) {
	if !g.Has(game.Computer) {
		return computer.Choice{}, errNoHints
	}
	turn, err := f.engines.hints.Borrow(ctx, opponentOfComputer(g), 1)
	if err != nil {
		return computer.Choice{}, err
	}
	defer turn.Return()
	if err := f.engines.RefuseHelp(ctx, f.Reader, r, chess.NewLine(g.Position())); err != nil {
		return computer.Choice{}, err
	}
	return computer.Hint(ctx, f.engineFor(g), g.Line)
}
