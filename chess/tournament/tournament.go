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

// Seat is an index into a tournament's Entrants. From the start on it never
// changes, and is the seeding of those who did not enter late.
type Seat int

// NoSeat stands for nobody.
const NoSeat Seat = -1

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
	Bye      int
	Presence Presence
	// Missed counts the rounds of a Swiss that were paired before the player entered.
	Missed int
	// RoundsOff are those for which they have asked for a bye. In Unpaired, others' rounds off
	// left them no opponent, which counts as a bye.
	RoundsOff, Unpaired RoundSet
	// Out is the round of a knockout that they lost. It is set once the next is paired.
	Out int
	// Team is their side in a team match.
	Team TeamID
}

// Presence is how far a player has come in the check-in before the start.
type Presence string

// The steps of a check-in. The zero value is before it.
const (
	Called  Presence = "called"
	Present Presence = "present"
)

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

// WithSettings changes the settings before the start. The format stays as it is. A team that
// replaces another takes over its players.
func (t Tournament) WithSettings(settings Settings) (Tournament, error) {
	settings.Format = t.Settings.Format
	checked, err := New(t.ID, settings, t.Created)
	if err = cmp.Or(t.stillOpen(), err); err != nil {
		return t, err
	} else if !t.fits(settings.Capacity()) {
		return t, ErrOverfull
	}
	t = t.withTeams(settings)
	t.Settings = checked.Settings
	return t, nil
}

// Over reports whether the tournament has finished or was cancelled.
func (t Tournament) Over() bool { return t.State == Finished || t.State == Cancelled }

// Begun reports whether the tournament was ever started.
func (t Tournament) Begun() bool { return t.Round > 0 || !t.Started.IsZero() }

// Seat returns the seat of a player who has joined, even if they withdrew since.
func (t Tournament) Seat(player game.PlayerID) (Seat, bool) {
	index := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Player.ID == player })
	return Seat(index), index >= 0 && player != 0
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
	if t.Over() && t.Begun() {
		return t
	}
	return t.without(seat, at)
}

func (t Tournament) without(seat Seat, at time.Time) Tournament {
	if !t.Begun() {
		t.Entrants = slices.Concat(t.Entrants[:seat], t.Entrants[seat+1:])
		return t
	}
	if t = t.withdrawn(seat); t.Settings.Format != Arena && !t.contested() && len(t.Playing()) == 0 {
		return t.pairOn(at)
	}
	return t
}

func (t Tournament) withdrawn(seat Seat) Tournament {
	t.Entrants = slices.Clone(t.Entrants)
	e := &t.Entrants[seat]
	e.Withdrawn, e.RoundsOff = true, e.RoundsOff.upTo(t.Round)
	return t
}

// Start seeds the players and pairs the first round, or all of them. An arena may start empty.
func (t Tournament) Start(at time.Time) (Tournament, []Pairing, error) {
	if err := t.stillOpen(); err != nil {
		return t, nil, err
	}
	if !t.contested() && t.Settings.Format != Arena {
		return t, nil, ErrTooFew
	}
	t.Entrants = slices.SortedStableFunc(slices.Values(t.Entrants), func(a, b Entrant) int {
		return cmp.Compare(b.Rating, a.Rating)
	})
	if t.State, t.Started = Running, at; t.Settings.Format == Arena {
		return t, nil, nil
	}
	t.Rounds = t.Settings.roundsFor(len(t.Entrants))
	for seat, e := range t.Entrants {
		t.Entrants[seat].RoundsOff = e.RoundsOff.upTo(t.Rounds)
	}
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

// Finish ends an arena that is running. Any other tournament finishes by itself, and is left as it is.
func (t Tournament) Finish(at time.Time) Tournament {
	if t.State != Running || t.Settings.Format != Arena {
		return t
	}
	return t.end(Finished, at)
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
