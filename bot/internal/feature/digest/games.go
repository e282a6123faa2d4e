package digest

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// gamesRead is how many of a server's finished games a digest goes by, the last to begin first.
	gamesRead = 5000
	// leastUpset is in rating points, and leastStreak in wins.
	leastUpset  = 100
	leastStreak = 3
	// told is how many upsets a digest has room for, and how many streaks.
	told = 3
)

// upset is a win against a higher rating.
type upset struct {
	Game          game.ID `json:",string"`
	Winner, Loser game.Player
	Gap           int
}

// streak is a member's wins in a row, up to a Game.
type streak struct {
	Game   game.ID `json:",string"`
	Player game.Player
	Wins   int
}

// outing is one player's side of a game.
type outing struct {
	game  game.ID
	ended time.Time
	won   bool
}

// tally sums up a week's games between people, which it is given in any order.
type tally struct {
	week
	audience
	games, live int
	// read counts all that it was given, and earliest is when the first of those began.
	read     int
	earliest time.Time
	names    map[ids.Member]string
	outings  map[ids.Member][]outing
	upsets   []upset
}

func newTally(w week, a audience) *tally {
	return &tally{week: w, audience: a, earliest: w.To, names: map[ids.Member]string{}, outings: map[ids.Member][]outing{}}
}

// add leaves out forfeits. A game of a variant is counted, but makes no upset or streak.
// A game that the readers may not hear of counts for nothing, but still ends a streak.
func (t *tally) add(g storage.Game) error {
	if t.read++; g.Started.Before(t.earliest) {
		t.earliest = g.Started
	}
	result := g.Outcome.Result
	if !t.has(g.Ended) || result == chess.Undecided || !g.UnderWay() || g.Has(game.Computer) || g.ByVote() ||
		t.isBarred(g.Players[chess.White].ID) || t.isBarred(g.Players[chess.Black].ID) {
		return nil
	}
	seen := t.sees(g.Home.Parent)
	for _, side := range [...]chess.Color{chess.White, chess.Black} {
		if !g.Variant().IsOrthodox() {
			break
		}
		p, won := g.Players[side], result == chess.WinFor(side)
		if p.ID.IsPerson() && (seen || !won) {
			t.outings[p.ID] = append(t.outings[p.ID], outing{g.ID, g.Ended, won})
		}
		if p.ID.IsPerson() && seen {
			t.names[p.ID] = cmp.Or(t.names[p.ID], p.Name)
		}
		if won && seen {
			t.addUpset(g, side)
		}
	}
	if !seen {
		return nil
	}
	if t.games++; ratings.PoolOf(g.Terms.Control) == ratings.LivePool {
		t.live++
	}
	return nil
}

// addUpset takes no newcomer's rating for a measure of them: the gap has to be more than the doubt about the two.
func (t *tally) addUpset(g storage.Game, side chess.Color) {
	own, other := g.Ratings[side].Before, g.Ratings[side.Other()].Before
	u := upset{g.ID, g.Players[side], g.Players[side.Other()], other.Points() - own.Points()}
	known := own.Deviation > 0 && other.Deviation > 0 && float64(u.Gap) > math.Hypot(own.Deviation, other.Deviation)
	if g.Rated() && known && u.Gap >= leastUpset && u.Winner.ID.IsPerson() && u.Loser.ID.IsPerson() {
		t.upsets = append(t.upsets, u)
	}
}

// isCut reports whether games that began within the week were left unread.
func (t *tally) isCut() bool { return t.read >= gamesRead && !t.earliest.Before(t.From) }

// greatestUpsets has one at most for each winner.
func (t *tally) greatestUpsets() (greatest []upset) {
	slices.SortFunc(t.upsets, func(a, b upset) int { return cmp.Or(b.Gap-a.Gap, cmp.Compare(a.Game, b.Game)) })
	for _, u := range t.upsets {
		if len(greatest) < told && !slices.ContainsFunc(greatest, func(other upset) bool { return other.Winner.ID == u.Winner.ID }) {
			greatest = append(greatest, u)
		}
	}
	return greatest
}

func (t *tally) longestStreaks() (longest []streak) {
	for _, member := range slices.Sorted(maps.Keys(t.outings)) {
		outings := t.outings[member]
		slices.SortFunc(outings, func(a, b outing) int { return cmp.Or(a.ended.Compare(b.ended), cmp.Compare(a.game, b.game)) })
		best, run := streak{Player: game.Player{ID: member, Name: t.names[member]}}, 0
		for _, o := range outings {
			if run++; !o.won {
				run = 0
			} else if run > best.Wins {
				best.Game, best.Wins = o.game, run
			}
		}
		if best.Wins >= leastStreak {
			longest = append(longest, best)
		}
	}
	slices.SortStableFunc(longest, func(a, b streak) int { return b.Wins - a.Wins })
	return longest[:min(len(longest), told)]
}
