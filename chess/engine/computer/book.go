package computer

import (
	"context"
	"math/rand/v2"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/opening"
)

// Bad openings have names too, so a named move must also be among the bookLines best,
// and within bookMargin of the very best.
const (
	bookLines                    = 5
	bookMargin engine.Centipawns = 35
	bookNodes                    = 10_000
	// decisive is a score beyond which the margin does not matter.
	decisive engine.Centipawns = 10_000
)

// inBook reports whether any move leads to a named opening.
func inBook(p chess.Position) bool {
	return slices.ContainsFunc(p.LegalMoves(), func(m chess.Move) bool { return isNamed(p, m) })
}

func isNamed(p chess.Position, m chess.Move) bool {
	next, err := p.Play(m)
	_, named := opening.At(next)
	return named && err == nil
}

// openingMove picks at random among the sound named moves, or else plays the best move.
func (p Player) openingMove(ctx context.Context, request engine.Request, random *rand.Rand) (Choice, error) {
	request.Lines = bookLines
	request.Limits.Nodes, request.Limits.Depth = max(request.Limits.Nodes, bookNodes), 0
	if request.Flaws != (engine.Flaws{}) {
		request.Flaws.Oversight, request.Flaws.Misjudgement = 0, bookMargin/2
	}
	analysis, err := p.Engine.Search(ctx, request)
	var sound []chess.Move
	for _, line := range analysis.Lines {
		loss := analysis.Lines[0].Score.Centipawns(decisive) - line.Score.Centipawns(decisive)
		if loss <= bookMargin && isNamed(request.Line.Position(), line.Moves[0]) {
			sound = append(sound, line.Moves[0])
		}
	}
	if len(sound) > 0 {
		analysis.Best = sound[random.IntN(len(sound))]
	}
	return Choice{analysis.Best, analysis.Engine}, err
}
