package learn

import (
	"context"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/render"
)

func (f *feature) legalMoves(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	from := chess.NoSquare
	// The last word is the square, also in the label of a suggestion.
	if words := strings.Fields(strings.ToLower(c.Text("square"))); len(words) > 0 {
		var err error
		if from, err = chess.ParseSquare(words[len(words)-1]); err != nil {
			return chat.Reply(NotASquare())
		}
	}
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err != nil {
		return nil, err
	} else if g.Over() {
		return nil, game.ErrOver
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	return chat.Reply(LegalMoves(s, c.User.ID, from))
}

func (f *feature) suggestSquares(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	games, err := f.Candidates(ctx, c)
	if err != nil || len(games) != 1 {
		return nil, err
	}
	return SquareChoices(games[0].Position(), c.Text("square")), nil
}

// why answers anyone who can see the refusal, spectators too.
func (f *feature) why(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	refused, valid := chat.ParseRefused(c.Control.Detail)
	if !valid {
		return nil, chat.ErrUnknown
	}
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	} else if g.Turn != c.Control.Turn() {
		return chat.Reply(WhyTooLate(refused))
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	return chat.Reply(Why(s, refused))
}

func (f *feature) diagram(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	d, err := readDiagram(c.Text("fen"))
	if err != nil {
		return nil, err
	}
	if d.Arrows, err = render.ParseArrows(c.Text("arrows")); err != nil {
		return chat.Reply(BadArrows(err))
	}
	switch game.ColorChoice(c.Text("side")) {
	case game.AsWhite:
		d.Bottom = chess.White
	case game.AsBlack:
		d.Bottom = chess.Black
	}
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	post, err := Diagram(looks, d, c.Text("caption"))
	return func(ctx context.Context, c *chat.Call) error {
		_, err := c.Announce(ctx, post)
		return err
	}, err
}

// readDiagram takes any arrangement of pieces, and marks a check if it can be played from.
func readDiagram(text string) (render.Diagram, error) {
	fen, err := pasted.FEN(text)
	if err != nil {
		return render.Diagram{}, chat.TODO.ExplainFEN(err)
	}
	if p, err := chess.ParseFEN(fen, chess.Chess960); err == nil {
		return render.Of(p, chess.NoMove), nil
	}
	board, err := chess.ParseBoard(fen)
	d := render.Diagram{Board: board}
	if fields := strings.Fields(fen); len(fields) > 1 && strings.EqualFold(fields[1], "b") {
		d.Bottom = chess.Black
	}
	return d, chat.TODO.ExplainFEN(err)
}

// Diagram is a member's picture of a position, under their caption.
func Diagram(l chat.Looks, d render.Diagram, caption string) (discord.Message, error) {
	return l.Picture(discord.Message{Text: chat.Escape(caption)}, d)
}

// BadArrows says why a list of arrows cannot be drawn.
func BadArrows(cause error) discord.Message {
	return chat.Say("I can't draw those arrows: %s. Write them like `e2e4 g1f3`.", chat.Escape(cause.Error()))
}
