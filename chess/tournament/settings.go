package tournament

import (
	"math/bits"
	"slices"
	"time"
	"unicode/utf8"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// The limits of a tournament.
const (
	MaxNameLength        = 80
	MinPlayers           = 2
	MaxSwissPlayers      = 256
	MaxRoundRobinPlayers = 32
	// MaxGamesAtOnce holds a round robin with all rounds at once to 16 players, or
	// 11 if it is double.
	MaxGamesAtOnce = 120
	MaxSwissRounds = 20
	MaxBreak       = 14 * game.Day
)

// Format is a way of pairing players.
type Format string

// The formats.
const (
	RoundRobin Format = "round-robin"
	Swiss      Format = "swiss"
	// Arena has no rounds. Its Tournament keeps only the entries and the state: the caller pairs
	// and scores it, and ends it with [Tournament.Finish].
	Arena    Format = "arena"
	Knockout Format = "knockout"
	Teams    Format = "teams"
)

// Settings are what an organiser chooses. Name, Format and Control are required.
type Settings struct {
	Name    string
	Format  Format
	Control game.TimeControl
	// Variant is the rules of its games. Pairing and scoring take no notice of it.
	Variant chess.Variant
	// Double has everyone in a round robin or a team match meet twice, once with each colour.
	Double bool
	// AllAtOnce starts all the games of a round robin or a team match together.
	AllAtOnce bool
	// Rounds is the length of a Swiss, cut at the start to what the field allows.
	// Zero means one more than a knockout would take: 5 rounds for 9 to 16 players.
	Rounds int
	// Break is the wait between a round's last result and the next round.
	Break time.Duration
	// MaxPlayers lowers the format's own limit, unless it is zero.
	MaxPlayers int
	// Length is how long an arena lasts.
	Length time.Duration
	// Teams are the sides of a team match, which requires them.
	Teams [2]Team
}

func (s Settings) validate() error {
	switch {
	case game.Blank(s.Name) || utf8.RuneCountInString(s.Name) > MaxNameLength:
		return ErrName
	case !slices.Contains([]Format{RoundRobin, Swiss, Arena, Knockout, Teams}, s.Format):
		return ErrFormat
	case s.Control.IsNone():
		return ErrNeedsClock
	case s.Format != Swiss && s.Rounds != 0:
		return ErrSwissOnly
	case s.Format != RoundRobin && s.Format != Teams && (s.Double || s.AllAtOnce):
		return ErrRoundRobin
	case s.Rounds < 0 || s.Rounds > MaxSwissRounds:
		return ErrRounds
	case s.AllAtOnce && s.Control.IsLive():
		return ErrLiveAllAtOnce
	case s.Break < 0 || s.Break > MaxBreak:
		return ErrBreak
	case s.Format != Arena && s.Length != 0:
		return ErrArenaOnly
	case s.Format == Teams && !s.hasTwoTeams() || s.Format != Teams && s.Teams != [2]Team{}:
		return ErrTeams
	case s.MaxPlayers != 0 && s.MaxPlayers < MinPlayers:
		return ErrTooFew
	default:
		return s.Control.Validate()
	}
}

// Capacity returns how many players may join.
func (s Settings) Capacity() int {
	if s.MaxPlayers > 0 {
		return min(s.MaxPlayers, s.formatLimit())
	}
	return s.formatLimit()
}

func (s Settings) formatLimit() int {
	if s.Format == Teams && s.AllAtOnce {
		return 2 * MaxGamesAtOnce / s.cycles()
	} else if s.Format != RoundRobin {
		return MaxSwissPlayers
	}
	players := MaxRoundRobinPlayers
	for s.AllAtOnce && s.cycles()*players*(players-1)/2 > MaxGamesAtOnce {
		players--
	}
	return players
}

func (s Settings) cycles() int {
	if s.Double {
		return 2
	}
	return 1
}

func (s Settings) roundsFor(players int) int {
	switch cycle := cycleLength(players); {
	case s.Format == RoundRobin:
		return cycle * s.cycles()
	case s.Format == Teams:
		return s.cycles()
	case s.Format == Knockout:
		return bits.Len(uint(players - 1))
	case s.Rounds == 0:
		return min(bits.Len(uint(players-1))+1, cycle)
	default:
		return min(s.Rounds, cycle)
	}
}
