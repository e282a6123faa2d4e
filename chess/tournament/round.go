package tournament

import (
	"slices"
	"time"
)

// Due returns the instant after which Tick has something to do.
func (t Tournament) Due() (time.Time, bool) { return t.NextRound, !t.NextRound.IsZero() }

// Tick pairs the next round once the break is over. It is harmless at any time.
func (t Tournament) Tick(at time.Time) (Tournament, []Pairing) {
	if due, pending := t.Due(); !pending || !at.After(due) {
		return t, nil
	}
	t = t.pairOn(at)
	return t, t.Playing()
}

// advance follows a round that is complete with a break, another round or the finish.
func (t Tournament) advance(at time.Time) (Tournament, []Pairing) {
	if _, resting := t.Due(); resting || t.Over() || len(t.Playing()) > 0 {
		return t, nil
	}
	if t.Settings.Break > 0 && t.Round < t.Rounds && t.contested() {
		t.NextRound = at.Add(t.Settings.Break)
		return t, nil
	}
	t = t.pairOn(at)
	return t, t.Playing()
}

func (t Tournament) contested() bool { return len(t.active()) >= MinPlayers }

// pairOn pairs rounds until there is a game to play, and finishes if there is none.
func (t Tournament) pairOn(at time.Time) Tournament {
	t.NextRound = time.Time{}
	for t.Round < t.Rounds && (t.Settings.AllAtOnce || len(t.Playing()) == 0) {
		next, paired := t.nextRound()
		if !paired {
			break
		}
		t = next
	}
	if len(t.Playing()) == 0 {
		return t.end(Finished, at)
	}
	return t
}

func (t Tournament) nextRound() (Tournament, bool) {
	if t.Settings.Format == RoundRobin {
		return t.withRound(bergerRound(len(t.Entrants), t.Round, t.Settings.Double)), true
	}
	boards, bye, paired := t.swissRound()
	if !paired || len(boards) == 0 {
		return t, false
	}
	t = t.withRound(boards)
	if bye != noSeat {
		t.Entrants = slices.Clone(t.Entrants)
		t.Entrants[bye].Bye = t.Round
	}
	return t, true
}

func (t Tournament) withRound(boards [][2]Seat) Tournament {
	t.Round++
	t.Pairings = slices.Clip(t.Pairings)
	for _, seats := range boards {
		t.Pairings = append(t.Pairings, Pairing{
			ID: PairingID(len(t.Pairings) + 1), Round: t.Round, Seats: seats,
			Result: forfeitBy(t.Entrants[seats[0]].Withdrawn, t.Entrants[seats[1]].Withdrawn),
		})
	}
	return t
}
