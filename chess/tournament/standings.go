package tournament

import (
	"cmp"
	"slices"

	"pawnpost/chess"
)

// Encounter is a pairing as one player sees it, or their bye.
type Encounter struct {
	Round int
	Mark  Mark
	// Opponent and Color mean nothing for a bye.
	Opponent Seat
	Color    chess.Color
}

// Standing is a player's line in the standings.
type Standing struct {
	// Rank counts from 1, and is shared by players whom no tiebreak separates.
	Rank    int
	Seat    Seat
	Entrant Entrant

	Points, Buchholz, SonnebornBerger Points
	// Wins counts games won at the board.
	Wins int
	// Encounters is in the order of the rounds.
	Encounters []Encounter
}

// Standings returns every entrant who is not [Tournament.Struck], best first, by the results so far.
func (t Tournament) Standings() []Standing {
	histories, struck := t.histories(), t.Struck()
	// missed counts the rounds of a Swiss since a withdrawal.
	worth, missed := make([]Points, len(histories)), make([]Points, len(histories))
	for seat, history := range histories {
		if t.Settings.Format == Swiss {
			missed[seat] = Points(t.Round - len(history))
		}
		histories[seat] = slices.DeleteFunc(history, func(e Encounter) bool { return slices.Contains(struck, e.Opponent) })
		worth[seat] = total(histories[seat]) + missed[seat]*Drew.Points()
	}
	unplayedAsSelf := t.Settings.Format == Swiss && t.scoring() == FIDE2024
	standings := make([]Standing, 0, len(histories))
	for seat, history := range histories {
		if slices.Contains(struck, Seat(seat)) {
			continue
		}
		s := Standing{Seat: Seat(seat), Entrant: t.Entrants[seat], Points: total(history), Encounters: history}
		if unplayedAsSelf {
			s.Buchholz = missed[seat] * s.Points
		}
		for _, e := range history {
			opponent := worth[e.Opponent]
			switch {
			case e.Mark == Unfinished || e.Mark == Voided:
				continue
			case e.Mark == Bye || unplayedAsSelf && e.Mark.unplayed():
				opponent = s.Points
			case e.Mark == Won:
				s.Wins++
			}
			s.Buchholz += opponent
			s.SonnebornBerger += opponent * e.Mark.Points()
		}
		standings = append(standings, s)
	}
	slices.SortStableFunc(standings, t.Settings.Format.order)
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && t.Settings.Format.order(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

func (f Format) order(a, b Standing) int {
	buchholz := 0
	if f == Swiss {
		buchholz = cmp.Compare(b.Buchholz, a.Buchholz)
	}
	return cmp.Or(cmp.Compare(b.Points, a.Points), buchholz,
		cmp.Compare(b.SonnebornBerger, a.SonnebornBerger), cmp.Compare(b.Wins, a.Wins))
}

// histories returns each seat's encounters.
func (t Tournament) histories() [][]Encounter {
	histories := make([][]Encounter, len(t.Entrants))
	for _, p := range t.Pairings {
		for side, mark := range p.Result.marks() {
			if mark == Unfinished && t.State == Cancelled {
				mark = Voided
			}
			seat := p.Seats[side]
			histories[seat] = append(histories[seat], Encounter{p.Round, mark, p.Seats[1-side], chess.Color(side)})
		}
	}
	for seat, e := range t.Entrants {
		if e.Bye != 0 {
			// Up to their bye, a player had one game in every round.
			histories[seat] = slices.Insert(histories[seat], e.Bye-1, Encounter{Round: e.Bye, Mark: Bye})
		}
	}
	return histories
}

func total(history []Encounter) Points {
	var sum Points
	for _, e := range history {
		sum += e.Mark.Points()
	}
	return sum
}
