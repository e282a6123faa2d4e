package game

import (
	"cmp"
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
	To    Player
	Color ColorChoice
	// Start is the usual one if there are odds, since the game's depends on the colours.
	Start chess.Position
	// Given has the moves from Start that the game is to go on from. It is zero if there are none.
	Given chess.Line
	Terms Terms
	// TakesOdds says that the opponent gives the odds, and not the challenger.
	TakesOdds bool
	State     ChallengeState
	Expires   time.Time
}

// Issue checks a drafted challenge and opens it, for 30 minutes if it is live and
// else for 7 days. One with given moves or odds becomes unrated.
func (c Challenge) Issue(at time.Time) (Challenge, error) {
	given := c.given()
	switch _, named := oddsStarts[c.Terms.Odds]; {
	case c.From.ID == c.To.ID:
		return c, ErrOwnChallenge
	case c.Start.Outcome().Over():
		return c, ErrStartIsOver
	case given.Start() != c.Start:
		return c, ErrIllegalMove
	case c.Terms.Odds != "" && (!named || c.Start != chess.Start() || given.Len() > 0):
		return c, ErrBadOdds
	}
	if err := cmp.Or(c.Terms.Control.Validate(), checkGiven(given)); err != nil {
		return c, err
	}
	c.Terms.Rated = c.Terms.Rated && c.Terms.Odds == "" && given.Len() == 0
	c.State, c.Expires = Open, at.Add(challengeLife)
	if c.Terms.Control.IsLive() {
		c.Expires = at.Add(liveChallengeLife)
	}
	return c, nil
}

func (c Challenge) given() chess.Line {
	if c.Given == (chess.Line{}) {
		return chess.NewLine(c.Start)
	}
	return c.Given
}

// Line returns the game's line as it will be at the start. lot is as for Accept, and matters only with odds.
func (c Challenge) Line(lot chess.Color) chess.Line {
	giver := c.side(lot)
	if c.TakesOdds {
		giver = giver.Other()
	}
	if start, atOdds := c.Terms.Odds.start(giver); atOdds {
		return chess.NewLine(start)
	}
	return c.given()
}

// side returns the challenger's colour.
func (c Challenge) side(lot chess.Color) chess.Color {
	switch c.Color {
	case AsWhite:
		return chess.White
	case AsBlack:
		return chess.Black
	default:
		return lot
	}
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
	if c.side(lot) == chess.Black {
		white, black = black, white
	}
	g, notices := begin(c.ID, white, black, c.Line(lot), c.Terms, now)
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
// start, given moves and terms and the colours swapped. Whoever gave odds gives them again.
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
	c := Challenge{
		ID: id, From: g.Players[side], To: g.Players[side.Other()],
		Color: [...]ColorChoice{chess.White: AsBlack, chess.Black: AsWhite}[side],
		Start: g.Line.Start(), Terms: g.Terms,
	}
	if g.Given > 0 {
		c.Given = g.GivenLine()
	}
	if giver, atOdds := g.OddsGiver(); atOdds {
		c.Start, c.TakesOdds = chess.Start(), giver != side
	}
	return c.Issue(at)
}
