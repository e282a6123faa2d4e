// Package arena has the rules of an arena as pure transitions: its scoring, ranking and pairing.
// Players go by seat, so nothing here names a member. Player and Game are stored as JSON, and their fields keep their names.
package arena

import (
	"cmp"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/tournament"
)

const (
	winPoints, drawPoints = 2, 1
	// winsToDouble is the streak from which points count twice.
	winsToDouble = 2
	// performanceStep is how far above an opponent's rating a win is taken to be, and a loss below.
	performanceStep = 500
)

// Score is the sum of one player's results.
type Score struct {
	Points              int `json:",omitzero"`
	Wins, Draws, Losses int `json:",omitzero"`
	// Streak counts their latest wins in a row.
	Streak int `json:",omitzero"`
	// Opposition is the sum of the opponents' ratings, in the games that were played.
	Opposition int `json:",omitzero"`
	// Absentees have forfeited a game to them, which gives points only once.
	Absentees []tournament.Seat `json:",omitzero"`
}

// Played counts the games that were neither forfeited nor voided.
func (s Score) Played() int { return s.Wins + s.Draws + s.Losses }

// Doubles reports whether the next game's points count twice.
func (s Score) Doubles() bool { return s.Streak >= winsToDouble }

// Performance is the rating at which the player has played. It is zero without a game.
func (s Score) Performance() int {
	return (s.Opposition + performanceStep*(s.Wins-s.Losses)) / max(s.Played(), 1)
}

// with adds a player's next game. One that is void or has no result changes nothing.
func (s Score) with(g Game, seat tournament.Seat) Score {
	side, factor := g.Side(seat), 1
	if s.Doubles() {
		factor = 2
	}
	switch absentee, forfeited := g.absentee(); {
	case forfeited && absentee == side:
		s.Streak = 0
		return s
	case forfeited:
		if opponent := g.Seats[absentee]; !slices.Contains(s.Absentees, opponent) {
			s.Points, s.Absentees = s.Points+winPoints, append(slices.Clip(s.Absentees), opponent)
		}
		return s
	case g.Result == tournament.Draw:
		s.Points, s.Draws, s.Streak = s.Points+factor*drawPoints, s.Draws+1, 0
	case g.Result == wonBy[side]:
		s.Points, s.Wins, s.Streak = s.Points+factor*winPoints, s.Wins+1, s.Streak+1
	case g.Result == wonBy[side.Other()]:
		s.Losses, s.Streak = s.Losses+1, 0
	default:
		return s
	}
	s.Opposition += g.Ratings[side.Other()]
	return s
}

var wonBy = [2]tournament.Result{chess.White: tournament.WhiteWins, chess.Black: tournament.BlackWins}

// ScoreOf adds up a player's games, given in the order in which they began.
func ScoreOf(seat tournament.Seat, games []Game) (s Score) {
	for _, g := range games {
		s = s.with(g, seat)
	}
	return s
}

// compare puts the better score first. Any game ranks above none.
func (s Score) compare(other Score) int {
	return cmp.Or(other.Points-s.Points, min(other.Played(), 1)-min(s.Played(), 1), other.Performance()-s.Performance())
}

// Standing is a player's place. Rank counts from 1 and may be shared. It is zero for one who has withdrawn.
type Standing struct {
	Player
	Entrant tournament.Entrant
	Rank    int
}

// Standings ranks the players, who are given by seat as the entrants are. Those who have withdrawn come last.
func Standings(entrants []tournament.Entrant, players []Player) (ranked []Standing) {
	var withdrawn []Standing
	for _, p := range byScore(players) {
		s := Standing{Player: p, Entrant: entrants[p.Seat]}
		if s.Entrant.Withdrawn {
			withdrawn = append(withdrawn, s)
			continue
		}
		if s.Rank = len(ranked) + 1; s.Rank > 1 && ranked[len(ranked)-1].compare(p.Score) == 0 {
			s.Rank = ranked[len(ranked)-1].Rank
		}
		ranked = append(ranked, s)
	}
	return append(ranked, withdrawn...)
}

func byScore(players []Player) []Player {
	return slices.SortedFunc(slices.Values(players), func(a, b Player) int { return cmp.Or(a.compare(b.Score), int(a.Seat-b.Seat)) })
}
