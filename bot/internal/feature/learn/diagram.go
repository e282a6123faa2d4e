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

func (f *feature) diagram(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	d, err := readDiagram(c.Text("fen"))
	if err != nil {
		return nil, c.ExplainFEN(err)
	}
	if d.Arrows, err = render.ParseArrows(c.Text("arrows")); err != nil {
		return c.Tell("learn.bad-arrows", "Cause", c.Cause(err, 300))
	}
	switch game.ColorChoice(c.Text("side")) {
	case game.AsWhite:
		d.Bottom = chess.White
	case game.AsBlack:
		d.Bottom = chess.Black
	}
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	l.Voice = f.VoiceIn(c.Guild)
	post, err := l.Picture(discord.Message{Text: chat.Escape(c.Text("caption"))}, d)
	return func(ctx context.Context, c *chat.Call) error {
		_, err := c.Announce(ctx, post)
		return err
	}, err
}

// readDiagram takes any arrangement of pieces, and marks a check if it can be played from.
func readDiagram(text string) (d render.Diagram, err error) {
	fen, err := pasted.FEN(text)
	if err != nil {
		return d, err
	}
	if p, err := chess.ParseFEN(fen, chess.Chess960); err == nil {
		return render.Of(p, chess.NoMove), nil
	}
	if fields := strings.Fields(fen); len(fields) > 1 && strings.EqualFold(fields[1], "b") {
		d.Bottom = chess.Black
	}
	d.Board, err = chess.ParseBoard(fen)
	return d, err
}
