package storage

import (
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/chess/tournament"
	"pawnpost/chess/vote"
	"pawnpost/storage/ids"
)

// Standing is a member's rating in one pool, with the results that made it.
type Standing struct {
	Rating              rating.Rating
	Wins, Draws, Losses int
	// Start is the rating that an arbiter gave the member to begin from, or zero.
	Start int
}

// Games counts the rated games.
func (s Standing) Games() int { return s.Wins + s.Draws + s.Losses }

// VariantStandings has a member's standing in each variant that is not orthodox, at any speed.
type VariantStandings struct {
	KingOfTheHill, ThreeCheck, Crazyhouse, Atomic, Antichess, Horde, RacingKings Standing
}

// In returns the standing in a variant, or nil if that has no pool of its own.
func (s *VariantStandings) In(v chess.Variant) *Standing {
	switch v {
	case chess.KingOfTheHill:
		return &s.KingOfTheHill
	case chess.ThreeCheck:
		return &s.ThreeCheck
	case chess.Crazyhouse:
		return &s.Crazyhouse
	case chess.Atomic:
		return &s.Atomic
	case chess.Antichess:
		return &s.Antichess
	case chess.Horde:
		return &s.Horde
	case chess.RacingKings:
		return &s.RacingKings
	default:
		return nil
	}
}

// RatingChange is what one game did to one rating.
type RatingChange struct{ Before, After rating.Rating }

// Rated reports whether the game's result has been counted in the ratings.
func (g Game) Rated() bool { return !g.Ratings[chess.White].After.Updated.IsZero() }

// Vote is the state of a game in which teams play.
type Vote struct {
	// Starter is the member who started it, for as long as it is on.
	Starter ids.Member
	// Roles says who may vote for each side. Zero is everyone.
	Roles [2]ids.Role
	// Window is the time for each vote.
	Window time.Duration
	// Ballot is zero unless a team is to move.
	Ballot vote.Ballot
	// Tally is that of the latest ballot to decide something, the most votes first.
	Tally []VoteCount
}

// ByVote reports whether a team plays in the game.
func (g Game) ByVote() bool { return g.Vote.Window != 0 }

// VoteCount is how many voted for a move, given in SAN, or for another vote.Action.
type VoteCount struct {
	Choice string
	Votes  int
}

// Round is a game's place in a tournament or a league.
type Round struct {
	Tournament tournament.ID
	Pairing    tournament.PairingID
	// Name is the tournament's or the league's, and Number the round's.
	Name   string
	Number int
	// League is the command that made the league, and stands in the place of Tournament.
	// Season and Division count from 1.
	League           ids.Event
	Season, Division int
	// RoundOf is how many places a knockout's round has, such as 2 in the final. Replay marks a match's second game.
	RoundOf int
	Replay  bool
	// Board counts from 1 in a team match, and Teams has the teams' names by chess.Color.
	Board int
	Teams [2]string
}

// Tournament is a tournament with its place in Discord.
type Tournament struct {
	tournament.Tournament
	Version Version
	Guild   ids.Guild
	// Organiser may start and cancel it, as admins may.
	Organiser ids.Member
	Rated     bool
	Plan      Plan
	// Channel has its Post and its games, in threads if Threads is set.
	Channel ids.Channel
	Threads bool
	// Post is zero until it has been posted, and Stale says that it waits for an update.
	Post  ids.Message
	Stale bool
	Due   time.Time
}

// Ruling is an entry in a server's log of arbiters' actions. It names no one, but by ID.
type Ruling struct {
	// ID is that of the command. A bar that ran out has one made from that time, and no Arbiter.
	ID      ids.Event
	Guild   ids.Guild
	Arbiter ids.Member
	Kind    RulingKind
	Reason  string

	// Those of the rest are set that its kind is about.
	Game   game.ID
	Member ids.Member
	Result chess.Result
	// Amount is the time that was added, or the length of a timed bar.
	Amount time.Duration
	// VoidsGames says that a bar also voided the member's games.
	VoidsGames bool
	// Rating is a starting rating, in the Pool of that name or else in both pools of standard games.
	Rating int
	Pool   string
}

// RulingKind is what an arbiter did.
type RulingKind string

// The kinds of ruling.
const (
	ResultSet      RulingKind = "result"
	GameVoided     RulingKind = "void"
	TimeAdded      RulingKind = "time"
	MemberBarred   RulingKind = "bar"
	MemberUnbarred RulingKind = "unbar"
	GamesExported  RulingKind = "export"
	BarExpired     RulingKind = "bar_expired"
	RatingSet      RulingKind = "rating"
)
