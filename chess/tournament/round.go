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
// A replay comes before all of them, even once the break has begun.
func (t Tournament) advance(at time.Time) (Tournament, []Pairing) {
	if t.Settings.Format == Knockout && !t.Over() {
		known := len(t.Pairings)
		t = t.withReplays()
		if replays := slices.DeleteFunc(t.Playing(), func(p Pairing) bool { return int(p.ID) <= known }); len(replays) > 0 {
			t.NextRound = time.Time{}
			return t, replays
		}
	}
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

// contested reports whether any two players are left who could meet.
func (t Tournament) contested() bool {
	left := t.active()
	switch t.Settings.Format {
	case Teams:
		return len(t.Squad(t.Settings.Teams[0].ID)) > 0 && len(t.Squad(t.Settings.Teams[1].ID)) > 0
	case Knockout:
		out := t.knockedOut()
		left = slices.DeleteFunc(left, func(seat Seat) bool { return out[seat] != 0 })
	}
	return len(left) >= MinPlayers
}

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
	switch t.Settings.Format {
	case RoundRobin:
		return t.withRound(bergerRound(len(t.Entrants), t.Round, t.Settings.Double)), true
	case Knockout:
		return t.knockoutRound(), true
	case Teams:
		return t.withRound(t.teamBoards()), true
	default:
		return t.nextSwissRound()
	}
}

func (t Tournament) withRound(boards [][2]Seat) Tournament {
	t.Round++
	return t.withBoards(boards)
}

func (t Tournament) withBoards(boards [][2]Seat) Tournament {
	t.Pairings = slices.Clip(t.Pairings)
	for _, seats := range boards {
		t.Pairings = append(t.Pairings, Pairing{
			ID: PairingID(len(t.Pairings) + 1), Round: t.Round, Seats: seats,
			Result: forfeitBy(t.Entrants[seats[0]].Withdrawn, t.Entrants[seats[1]].Withdrawn),
		})
	}
	return t
}
