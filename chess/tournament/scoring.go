package tournament

import "slices"

// Scoring is an edition of the rules by which results become standings.
type Scoring string

// The editions.
const (
	// ForfeitsAsGames takes a forfeit for a game against that opponent, and keeps everyone in the standings.
	ForfeitsAsGames Scoring = ""
	// FIDE2024 follows article 16 of FIDE's C.07 for the rounds of a Swiss that a player did not
	// play, and takes those who leave a round robin early out of its standings.
	FIDE2024 Scoring = "fide_2024"
)

func (t Tournament) scoring() Scoring {
	if t.Over() {
		return t.ClosedWith
	}
	return FIDE2024
}

// Struck lists those who withdrew from a round robin before playing half their games. They
// are not in the standings, and nor are the results against them.
func (t Tournament) Struck() []Seat {
	if t.Settings.Format != RoundRobin || t.scoring() != FIDE2024 {
		return nil
	}
	games := len(t.Entrants) - 1
	if t.Settings.Double {
		games *= 2
	}
	var struck []Seat
	for seat, history := range t.histories() {
		played := slices.DeleteFunc(history, func(e Encounter) bool { return e.Mark.unplayed() || e.Mark == Voided })
		if t.Entrants[seat].Withdrawn && 2*len(played) < games {
			struck = append(struck, Seat(seat))
		}
	}
	return struck
}

func (m Mark) unplayed() bool { return m == WonByForfeit || m == Forfeited || m.isBye() }
