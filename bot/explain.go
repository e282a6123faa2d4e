package bot

import (
	"context"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/render"
)

// explainRoutes has what draws on a board: /moves, /diagram and the button Why?.
func (b *shardBot) explainRoutes(r *routes) {
	r.add(command{
		name: "moves", description: "See the legal moves, dotted on the board", run: b.legalMoves,
		options: []option{
			textOption("square", "Only the piece on this square, such as g1", 40).suggesting(b.suggestSquares),
			b.gameOption(inProgress),
		},
	}, command{
		name: "diagram", description: "Post a picture of any position", run: b.diagram, public: true,
		options: []option{
			textOption("fen", "The position as FEN or a link that holds one. The pieces alone will do", maxFENOption).required(),
			textOption("arrows", "Such as e2e4 g1f3. Put ! after one to mark a threat", 200),
			choiceOption("side", "The side at the bottom. The default is the side to move", string(game.AsWhite), string(game.AsBlack)),
			textOption("caption", "A line to go with the picture", 300),
		},
	})
	r.byVerb[view.AskWhy] = b.why
}

func (b *shardBot) legalMoves(ctx context.Context, c *call) (answer, error) {
	from := chess.NoSquare
	// The last word is the square, also in the label of a suggestion.
	if words := strings.Fields(strings.ToLower(c.Text("square"))); len(words) > 0 {
		var err error
		if from, err = chess.ParseSquare(words[len(words)-1]); err != nil {
			return reply(view.NotASquare())
		}
	}
	g, err := b.pickGame(ctx, c, inProgress)
	if err != nil {
		return nil, err
	} else if g.Over() {
		return nil, game.ErrOver
	}
	s, err := b.scene(ctx, g, c.User.ID)
	if err != nil {
		return nil, err
	}
	return reply(view.LegalMoves(s, c.User.ID, from))
}

func (b *shardBot) suggestSquares(ctx context.Context, c *call) ([]discord.Choice, error) {
	games, err := b.candidates(ctx, c)
	if err != nil || len(games) != 1 {
		return nil, err
	}
	return view.SquareChoices(games[0].Position(), c.Text("square")), nil
}

// why answers anyone who can see the refusal, spectators too.
func (b *shardBot) why(ctx context.Context, c *call) (answer, error) {
	refused, valid := view.ParseRefused(c.control.Detail)
	if !valid {
		return reply(view.Unknown())
	}
	g, err := b.pickGame(ctx, c, orFinished)
	if err != nil {
		return nil, err
	} else if g.Turn != c.control.Turn() {
		return reply(view.WhyTooLate(refused))
	}
	s, err := b.scene(ctx, g, c.User.ID)
	if err != nil {
		return nil, err
	}
	return reply(view.Why(s, refused))
}

func (b *shardBot) diagram(ctx context.Context, c *call) (answer, error) {
	d, err := readDiagram(c.Text("fen"))
	if err != nil {
		return nil, err
	}
	if d.Arrows, err = render.ParseArrows(c.Text("arrows")); err != nil {
		return reply(view.BadArrows(err))
	}
	switch game.ColorChoice(c.Text("side")) {
	case game.AsWhite:
		d.Bottom = chess.White
	case game.AsBlack:
		d.Bottom = chess.Black
	}
	looks, err := b.looksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	post, err := view.Diagram(looks, d, c.Text("caption"))
	return func(ctx context.Context, c *call) error {
		_, err := c.Announce(ctx, post)
		return err
	}, err
}

// readDiagram takes any arrangement of pieces, and marks a check if it can be played from.
func readDiagram(text string) (render.Diagram, error) {
	fen, err := pasted.FEN(text)
	if err != nil {
		return render.Diagram{}, explainFEN(err)
	}
	if p, err := chess.ParseFEN(fen, chess.Chess960); err == nil {
		return render.Of(p, chess.NoMove), nil
	}
	board, err := chess.ParseBoard(fen)
	d := render.Diagram{Board: board}
	if fields := strings.Fields(fen); len(fields) > 1 && strings.EqualFold(fields[1], "b") {
		d.Bottom = chess.Black
	}
	return d, explainFEN(err)
}
