package miner

import (
	"math"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/material"
)

const minEstimate, maxEstimate = 400, 3000

// trait names something countable about a puzzle that makes it harder or easier.
type trait string

// estimate is a weighted sum of traits, in tens so as not to look exact.
func estimate(s solution, themes []puzzle.Theme) int {
	rating := 0.0
	s.traits(themes, func(name trait, amount float64) { rating += ratingWeights[name] * amount })
	return min(max(int(math.Round(rating/10))*10, minEstimate), maxEstimate)
}

func (s solution) traits(themes []puzzle.Theme, add func(trait, float64)) {
	add("base", 1)
	for _, theme := range themes {
		add(trait(theme), 1)
	}
	start, solver := s[0].before, s.solver()
	add("log moves", math.Log(float64(len(s))))
	add("lead at start", float64(min(max(material.Lead(start, solver), -9), 9)))
	add("pieces", float64(start.Board().Occupied().Count()))
	if !s.mates() {
		add("material won", float64(min(max(material.Lead(s.last().after, solver)-material.Lead(start, solver), -3), 9)))
	}
	s[0].traits(func(name trait, amount float64) { add("first: "+name, amount) })
	// Later moves are averaged, so that a long line does not run off the scale.
	for _, t := range s[1:] {
		later := func(name trait, amount float64) { add("later: "+name, amount/float64(len(s)-1)) }
		t.traits(later)
		later("log defences", math.Log(float64(len(t.prompt.before.LegalMoves()))))
	}
}

// traits describe how readily a move comes to mind, and how many others do.
func (t turn) traits(add func(trait, float64)) {
	solver, net := t.before.Turn(), material.Exchange(t.before, t.Move)
	moves := t.before.LegalMoves()
	var checks, captures, richer float64
	for _, m := range moves {
		if after(t.before, m).InCheck() {
			checks++
		}
		if material.Spoils(t.before, m) > 0 {
			captures++
			if material.Exchange(t.before, m) > max(net, 0) {
				richer++
			}
		}
	}
	add(trait(t.role().String()), 1)
	add("log choices", math.Log(float64(len(moves))))
	add("log checks", math.Log1p(checks))
	add("log captures", math.Log1p(captures))
	add("log richer captures", math.Log1p(richer))
	add("nets", float64(min(max(net, 0), 9)))
	add("distance", float64(t.From().Distance(t.To())))
	flag := func(name trait, holds bool) {
		if holds {
			add(name, 1)
		}
	}
	flag("checks", t.after.InCheck())
	flag("captures", t.taken() != chess.NoRole)
	flag("neither", !t.after.InCheck() && t.taken() == chess.NoRole)
	flag("offers", net < 0)
	flag("retreats", t.To().Advance(solver) < t.From().Advance(solver))
	flag("in check", t.before.InCheck())
	flag("takes the mover", t.prompt.Move != chess.NoMove && t.To() == t.prompt.To())
	flag("leaves a piece hanging", slices.ContainsFunc(t.after.LegalMoves(), func(m chess.Move) bool {
		return m.To() != t.To() && material.Spoils(t.after, m) > 1 && material.Exchange(t.after, m) > 1
	}))
}
