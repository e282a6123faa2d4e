package analysis

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
)

// isPlanned reports whether the member's conditional lines cover a line that leaves the game.
func (b *board) isPlanned(line chess.Line) bool {
	return line.Len() > b.main().Len() && slices.ContainsFunc(b.plans, func(plan chess.Line) bool { return begins(plan, line) })
}

// plannable returns the moves up to the position on the board as a conditional line, which ends with
// the member's reply, or nothing if they make none.
func (b *board) plannable() []chess.Move {
	moves := b.ahead()
	if side, _ := b.playsOn(); len(moves) > 0 && b.shown().Position().Turn() == side {
		moves = moves[:len(moves)-1]
	}
	if len(moves) < 2 || b.hosted.Terms.Control.IsLive() {
		return nil
	}
	return moves
}

func (b *board) savePlan(ctx context.Context, c *chat.Call) (news string, err error) {
	moves := b.plannable()
	if len(moves) == 0 {
		return b.T("analysis.plan.too-late"), nil
	}
	err = b.changePlans(ctx, c, func(g game.Game, player game.PlayerID, now game.Now) (game.Game, error) {
		return g.AddPlan(player, moves, now)
	})
	if contradiction, is := errors.AsType[*game.Contradiction](err); is {
		return "", c.Refuse("analysis.plan.contradicts", "Line", b.Numbered(b.main().Position(), contradiction.Saved...))
	}
	if b.hosted.Awaits(b.owner.member) {
		return b.T("analysis.plan.saved-play-first", "Move", b.Notation.SAN(b.main().Position(), moves[0])), err
	}
	return b.T("analysis.plan.saved"), err
}

// dropPlan removes the conditional lines that begin as the board's line does. It stays as a variation.
func (b *board) dropPlan(ctx context.Context, c *chat.Call) (news string, err error) {
	if !b.isPlanned(b.line) {
		return b.T("analysis.plan.not-there"), nil
	}
	moves := b.line.Moves()[b.main().Len():]
	// A sheet that is full must not stop a conditional line from being removed.
	if err := b.keep(ctx, b.line); err != nil && !errors.Is(err, errTooManyVariations) {
		return "", err
	}
	err = b.changePlans(ctx, c, func(g game.Game, player game.PlayerID, now game.Now) (game.Game, error) {
		return g.RemovePlan(player, moves, now)
	})
	return b.T("analysis.plan.removed"), err
}

func (b *board) changePlans(ctx context.Context, c *chat.Call, change func(game.Game, game.PlayerID, game.Now) (game.Game, error)) error {
	after, err := b.viewer.Host.Act(ctx, c.Request, host.Board{Game: b.hosted.ID, Turn: b.hosted.Turn},
		func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
			g, err := change(g, player, now)
			return g, nil, err
		})
	if err == nil {
		b.setGame(after)
	}
	return err
}
