package tournament

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pawnpost/chess/game"
)

// ID identifies a tournament.
type ID uint64

// State says how far a tournament has come.
type State string

// The states of a tournament.
const (
	Open      State = "open"
	Running   State = "running"
	Finished  State = "finished"
	Cancelled State = "cancelled"
)

// Seat is an index into a tournament's Entrants. From the start on it is the
// player's seeding, and never changes.
type Seat int

// Entrant is a player in a tournament.
type Entrant struct {
	// Player is nobody once they have been forgotten.
	Player game.Player
	// Username stands in where a picture cannot show their name. It may be empty.
	Username string
	// Rating serves for seeding only.
	Rating    int
	Withdrawn bool
	// Bye is the Swiss round in which the player had a bye, or zero.
	Bye int
}

// Tournament is the whole state of an event.
type Tournament struct {
	ID       ID
	Settings Settings
	State    State
	Entrants []Entrant
	// Pairings holds the rounds paired so far, in the order of their IDs.
	Pairings []Pairing
	// Round is the latest round paired, from 1, and Rounds the number planned at the
	// start. An event that finishes with Round below Rounds has ended early.
	Round, Rounds int
	// NextRound is when the current break ends, and zero outside one.
	NextRound               time.Time
	Created, Started, Ended time.Time
	// ClosedWith is set at the end, so that later rules leave the standings as they were.
	ClosedWith Scoring
}

// New checks the settings and opens a tournament for players to join.
func New(id ID, settings Settings, at time.Time) (Tournament, error) {
	settings.Name = strings.Join(strings.Fields(settings.Name), " ")
	if err := settings.validate(); err != nil {
		return Tournament{}, err
	}
	return Tournament{ID: id, Settings: settings, State: Open, Created: at}, nil
}

// Over reports whether the tournament has finished or was cancelled.
func (t Tournament) Over() bool { return t.State == Finished || t.State == Cancelled }

// Seat returns the seat of a player who has joined, even if they withdrew since.
func (t Tournament) Seat(player game.PlayerID) (Seat, bool) {
	index := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Player.ID == player })
	return Seat(index), index >= 0 && player != 0
}

// Join enters a player before the start.
func (t Tournament) Join(player game.Player, rating int) (Tournament, error) {
	if err := t.stillOpen(); err != nil {
		return t, err
	}
	switch _, joined := t.Seat(player.ID); {
	case player.ID == 0:
		return t, game.ErrNotPlayer
	case joined:
		return t, ErrJoined
	case len(t.Entrants) >= t.Settings.Capacity():
		return t, ErrFull
	}
	t.Entrants = append(slices.Clip(t.Entrants), Entrant{Player: player, Rating: rating})
	return t, nil
}

// WithUsername notes the username of a player who has joined.
func (t Tournament) WithUsername(player game.PlayerID, username string) Tournament {
	if seat, joined := t.Seat(player); joined {
		t.Entrants = slices.Clone(t.Entrants)
		t.Entrants[seat].Username = username
	}
	return t
}

// Leave removes a player before the start, and withdraws them after it. Their games
// among [Tournament.Playing] go on until the caller resigns or aborts them.
func (t Tournament) Leave(player game.PlayerID, at time.Time) (Tournament, error) {
	switch {
	case t.Over():
		return t, ErrOver
	case !t.Has(player):
		return t, ErrNotEntered
	}
	seat, _ := t.Seat(player)
	return t.without(seat, at), nil
}

// Has reports whether a player has joined and not withdrawn.
func (t Tournament) Has(player game.PlayerID) bool {
	seat, joined := t.Seat(player)
	return joined && !t.Entrants[seat].Withdrawn
}

// Forget removes a player's identity from any tournament that has it. They first
// leave one that is not over. Their results stay.
func (t Tournament) Forget(player game.PlayerID, at time.Time) Tournament {
	seat, joined := t.Seat(player)
	if !joined {
		return t
	}
	t.Entrants = slices.Clone(t.Entrants)
	t.Entrants[seat].Player, t.Entrants[seat].Username, t.Entrants[seat].Rating = game.Player{}, "", 0
	if t.Over() && t.Round > 0 {
		return t
	}
	return t.without(seat, at)
}

func (t Tournament) without(seat Seat, at time.Time) Tournament {
	if t.Round == 0 {
		t.Entrants = slices.Concat(t.Entrants[:seat], t.Entrants[seat+1:])
		return t
	}
	if t = t.withdrawn(seat); !t.contested() && len(t.Playing()) == 0 {
		return t.pairOn(at)
	}
	return t
}

func (t Tournament) withdrawn(seat Seat) Tournament {
	t.Entrants = slices.Clone(t.Entrants)
	t.Entrants[seat].Withdrawn = true
	return t
}

// Start seeds the players and pairs the first round, or all of them.
func (t Tournament) Start(at time.Time) (Tournament, []Pairing, error) {
	if err := t.stillOpen(); err != nil {
		return t, nil, err
	}
	if len(t.Entrants) < MinPlayers {
		return t, nil, ErrTooFew
	}
	t.Entrants = slices.SortedStableFunc(slices.Values(t.Entrants), func(a, b Entrant) int {
		return cmp.Compare(b.Rating, a.Rating)
	})
	t.State, t.Started, t.Rounds = Running, at, t.Settings.roundsFor(len(t.Entrants))
	t = t.pairOn(at)
	return t, t.Playing(), nil
}

// Cancel calls the tournament off. Games among [Tournament.Playing] no longer count.
func (t Tournament) Cancel(at time.Time) (Tournament, error) {
	if t.Over() {
		return t, ErrOver
	}
	return t.end(Cancelled, at), nil
}

func (t Tournament) end(state State, at time.Time) Tournament {
	t.State, t.Ended, t.NextRound, t.ClosedWith = state, at, time.Time{}, FIDE2024
	return t
}

func (t Tournament) stillOpen() error {
	switch {
	case t.Over():
		return ErrOver
	case t.State != Open:
		return ErrStarted
	default:
		return nil
	}
}

// active returns the seats of the players who have not withdrawn.
func (t Tournament) active() []Seat {
	var seats []Seat
	for seat, e := range t.Entrants {
		if !e.Withdrawn {
			seats = append(seats, Seat(seat))
		}
	}
	return seats
}
