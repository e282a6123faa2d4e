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
	// Rank counts from 1, and is shared by players whom no tiebreak separates. In a team match it is the team's.
	Rank    int
	Seat    Seat
	Entrant Entrant

	Points, Buchholz, SonnebornBerger Points
	// Wins counts games won at the board.
	Wins int
	// Out is the round of a knockout in which the player went out, or zero.
	Out int
	// Encounters is in the order of the rounds.
	Encounters []Encounter
}

// Standings returns every entrant who is not [Tournament.Struck], best first, by the results so far.
func (t Tournament) Standings() []Standing {
	histories, struck := t.histories(), t.Struck()
	out := t.knockedOut()
	// missed counts the rounds of a Swiss since a withdrawal.
	worth, missed := make([]Points, len(histories)), make([]Points, len(histories))
	for seat, history := range histories {
		if t.Settings.Format == Swiss {
			missed[seat] = Points(t.Round - t.Entrants[seat].Missed - len(history))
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
		s := Standing{Seat: Seat(seat), Entrant: t.Entrants[seat], Points: total(history), Out: out[seat], Encounters: history}
		if unplayedAsSelf {
			s.Buchholz = (missed[seat] + Points(s.Entrant.Missed)) * s.Points
		}
		for _, e := range history {
			opponent := worth[e.Opponent]
			switch {
			case e.Mark == Unfinished || e.Mark == Voided:
				continue
			case e.Mark.isBye() || unplayedAsSelf && e.Mark.unplayed():
				opponent = s.Points
			case e.Mark == Won:
				s.Wins++
			}
			s.Buchholz += opponent
			s.SonnebornBerger += opponent * e.Mark.Points()
		}
		standings = append(standings, s)
	}
	return t.ranked(standings)
}

func (t Tournament) ranked(standings []Standing) []Standing {
	order := t.order()
	slices.SortStableFunc(standings, order)
	for i := range standings {
		switch s := &standings[i]; {
		case i > 0 && order(standings[i-1], *s) == 0:
			s.Rank = standings[i-1].Rank
		case i > 0 && t.Settings.Format == Teams, i == 0 && s.Out != 0:
			s.Rank = 2
		default:
			s.Rank = i + 1
		}
	}
	if t.Settings.Format == Teams {
		slices.SortStableFunc(standings, func(a, b Standing) int {
			return cmp.Or(a.Rank-b.Rank, t.Settings.side(a.Entrant.Team)-t.Settings.side(b.Entrant.Team))
		})
	}
	return standings
}

func (t Tournament) order() func(a, b Standing) int {
	switch t.Settings.Format {
	case Knockout:
		return func(a, b Standing) int { return cmp.Or(b.Out, t.Rounds+1) - cmp.Or(a.Out, t.Rounds+1) }
	case Teams:
		scores := t.TeamScores()
		return func(a, b Standing) int {
			return cmp.Compare(scores[t.Settings.side(b.Entrant.Team)], scores[t.Settings.side(a.Entrant.Team)])
		}
	default:
		return t.Settings.Format.byScore
	}
}

func (f Format) byScore(a, b Standing) int {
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
		for side, mark := range t.Marks(p) {
			seat := p.Seats[side]
			histories[seat] = append(histories[seat], Encounter{p.Round, mark, p.Seats[1-side], chess.Color(side)})
		}
	}
	for seat, e := range t.Entrants {
		if e.Bye != 0 || e.RoundsOff|e.Unpaired != 0 {
			histories[seat] = t.withByes(Seat(seat), histories[seat])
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
