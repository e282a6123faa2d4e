package game

import (
	"time"

	"pawnpost/chess"
)

const (
	liveChallengeLife = 30 * time.Minute
	challengeLife     = 7 * Day
)

// ColorChoice is the colour that a challenger asks for.
type ColorChoice string

// The choices of colour.
const (
	ByLot   ColorChoice = "random"
	AsWhite ColorChoice = "white"
	AsBlack ColorChoice = "black"
)

// ChallengeState says whether a challenge can still be accepted, and if not, why.
// An accepted challenge is a Game.
type ChallengeState string

// The states of a challenge.
const (
	Open      ChallengeState = "open"
	Declined  ChallengeState = "declined"
	Cancelled ChallengeState = "cancelled"
	Expired   ChallengeState = "expired"
)

// Challenge is an invitation to a game.
type Challenge struct {
	ID   ID
	From Player
	// To is nobody if anyone may accept.
	To      Player
	Color   ColorChoice
	Start   chess.Position
	Terms   Terms
	State   ChallengeState
	Expires time.Time
}

// Issue checks a drafted challenge and opens it, for 30 minutes if it is live and
// else for 7 days.
func (c Challenge) Issue(at time.Time) (Challenge, error) {
	switch {
	case c.From.ID == c.To.ID:
		return c, ErrOwnChallenge
	case c.Start.Outcome().Over():
		return c, ErrStartIsOver
	}
	if err := c.Terms.Control.Validate(); err != nil {
		return c, err
	}
	c.State, c.Expires = Open, at.Add(challengeLife)
	if c.Terms.Control.IsLive() {
		c.Expires = at.Add(liveChallengeLife)
	}
	return c, nil
}

// Tick expires a challenge whose time has passed.
func (c Challenge) Tick(at time.Time) Challenge {
	if c.State == Open && at.After(c.Expires) {
		c.State = Expired
	}
	return c
}

// Accept starts the game. lot is the challenger's colour if they left it to chance.
func (c Challenge) Accept(player Player, lot chess.Color, now Now) (Game, []Notice, error) {
	if err := c.answerable(player.ID, now.At); err != nil {
		return Game{}, nil, err
	}
	white, black := c.From, player
	if c.Color == AsBlack || c.Color != AsWhite && lot == chess.Black {
		white, black = black, white
	}
	g, notices := New(c.ID, white, black, c.Start, c.Terms, now)
	return g, notices, nil
}

// Decline closes a challenge for the player whom it names.
func (c Challenge) Decline(player PlayerID, at time.Time) (Challenge, error) {
	if err := c.answerable(player, at); err != nil {
		return c, err
	}
	if c.To.ID == 0 {
		return c, ErrOpenChallenge
	}
	c.State = Declined
	return c, nil
}

// Cancel closes a challenge for the player who made it.
func (c Challenge) Cancel(player PlayerID, at time.Time) (Challenge, error) {
	switch {
	case c.Tick(at).State != Open:
		return c, ErrChallengeClosed
	case player != c.From.ID:
		return c, ErrNotChallenger
	}
	c.State = Cancelled
	return c, nil
}

func (c Challenge) answerable(player PlayerID, at time.Time) error {
	switch {
	case c.Tick(at).State != Open:
		return ErrChallengeClosed
	case player == c.From.ID:
		return ErrOwnChallenge
	case player == 0 || c.To.ID != 0 && player != c.To.ID:
		return ErrNotInvited
	default:
		return nil
	}
}

// Rematch issues a challenge to the opponent of a finished game, with the same
// start and terms and the colours swapped.
func (g Game) Rematch(id ID, player PlayerID, at time.Time) (Challenge, error) {
	side, plays := g.Side(player)
	switch {
	case !plays:
		return Challenge{}, ErrNotPlayer
	case !g.Over():
		return Challenge{}, ErrNotOver
	case g.Players[side.Other()].ID == 0:
		return Challenge{}, ErrOpponentGone
	}
	g.Terms.NoFavours = false
	return Challenge{
		ID: id, From: g.Players[side], To: g.Players[side.Other()],
		Color: [...]ColorChoice{chess.White: AsBlack, chess.Black: AsWhite}[side],
		Start: g.Line.Start(), Terms: g.Terms,
	}.Issue(at)
}
