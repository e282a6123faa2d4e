package tournament

import (
	"slices"

	"pawnpost/chess/game"
)

// Join enters a player before the start.
func (t Tournament) Join(player game.Player, rating int) (Tournament, error) {
	if err := t.stillOpen(); err != nil {
		return t, err
	}
	return t.Enter(Entrant{Player: player, Rating: rating})
}

// TakesEntries reports whether a player could still come in, if there is room. A Swiss takes
// them for as long as half its rounds are still to be paired.
func (t Tournament) TakesEntries() bool {
	late := t.Settings.Format == Arena || t.Settings.Format == Swiss && 2*t.Round <= t.Rounds
	return t.State == Open || t.State == Running && late
}

// Enter is Join for as long as the tournament [Tournament.TakesEntries]. A late entrant gets the last seat.
func (t Tournament) Enter(e Entrant) (Tournament, error) {
	switch _, joined := t.Seat(e.Player.ID); {
	case !t.TakesEntries():
		return t, t.stillOpen()
	case e.Player.ID == 0:
		return t, game.ErrNotPlayer
	case joined:
		return t, ErrJoined
	case len(t.Entrants) >= t.Settings.Capacity():
		return t, ErrFull
	}
	if err := t.checkTeam(e.Team); err != nil {
		return t, err
	}
	e.Missed = t.Round
	t.Entrants = append(slices.Clip(t.Entrants), e)
	return t, nil
}

// WithUsername notes the username of a player who has joined.
func (t Tournament) WithUsername(player game.PlayerID, username string) Tournament {
	return t.withEntrant(player, func(e *Entrant) { e.Username = username })
}

// WithPresence notes how far a player who has joined has come in the check-in.
func (t Tournament) WithPresence(player game.PlayerID, presence Presence) Tournament {
	return t.withEntrant(player, func(e *Entrant) { e.Presence = presence })
}

func (t Tournament) withEntrant(player game.PlayerID, change func(*Entrant)) Tournament {
	if seat, joined := t.Seat(player); joined {
		t.Entrants = slices.Clone(t.Entrants)
		change(&t.Entrants[seat])
	}
	return t
}
