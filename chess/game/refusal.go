package game

// Refusal is a player's mistake, as opposed to a fault of the program.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The reasons for which a transition refuses.
const (
	ErrNotPlayer   Refusal = "not a player of this game"
	ErrOver        Refusal = "the game is over"
	ErrNotOver     Refusal = "the game is not over"
	ErrTimeUp      Refusal = "time has run out"
	ErrNotYourTurn Refusal = "not this player's turn"
	ErrIllegalMove Refusal = "the move is not legal"
	ErrTouched     Refusal = "another piece was touched and has to be moved"
	ErrUnderWay    Refusal = "both players have moved"

	ErrNoAborts   Refusal = "the game cannot be aborted"
	ErrNoGifts    Refusal = "the game has no gifts of time"
	ErrSameResult Refusal = "the game has that result already"

	ErrOfferStands       Refusal = "the offer already stands"
	ErrOfferGone         Refusal = "the offer no longer stands"
	ErrOwnOffer          Refusal = "the offer is this player's own"
	ErrOfferTooSoon      Refusal = "too soon after a refused draw offer"
	ErrNoClaim           Refusal = "no draw can be claimed"
	ErrNothingToTakeBack Refusal = "no move to take back"
	ErrNoTakebacks       Refusal = "the game has no takebacks"
	ErrOfferWaits        Refusal = "the opponent's request waits for an answer"
	ErrAskedThisTurn     Refusal = "a takeback was refused this turn"

	ErrNoClock    Refusal = "the game has no clock"
	ErrEnoughTime Refusal = "the opponent has the most time allowed"
	ErrOwnClock   Refusal = "only the opponent can give this player time"
	ErrNotOverdue Refusal = "the opponent still has time"

	ErrLivePlan     Refusal = "live games have no conditional moves"
	ErrPlanEnd      Refusal = "the line must end with a reply to the opponent"
	ErrPlanTooLong  Refusal = "the line is too long"
	ErrTooManyPlans Refusal = "too many conditional lines"

	ErrOnVacation     Refusal = "already on vacation"
	ErrNotOnVacation  Refusal = "not on vacation"
	ErrNoVacationLeft Refusal = "no vacation left this year"

	ErrOwnChallenge    Refusal = "the challenge is this player's own"
	ErrNotInvited      Refusal = "the challenge is for someone else"
	ErrNotChallenger   Refusal = "the challenge is someone else's"
	ErrOpenChallenge   Refusal = "an open challenge cannot be declined"
	ErrChallengeClosed Refusal = "the challenge is closed"
	ErrStartIsOver     Refusal = "the starting position is already decided"
	ErrOpponentGone    Refusal = "the opponent has erased their data"
)
