// Package league has the rules of a league: seasons of round robins, in divisions between which players move.
//
// Every transition is pure. It takes the time as an argument and leaves its receiver untouched. An error is
// a [game.Refusal], and means that nothing changed. A League is stored as JSON, so its fields keep their names.
package league

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
)

// The limits of a league.
const (
	MaxPlayers = 128
	MinSize    = 4
	UsualSize  = 6
	MaxSize    = 10
)

// The reasons for which a transition refuses.
const (
	ErrName       game.Refusal = "not a name for a league"
	ErrSize       game.Refusal = "not a size for a division"
	ErrTooFast    game.Refusal = "a league is played by correspondence"
	ErrJoined     game.Refusal = "already in the league"
	ErrNotEntered game.Refusal = "not in the league"
	ErrFull       game.Refusal = "the league is full"
	ErrTooFew     game.Refusal = "a season needs two players"
	ErrPlaying    game.Refusal = "a season is on"
	ErrEnded      game.Refusal = "the league has ended"
)

// Stage says how far a league has come.
type Stage string

// The stages. A league goes between Playing and Resting until it is Ended.
const (
	Open    Stage = "open"
	Playing Stage = "playing"
	Resting Stage = "resting"
	Ended   Stage = "ended"
)

// Member is someone who is to play in the next season.
type Member struct {
	Player   game.Player
	Username string
	// New says that they have joined since the latest season began, and so have no place in it to keep.
	New bool
}

// League is the whole state of a league.
type League struct {
	Name    string
	Control game.TimeControl
	// Size is the number of players in each division but the last.
	Size  int
	Stage Stage
	// Members are in the order in which they joined.
	Members []Member
	// Season is the latest that has begun, from 1, and Divisions are its round robins, the highest first.
	Season    int
	Divisions []tournament.Tournament
	// Next is when more games open, or else the season closes, or else the next begins. It is zero
	// while the league waits for its start or for players.
	Next time.Time
	// Counted is up to when outages have been added to the wait for a season's close or beginning.
	Counted time.Time
	// Paused is since when its calendar has stood still, or zero.
	Paused time.Time
	// Moved has who went up and down from each division. Only a league that is [League.Archived] has it.
	Moved []Moved
}

// Suits reports whether a time control is slow enough for players who have several games at once.
func Suits(c game.TimeControl) bool { return c.IsBank() || c.PerMove >= time.Hour }

// New checks the settings and opens a league for members to join.
func New(name string, control game.TimeControl, size int) (League, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case game.Blank(name) || utf8.RuneCountInString(name) > tournament.MaxNameLength:
		return League{}, ErrName
	case size < MinSize || size > MaxSize:
		return League{}, ErrSize
	case !Suits(control):
		return League{}, ErrTooFast
	}
	return League{Name: name, Control: control, Size: size, Stage: Open}, control.Validate()
}

// Member returns a player's entry, if they are to play in the next season.
func (l League) Member(player game.PlayerID) (Member, bool) {
	if i := slices.IndexFunc(l.Members, func(m Member) bool { return m.Player.ID == player }); i >= 0 {
		return l.Members[i], true
	}
	return Member{}, false
}

// Join enters a player for the next season. A league that was short of players plans one.
func (l League) Join(player game.Player, username string, at time.Time) (League, error) {
	switch _, joined := l.Member(player.ID); {
	case l.Stage == Ended:
		return l, ErrEnded
	case joined:
		return l, ErrJoined
	case len(l.Members) >= MaxPlayers:
		return l, ErrFull
	}
	l.Members = append(slices.Clip(l.Members), Member{Player: player, Username: username, New: true})
	return l.settled(at), nil
}

// Leave takes a player out at once. Their games that have not opened are forfeited, and those
// that have go on until the caller ends them.
func (l League) Leave(player game.PlayerID, at time.Time) (League, error) {
	if l.Stage == Ended {
		return l, ErrEnded
	} else if _, joined := l.Member(player); !joined {
		return l, ErrNotEntered
	}
	l = l.without(player)
	if d, seated := l.DivisionOf(player); seated {
		if left, err := l.Divisions[d].Leave(player, at); err == nil {
			l = l.with(d, left)
		}
	}
	return l.settled(at), nil
}

// Forget is Leave that also takes the player's identity off their results.
func (l League) Forget(player game.PlayerID, at time.Time) League {
	if d, seated := l.DivisionOf(player); seated {
		l = l.with(d, l.Divisions[d].Forget(player, at))
	}
	return l.without(player).settled(at)
}

// End stops the league for good. A season that is on has no winner.
func (l League) End(at time.Time) (League, error) {
	if l.Stage == Ended {
		return l, ErrEnded
	}
	for d, division := range l.Divisions {
		if cancelled, err := division.Cancel(at); err == nil {
			l = l.with(d, cancelled)
		}
	}
	l.Stage, l.Members, l.Next, l.Paused = Ended, nil, time.Time{}, time.Time{}
	return l, nil
}

// DivisionOf returns the index of a player's division in the latest season, even if they have left it.
func (l League) DivisionOf(player game.PlayerID) (int, bool) {
	d := slices.IndexFunc(l.Divisions, func(t tournament.Tournament) bool {
		_, seated := t.Seat(player)
		return seated
	})
	return d, d >= 0
}

// Named lists everyone whom the league names, in order of ID.
func (l League) Named() (named []game.PlayerID) {
	for _, m := range l.Members {
		named = append(named, m.Player.ID)
	}
	for _, division := range l.Divisions {
		for _, e := range division.Entrants {
			if e.Player.ID != 0 {
				named = append(named, e.Player.ID)
			}
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

func (l League) without(player game.PlayerID) League {
	l.Members = slices.DeleteFunc(slices.Clone(l.Members), func(m Member) bool { return m.Player.ID == player })
	return l
}

func (l League) with(d int, division tournament.Tournament) League {
	l.Divisions = slices.Clone(l.Divisions)
	l.Divisions[d] = division
	return l
}
