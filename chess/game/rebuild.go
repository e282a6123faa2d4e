package game

import "pawnpost/chess"

// lostOffers is more offers than a game can have seen since any copy of it was made.
const lostOffers = 1 << 12

// Rebuild brings an old copy of a game in progress up to what is known of it from elsewhere: a
// line from the same start and given moves, how it ended if it has, and its latest turn. The moves
// cost no time. Offers and conditional lines go, since they may have been withdrawn, and no turn
// or offer that the game has had is given out again.
func (g Game) Rebuild(line chess.Line, outcome chess.Outcome, endedBy chess.Color, latest Turn, now Now) Game {
	g.Clock.Shown = false
	own, known := g.Line.Moves(), line.Moves()
	shared := 0
	for shared < min(len(own), len(known)) && own[shared] == known[shared] {
		shared++
	}
	if shared < len(own) {
		g = g.undo(len(own)-shared, now)
	}
	for _, m := range known[shared:] {
		g, _ = g.play(m, 0, now)
	}
	if outcome.Over() {
		g = g.conclude(outcome, endedBy, now)
	}
	g.DrawOffer, g.TakebackOffer, g.Plans = Offer{}, Offer{}, [2][]Plan{}
	g.LastOffer += lostOffers
	g.Turn = max(g.Turn, latest)
	return g.nextTurn(Latest{}, now)
}
