package chat

import (
	"context"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
)

// OddsOption names the piece that a challenger plays without.
var OddsOption = ChoiceOption("odds", game.QueenOdds, game.RookOdds, game.KnightOdds, game.PawnOdds)

// setUp reads into a draft how its game begins: the options variant, fen, moves and odds, and with them rated.
func (b *Shard) setUp(ctx context.Context, c *Call, draft *game.Challenge) (err error) {
	if draft.Start, err = b.StartPosition(c); err != nil {
		return err
	}
	draft.Terms.Odds = game.Odds(c.Text("odds"))
	atOdds, continues := draft.Terms.Odds != "", c.Text("moves") != ""
	switch rated, _ := c.Bool("rated"); {
	case atOdds && (continues || draft.Start != chess.Start()):
		return game.ErrBadOdds
	case atOdds && rated:
		return c.Refuse("setup.rated-odds")
	case continues && rated:
		return c.Refuse("setup.rated-moves")
	case continues:
		line, err := b.givenLine(ctx, c, draft.Start)
		if err == nil {
			draft.Start, draft.Given = line.Start(), line
		}
		return err
	}
	draft.Terms.Rated = !atOdds && c.Rated() && (c.Text("fen") == "" || isUsualStart(draft.Start))
	return nil
}

// isUsualStart is false in Chess960, where the lot has to choose.
func isUsualStart(p chess.Position) bool { return p.Variant() != chess.Chess960 && p.IsStart() }

// givenLine reads the option moves. They may bring a start of their own, unless the member has asked for another.
func (b *Shard) givenLine(ctx context.Context, c *Call, start chess.Position) (chess.Line, error) {
	l, err := b.LooksOf(ctx, c)
	if err != nil {
		return chess.Line{}, err
	}
	shuffled := start.Variant() == chess.Chess960 && !givesFEN(c)
	if shuffled {
		start = chess.Start()
	}
	found, err := l.ReadMovesAfter(pasted.AtEnd(pgn.Game{Line: chess.NewLine(start)}), c.Text("moves"))
	switch {
	case shuffled && (err != nil || found.Line.Start().Variant() != chess.Chess960):
		return chess.Line{}, c.Refuse("setup.moves-need-fen")
	case err != nil:
		return chess.Line{}, err
	case givesFEN(c) && found.Line.Start() != start:
		return chess.Line{}, c.Refuse("setup.moves-from-elsewhere")
	case !start.Variant().IsOrthodox() && found.Line.Start().Variant() != start.Variant():
		line, fits := replayed(found.Shown(), start)
		if !fits {
			return line, c.Refuse("setup.moves-of-other-rules", "Variant", c.VariantName(start.Variant()))
		}
		return line, nil
	default:
		return found.Shown(), c.CheckVariant(found.Line.Start().Variant())
	}
}

// replayed plays a line of standard chess, such as a named opening, from a variant's start.
func replayed(standard chess.Line, start chess.Position) (line chess.Line, fits bool) {
	if standard.Start() != chess.Start() || start.Board() != chess.Start().Board() {
		return line, false
	}
	line = chess.NewLine(start)
	for _, m := range standard.Moves() {
		var err error
		if line, err = line.Play(m); err != nil {
			return line, false
		}
	}
	return line, true
}

// OddsTerm says who plays without what. giver is a name for a message, and there may be no odds.
func (v Voice) OddsTerm(odds game.Odds, giver string) string {
	if odds == "" {
		return ""
	}
	return v.T("terms.odds."+i18n.ID(odds), "Player", giver)
}

// GivenTerm says where a game was continued from, if the line has any moves.
func (l Looks) GivenTerm(given chess.Line) string {
	if given.Len() == 0 {
		return ""
	}
	return l.T("terms.continued", "Move", l.Numbered(given.Undo(1).Position(), given.LastMove()))
}
