package tournament

import (
	"slices"

	"pawnpost/chess"
)

// TeamID identifies a team. The caller chooses it, and it is not zero.
type TeamID uint64

// Team is one side of a team match.
type Team struct {
	ID   TeamID
	Name string
}

// side returns a team's index in Teams, or -1.
func (s Settings) side(id TeamID) int {
	return slices.IndexFunc(s.Teams[:], func(team Team) bool { return team.ID == id })
}

func (s Settings) hasTwoTeams() bool { return s.side(0) < 0 && s.Teams[0].ID != s.Teams[1].ID }

// Squad returns the seats of a team's players who have not withdrawn. From the start on, the best comes first.
func (t Tournament) Squad(team TeamID) []Seat {
	return slices.DeleteFunc(t.active(), func(seat Seat) bool { return t.Entrants[seat].Team != team })
}

// TeamScores returns the points of each of the Teams in a team match.
func (t Tournament) TeamScores() (scores [2]Points) {
	if t.Settings.Format != Teams {
		return scores
	}
	for _, p := range t.Pairings {
		for color, mark := range p.Result.marks() {
			scores[t.Settings.side(t.Entrants[p.Seats[color]].Team)] += mark.Points()
		}
	}
	return scores
}

// checkTeam keeps half the places for each team, so that neither can shut the other out.
func (t Tournament) checkTeam(team TeamID) error {
	switch {
	case t.Settings.Format != Teams:
		return nil
	case t.Settings.side(team) < 0:
		return ErrNoTeam
	case 2*len(t.Squad(team)) >= t.Settings.Capacity():
		return ErrTeamFull
	default:
		return nil
	}
}

// fits reports whether all who have joined could have done so with this many places.
func (t Tournament) fits(places int) bool {
	overfull := func(team Team) bool { return len(t.Squad(team.ID)) > (places+1)/2 }
	return len(t.Entrants) <= places && (t.Settings.Format != Teams || !slices.ContainsFunc(t.Settings.Teams[:], overfull))
}

// withTeams hands the players of a team that is no longer in the match to the one that has replaced it.
func (t Tournament) withTeams(next Settings) Tournament {
	fresh := slices.DeleteFunc(slices.Clone(next.Teams[:]), func(team Team) bool { return t.Settings.side(team.ID) >= 0 })
	if len(fresh) == 0 {
		return t
	}
	t.Entrants = slices.Clone(t.Entrants)
	for i, e := range t.Entrants {
		if next.side(e.Team) < 0 {
			t.Entrants[i].Team = fresh[min(t.Settings.side(e.Team), len(fresh)-1)].ID
		}
	}
	return t
}

// teamBoards pairs the first round, in which the first team has White on odd boards, or the return round.
func (t Tournament) teamBoards() (boards [][2]Seat) {
	if t.Round > 0 {
		return t.returnBoards()
	}
	first, second := t.Squad(t.Settings.Teams[0].ID), t.Squad(t.Settings.Teams[1].ID)
	for i := range min(len(first), len(second)) {
		var seats [2]Seat
		seats[i%2], seats[1-i%2] = first[i], second[i]
		boards = append(boards, seats)
	}
	return boards
}

// returnBoards swaps the colours. The best reserve of its team takes the board of a player who has withdrawn.
func (t Tournament) returnBoards() (boards [][2]Seat) {
	reserves := slices.DeleteFunc(t.active(), func(seat Seat) bool {
		return slices.ContainsFunc(t.Pairings, func(p Pairing) bool { return slices.Contains(p.Seats[:], seat) })
	})
	for _, p := range t.Pairings {
		seats := [2]Seat{p.Seats[chess.Black], p.Seats[chess.White]}
		for color, seat := range seats {
			if e := t.Entrants[seat]; e.Withdrawn && len(reserves) > 0 && t.Entrants[reserves[0]].Team == e.Team {
				seats[color], reserves = reserves[0], reserves[1:]
			}
		}
		boards = append(boards, seats)
	}
	return boards
}
