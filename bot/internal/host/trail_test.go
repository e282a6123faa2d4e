package host

import (
	"math/rand/v2"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

func TestATrailLeadsToItsOwnGameOrNowhere(t *testing.T) {
	draws := rand.New(rand.NewPCG(1, 2))
	wander := func(line chess.Line, plies int) chess.Line {
		for ; plies > 0 && !line.Outcome().Over(); plies-- {
			moves := line.Position().LegalMoves()
			line, _ = line.Play(moves[draws.IntN(len(moves))])
		}
		return line
	}
	for i := range 500 {
		g := game.Game{Line: wander(chess.NewLine(chess.Variants()[i%len(chess.Variants())].Start()), draws.IntN(300))}
		if draws.IntN(2) == 0 {
			g.Outcome, g.EndedBy = chess.Outcome{Result: chess.Draw, Ending: game.TimeoutWithoutMaterial}, chess.Black
		}
		trail, back := TrailOf(g), draws.IntN(20)
		// The earlier copy may have moves that were taken back since.
		found, certain := trail.follow(wander(g.Line.Undo(back), draws.IntN(3)))
		switch {
		case len(trail) > maxTrail:
			t.Errorf("%q is too long", trail)
		case certain && (!found.line.Equal(g.Line) || found.outcome != g.Outcome || found.endedBy != g.EndedBy):
			t.Errorf("%q led to another game", trail)
		case !certain && back <= 3:
			t.Errorf("%q cannot be followed from %d plies back", trail, back)
		}
	}
}

func TestATrailKeepsItsFormat(t *testing.T) {
	start := chess.NewLine(chess.Start())
	if found, certain := Trail("2,1c6n0xz,e2e4.e7e5,w,b,resignation").follow(start); !certain || found.line.Len() != 2 ||
		found.outcome != (chess.Outcome{Result: chess.WhiteWins, Ending: game.Resignation}) || found.endedBy != chess.Black {
		t.Errorf("it led to %+v, certain: %v", found, certain)
	}
	for _, unsound := range []Trail{"", "2,1,e2e4.e7e5", "3,1c6n0xz,e2e4.e7e5", "2,1c6n0xz,e2e4.e7e4", "2,1c6n0xz,e2e4.e7e5,x,b,resignation", "x,1c6n0xz,"} {
		if _, certain := unsound.follow(start); certain {
			t.Errorf("%q was followed", unsound)
		}
	}
}
