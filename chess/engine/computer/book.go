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

// inBook reports whether any move opens the game.
func inBook(line chess.Line) bool {
	return slices.ContainsFunc(line.Position().LegalMoves(), func(m chess.Move) bool { return opens(line, m) })
}

// opens reports whether a move leads to a named opening. Variants have none, so there any first move of
// a side will do: otherwise a level without flaws would play one game for ever.
func opens(line chess.Line, m chess.Move) bool {
	p := line.Position()
	if !p.Variant().IsOrthodox() {
		return line.Len() < 2 && line.Start().IsStart()
	}
	next, err := p.Play(m)
	_, named := opening.At(next)
	return named && err == nil
}

// openingMove picks at random among the sound moves that open the game, or else plays the best move.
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
		if loss <= bookMargin && opens(request.Line, line.Moves[0]) {
			sound = append(sound, line.Moves[0])
		}
	}
	if len(sound) > 0 {
		analysis.Best = sound[random.IntN(len(sound))]
	}
	return Choice{analysis.Best, analysis.Engine}, err
}
