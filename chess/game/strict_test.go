package game

import (
	"testing"

	"pawnpost/chess"
)

var strict = Terms{Strict: true}

func touch(square chess.Square) action {
	return func(g Game, p PlayerID, now Now) (Game, []Notice, error) {
		g, err := g.Touch(p, square, now)
		return g, nil, err
	}
}

func TestATouchedPieceHasToMove(t *testing.T) {
	tb := newTable(t, strict, "").do(ann, touch(chess.G1)).do(ann, touch(chess.G1))
	tb.refuse(ann, touch(chess.E2), ErrTouched).refuse(ann, move(tb.parse("e4")[0]), ErrTouched)
	tb.play("Nh3 e5 e4").wantMoves("Nh3 e5 e4")
}

func TestTouchBindsOnlyAPieceThatCanMoveInAStrictGame(t *testing.T) {
	newTable(t, untimed, "").do(ann, touch(chess.G1)).play("e4")
	for _, square := range []chess.Square{chess.C3, chess.F1, chess.B4, chess.E4, chess.NoSquare} {
		newTable(t, strict, "d4 e6 Nc3 Bb4").do(ann, touch(square)).play("a3")
	}
}

func TestOnlyThePlayerToMoveTouches(t *testing.T) {
	newTable(t, strict, "").refuse(bo, touch(chess.E2), ErrNotYourTurn).refuse(cy, touch(chess.E2), ErrNotPlayer)
}

func TestCastlingNeedsTheKingTouchedFirst(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
	tb := newTableAt(t, fen, strict).do(ann, touch(chess.H1))
	tb.refuse(ann, move(tb.parse("O-O")[0]), ErrTouched)
	newTableAt(t, fen, strict).do(ann, touch(chess.E1)).play("O-O")
}

func TestStrictGamesHaveNoTakebacks(t *testing.T) {
	newTable(t, strict, "e4 e5").refuse(ann, Game.Takeback, ErrNoTakebacks).refuse(bo, Game.AskTakeback, ErrNoTakebacks)
}
