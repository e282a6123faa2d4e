package learn

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/pgn"
	"pawnpost/render"
)

// maxListedPlies is the longest line that is written out under its diagram.
const maxListedPlies = 40

// figure is a position to post, with the name of its file, and a line about how it came about.
type figure struct {
	render.Diagram
	name, story string
}

func (f *feature) diagram(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	variant, err := f.variantHere(ctx, c)
	if err != nil {
		return nil, err
	}
	d, err := readFigure(l, variant, c.Text("fen"), c.Text("moves"))
	if err != nil {
		return nil, err
	}
	if d.Arrows, err = render.ParseArrows(c.Text("arrows")); err != nil {
		return c.Tell("learn.bad-arrows", "Cause", c.Cause(err, 300))
	}
	if d.Circles, err = readCircles(c); err != nil {
		return nil, err
	}
	switch game.ColorChoice(c.Text("side")) {
	case game.AsWhite:
		d.Bottom = chess.White
	case game.AsBlack:
		d.Bottom = chess.Black
	}
	l.Voice = f.VoiceIn(c.Guild)
	post, err := l.Picture(discord.Message{Text: chat.Lines(chat.Escape(c.Text("caption")), chat.Small(d.story))}, d.Diagram)
	if err != nil {
		return nil, err
	}
	post.Files[0].Name = d.name
	return func(ctx context.Context, c *chat.Call) error {
		_, err := c.Announce(ctx, post)
		return err
	}, nil
}

// readFigure takes any arrangement of pieces, unless there are moves to play from it. With neither, it is the start.
// A variant's rules hold wherever the position fits them.
func readFigure(l chat.Looks, variant chess.Variant, position, moves string) (d figure, err error) {
	start := chess.Start()
	if position == "" && !variant.IsOrthodox() {
		start = variant.Start()
	}
	// Standard leaves it to the text to name a variant.
	for _, asked := range [...]chess.Variant{variant, chess.Standard} {
		if p, err := pasted.Position(position, asked); err == nil && !p.Variant().IsOrthodox() {
			start, position = p, ""
			break
		}
	}
	found := pasted.AtEnd(pgn.Game{Line: chess.NewLine(start)})
	if position != "" {
		if d, err = readArrangement(position); err == nil && moves == "" {
			return d, nil
		}
		refusal := l.ExplainFEN(err)
		if found, err = l.ReadPosition(position); err != nil {
			if _, broken := errors.AsType[*chat.BadLine](err); refusal != nil && !broken {
				err = refusal
			}
			return d, err
		}
	}
	if moves != "" {
		if found, err = l.ReadMovesAfter(found, moves); err != nil {
			return d, err
		}
	}
	line := found.Shown()
	return figure{render.Of(line.Position(), line.LastMove()), chat.DiagramNameOf(line.Position()), storyOf(l, line)}, nil
}

// readArrangement marks a check if the pieces can be played from.
func readArrangement(text string) (d figure, err error) {
	fen, err := pasted.FEN(text)
	if err != nil {
		return d, err
	}
	for _, variant := range [...]chess.Variant{chess.Standard, chess.Chess960} {
		if p, err := chess.ParseFEN(fen, variant); err == nil {
			return figure{Diagram: render.Of(p, chess.NoMove), name: chat.DiagramNameOf(p)}, nil
		}
	}
	d.Board, err = chess.ParseBoard(fen)
	named := d.Board.String()
	if fields := strings.Fields(fen); len(fields) > 1 && strings.EqualFold(fields[1], "b") {
		d.Bottom, named = chess.Black, named+" b"
	}
	d.name = chat.DiagramName(named)
	return d, err
}

// storyOf names the opening that a line ends in, and writes the line, or else its last move.
func storyOf(l chat.Looks, line chess.Line) string {
	named, _ := opening.At(line.Position())
	from := line.Undo(line.Len())
	if line.Len() > maxListedPlies {
		from = line.Undo(1)
	}
	return chat.Joined(" · ", named.Name, l.Numbered(from.Position(), line.Moves()[from.Len():]...))
}

func readCircles(c *chat.Call) (circles chess.Bitboard, _ error) {
	for _, word := range strings.FieldsFunc(c.Text("circles"), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }) {
		for name := range slices.Chunk([]byte(strings.ToLower(word)), len("e4")) {
			square, err := chess.ParseSquare(string(name))
			if err != nil {
				return 0, c.Refuse("learn.bad-circles", "Text", chat.Escape(discord.Clip(word, 20)))
			}
			circles |= square.Bitboard()
		}
	}
	return circles, nil
}
