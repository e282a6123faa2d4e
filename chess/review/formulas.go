package review

import (
	"math"

	"pawnpost/chess/engine"
)

// Percent is from 0 to 100.
type Percent float64

// decisive is the advantage that counts as much as a mate.
const decisive engine.Centipawns = 1000

// WinChance returns the winning chances of the side that has a score.
func WinChance(score engine.Score) Percent {
	return Percent(100 / (1 + math.Exp(-0.00368208*float64(score.Centipawns(decisive)))))
}

// MoveAccuracy returns the accuracy of a move that cost so many points of win chance.
func MoveAccuracy(drop Percent) Percent {
	return Percent(min(max(103.1668*math.Exp(-0.0435442*float64(drop))-3.1669+1, 0), 100))
}

// Verdict says how bad a move was. A worse one is greater.
type Verdict uint8

// The verdicts.
const (
	Fine Verdict = iota
	Inaccuracy
	Mistake
	Blunder
)

// String returns the verdict in lower case, such as "blunder".
func (v Verdict) String() string {
	return [...]string{"fine", "inaccuracy", "mistake", "blunder"}[min(v, Blunder)]
}

// Judge returns the verdict on a move from the mover's scores before and after it.
func Judge(before, after engine.Score) Verdict {
	switch {
	case mates(after) || mates(before.Negate()):
		return Fine
	case mates(before):
		return mateVerdict(after)
	case mates(after.Negate()):
		return mateVerdict(before.Negate())
	}
	return dropVerdict(WinChance(before) - WinChance(after))
}

func dropVerdict(drop Percent) Verdict {
	switch {
	case drop >= 15:
		return Blunder
	case drop >= 10:
		return Mistake
	case drop >= 5:
		return Inaccuracy
	}
	return Fine
}

// mates reports whether the side with the score has a forced mate, or has given it.
func mates(score engine.Score) bool {
	_, forced := score.Mate()
	return forced && score.Centipawns(1) > 0
}

// mateVerdict judges losing or allowing a mate by the lead that the winner has without it.
func mateVerdict(lead engine.Score) Verdict {
	switch c := lead.Centipawns(decisive); {
	case c > 999:
		return Inaccuracy
	case c > 700:
		return Mistake
	}
	return Blunder
}

// sharpness returns the weight of each move: how much the win chances swing up to it.
// There is one more chance than there are moves.
func sharpness(chances []Percent) []float64 {
	weights := make([]float64, len(chances)-1)
	window := min(max(len(weights)/10, 2), 8)
	for i := range weights {
		first := max(i+2-window, 0)
		weights[i] = min(max(deviation(chances[first:first+window]), 0.5), 12)
	}
	return weights
}

func deviation(values []Percent) float64 {
	var mean, variance Percent
	for _, v := range values {
		mean += v / Percent(len(values))
	}
	for _, v := range values {
		variance += (v - mean) * (v - mean) / Percent(len(values))
	}
	return math.Sqrt(float64(variance))
}

// accuracy gathers one side's moves into the accuracy of its game.
type accuracy struct{ moves, reciprocals, weighted, weights float64 }

func (a *accuracy) add(move Percent, weight float64) {
	a.moves++
	a.reciprocals += 1 / max(float64(move), 1) // A single zero would make the whole mean zero.
	a.weighted += weight * float64(move)
	a.weights += weight
}

// total is the average of the harmonic and the weighted mean, and zero without moves.
func (a *accuracy) total() Percent {
	if a.moves == 0 {
		return 0
	}
	return Percent(min((a.moves/a.reciprocals+a.weighted/a.weights)/2, 100))
}
