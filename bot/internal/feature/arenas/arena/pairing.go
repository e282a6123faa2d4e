package arena

import (
	"cmp"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

const (
	// LastMoments is the time before the end in which no game begins.
	LastMoments = 2 * time.Minute
	// RematchWait is how long two who have just met wait for someone else to come free.
	RematchWait = 30 * time.Second
)

// GameLength is how long a game of 40 moves can take.
func GameLength(control game.TimeControl) time.Duration { return 2 * 40 * control.Pace() }

// Arena is one that is running.
type Arena struct {
	Control game.TimeControl
	Ends    time.Time
	// Players are by seat.
	Players []Player
}

// Pairing is a game to begin. Seats is indexed by colour, and boards count from 1.
type Pairing struct {
	Seats [2]tournament.Seat
	Board int
}

type pair [2]Player

// TakesGames reports whether a game can still begin.
func (a Arena) TakesGames(at time.Time) bool { return at.Before(a.Ends.Add(-LastMoments)) }

// Pair returns the games to begin now, from the top of the standings down.
func (a Arena) Pair(at time.Time) []Pairing {
	var ready []Player
	for _, p := range a.Players {
		if p.IsReady(at) {
			ready = append(ready, p)
		}
	}
	if len(ready) < 2 || !a.TakesGames(at) {
		return nil
	}
	ready = byScore(ready)
	pairs := matchAllButOne(ready)
	if len(pairs) == 0 && len(ready) == 2 && a.mayMeetAgain(pair(ready), at) {
		pairs = []pair{pair(ready)}
	}
	pairings := make([]Pairing, len(pairs))
	for i, board := range a.boardsFor(pairs, at) {
		pairings[i] = Pairing{pairs[i].colored(), board}
	}
	return pairings
}

// NextChance returns the earliest time at which there can be two to pair, unless someone joins or comes back.
// It is at most a [Rest] away, since a game may end at any moment.
func (a Arena) NextChance(at time.Time) time.Time {
	free := []time.Time{at.Add(Rest), at.Add(Rest)}
	for _, p := range a.Players {
		if p.Paused == "" && p.Playing == 0 && a.TakesGames(at) {
			free = append(free, p.Ready)
		}
	}
	slices.SortFunc(free, time.Time.Compare)
	return free[1]
}

// meetings counts the games in a row that either of two has just had against the other.
func meetings(a, b Player) (most int) {
	if a.Opponent == b.Seat {
		most = a.Meetings
	}
	if b.Opponent == a.Seat {
		most = max(most, b.Meetings)
	}
	return most
}

// mayMeetAgain lets two go on at once if they are alone. Otherwise they wait a little, and before a third game for
// as long as a game takes, so that pairs who finish at different moments still mix.
func (a Arena) mayMeetAgain(two pair, at time.Time) bool {
	var wait time.Duration
	for _, p := range a.Players {
		switch {
		case p.Paused != "" || p.Seat == two[0].Seat || p.Seat == two[1].Seat:
		case p.Playing == 0:
			return false
		case meetings(two[0], two[1]) == 1:
			wait = RematchWait
		default:
			wait = GameLength(a.Control)
		}
	}
	return at.Sub(two[0].Ready) >= wait && at.Sub(two[1].Ready) >= wait
}

// matchAllButOne leaves out, of an odd number, whoever has waited least and can be spared.
func matchAllButOne(ready []Player) (best []pair) {
	if len(ready)%2 == 0 {
		return match(ready)
	}
	newest := slices.SortedFunc(slices.Values(ready), func(a, b Player) int {
		return cmp.Or(b.Ready.Compare(a.Ready), b.Played()-a.Played(), int(b.Seat-a.Seat))
	})
	for _, out := range newest {
		if pairs := match(slices.DeleteFunc(slices.Clone(ready), func(p Player) bool { return p.Seat == out.Seat })); len(pairs) > len(best) {
			best = pairs
		}
		if len(best) == len(ready)/2 {
			break
		}
	}
	return best
}

// match gives each player the next in rank whom they have not just met.
func match(ranked []Player) (pairs []pair) {
	var over []Player
	for rest := slices.Clone(ranked); len(rest) > 0; {
		first := rest[0]
		rest = rest[1:]
		if i := slices.IndexFunc(rest, func(p Player) bool { return meetings(first, p) == 0 }); i >= 0 {
			pairs = append(pairs, pair{first, rest[i]})
			rest = slices.Delete(rest, i, i+1)
		} else {
			over = append(over, first)
		}
	}
	for ; len(over) >= 2; over = over[2:] {
		pairs = withSwap(pairs, over[0], over[1])
	}
	return pairs
}

// withSwap finds opponents for two who have just met, by splitting the lowest pair that suits.
func withSwap(pairs []pair, a, b Player) []pair {
	for i, split := range slices.Backward(pairs) {
		for side := range split {
			if meetings(split[side], a) == 0 && meetings(split[1-side], b) == 0 {
				pairs[i] = pair{split[side], a}
				return append(pairs, pair{split[1-side], b})
			}
		}
	}
	return pairs
}

// colored gives White to whoever has had it less, or else had Black last, or else is ranked higher.
func (two pair) colored() [2]tournament.Seat {
	if cmp.Or(two[0].Whites-two[1].Whites, two[1].dueWhite()-two[0].dueWhite()) > 0 {
		return [2]tournament.Seat{two[1].Seat, two[0].Seat}
	}
	return [2]tournament.Seat{two[0].Seat, two[1].Seat}
}

func (p Player) dueWhite() int {
	switch {
	case p.Latest == 0:
		return 0
	case p.Color == chess.Black:
		return 1
	default:
		return -1
	}
}

// boardsFor gives each pair the last board of one of them, or else the first that is free. It takes one whose
// last players are still looking at their result only to save opening another.
func (a Arena) boardsFor(pairs []pair, at time.Time) []int {
	taken, watched, opened := map[int]bool{0: true}, map[int]bool{}, 0
	for _, p := range a.Players {
		taken[p.Board] = taken[p.Board] || p.Playing != 0
		watched[p.Board] = watched[p.Board] || p.Ready.After(at)
		opened = max(opened, p.Board)
	}
	boards := make([]int, len(pairs))
	offer := func(i, board int) {
		if boards[i] == 0 && !taken[board] {
			boards[i], taken[board] = board, true
		}
	}
	for side := range 2 {
		for i, two := range pairs {
			offer(i, two[side].Board)
		}
	}
	for i := range pairs {
		for board := 1; board <= opened; board++ {
			if !watched[board] {
				offer(i, board)
			}
		}
		for board := 1; boards[i] == 0; board++ {
			offer(i, board)
		}
	}
	return boards
}
