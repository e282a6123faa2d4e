package league

import (
	"cmp"
	"slices"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

const (
	// fewestApart is the fewest players left over who get a division of their own.
	fewestApart = 3
	// twoMoveFrom is the size of division from which two players go each way, and not one.
	twoMoveFrom = 6
)

// Stays reports whether a player of the latest season keeps their place for the next.
func (l League) Stays(player game.PlayerID) bool {
	m, joined := l.Member(player)
	return joined && !m.New
}

// Ranking lists those of a division who stay, best first. The higher seed is ahead where no tiebreak decides.
func (l League) Ranking(d int) (staying []game.Player) {
	for _, s := range l.Divisions[d].Standings() {
		if l.Stays(s.Entrant.Player.ID) {
			staying = append(staying, s.Entrant.Player)
		}
	}
	return staying
}

// Moves splits a division's Ranking into those in the places for promotion, those in between and those in
// the places for relegation. Whoever has dropped out takes the last place, and so spares someone.
func (l League) Moves(d int) (up, level, down []game.Player) {
	if l.Moved != nil {
		return l.seated(d, l.Moved[d].Up), nil, l.seated(d, l.Moved[d].Down)
	}
	ranking := l.Ranking(d)
	top := l.promoted(d)
	bottom := min(len(ranking), len(l.Divisions[d].Entrants)-l.promoted(d+1))
	return ranking[:top], ranking[top:bottom], ranking[bottom:]
}

// Moved has the seats of those who went up and down from a division.
type Moved struct{ Up, Down []tournament.Seat }

// Archived returns the latest season as it is kept once the next has begun. It has who did move, which free places and
// newcomers can make others than [League.Moves] foretold. Rulings still change its standings, but no longer that.
func (l League) Archived(next League) League {
	moved := make([]Moved, len(l.Divisions))
	for d, division := range l.Divisions {
		for _, p := range l.Ranking(d) {
			seat, _ := division.Seat(p.ID)
			if now, _ := next.DivisionOf(p.ID); now < d {
				moved[d].Up = append(moved[d].Up, seat)
			} else if now > d {
				moved[d].Down = append(moved[d].Down, seat)
			}
		}
	}
	l.Moved = moved
	return l
}

func (l League) seated(d int, seats []tournament.Seat) (players []game.Player) {
	for _, seat := range seats {
		players = append(players, l.Divisions[d].Entrants[seat].Player)
	}
	return players
}

// promoted returns how many go up from a division.
func (l League) promoted(d int) int {
	if d == 0 || d == len(l.Divisions) {
		return 0
	}
	places := 1
	if l.Size >= twoMoveFrom && len(l.Divisions[d].Entrants) >= twoMoveFrom {
		places = 2
	}
	return min(places, len(l.Ranking(d)))
}

// ladder orders the members for the next season: by the last one, after promotion and relegation, and then newcomers by rating.
func (l League) ladder(ratings Ratings) (ladder []Member) {
	var falling []game.Player
	for d := range l.Divisions {
		up, level, down := l.Moves(d)
		for _, p := range slices.Concat(up, falling, level) {
			m, _ := l.Member(p.ID)
			ladder = append(ladder, m)
		}
		falling = down
	}
	newcomers := slices.DeleteFunc(slices.Clone(l.Members), func(m Member) bool { return !m.New })
	slices.SortStableFunc(newcomers, func(a, b Member) int { return cmp.Compare(ratings[b.Player.ID], ratings[a.Player.ID]) })
	return append(ladder, newcomers...)
}

// cut fills divisions from the top, so that no newcomer can undo a promotion. Too few left over join the last.
func cut(ladder []Member, size int) (divisions [][]Member) {
	for len(ladder) >= size+fewestApart {
		divisions, ladder = append(divisions, ladder[:size]), ladder[size:]
	}
	return append(divisions, ladder)
}

// Winner returns the best of a division who saw it through, whether or not they stay for the next season.
// Nobody wins without scoring, as when all their games were voided.
func (l League) Winner(d int) (winner game.Player, onTiebreaks, found bool) {
	best := slices.DeleteFunc(l.Divisions[d].Standings(), func(s tournament.Standing) bool { return s.Entrant.Withdrawn })
	if len(best) == 0 || best[0].Points == 0 {
		return game.Player{}, false, false
	}
	return best[0].Entrant.Player, len(best) > 1 && best[1].Points == best[0].Points, true
}
