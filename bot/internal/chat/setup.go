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
	draft.Terms.Rated = !atOdds && c.Rated() && (c.Text("fen") == "" || draft.Start == chess.Start())
	return nil
}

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
	default:
		return found.Shown(), nil
	}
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
