package game

import (
	"slices"
	"time"

	"pawnpost/chess"
)

// ID identifies a challenge, and then the game that comes of it.
type ID uint64

// Turn counts a game's states. Unlike the ply it never goes back, so it names
// one board for good.
type Turn uint32

// MaxPlies is the length at which a game is drawn, in every variant.
const MaxPlies = 2000

// The endings that players and clocks add to those of the board.
const (
	Resignation chess.Ending = "resignation"
	Agreement   chess.Ending = "agreement"
	Timeout     chess.Ending = "timeout"
	// TimeoutWithoutMaterial is a draw: the player with time left cannot win.
	TimeoutWithoutMaterial chess.Ending = "timeout_without_material"
	// TimeoutWithOffer is a draw: the player with time left had offered one.
	TimeoutWithOffer chess.Ending = "timeout_with_offer"
	TooLong          chess.Ending = "too_long"
	// Aborted and Unstarted leave the result undecided.
	Aborted   chess.Ending = "aborted"
	Unstarted chess.Ending = "unstarted"
	// Ruled is a result that an arbiter has set, and Voided one that they have taken away.
	Ruled  chess.Ending = "ruled"
	Voided chess.Ending = "voided"
)

// Terms are what the players agree on before a game.
type Terms struct {
	Control TimeControl
	// ClaimTimeout leaves it to the opponent whether a timeout ends the game.
	ClaimTimeout bool
	// Strict means touch-move, and no takebacks.
	Strict bool
	// Rated says that the result counts for both ratings, once both have moved.
	Rated bool
	// NoFavours means no takebacks, gifts of time or aborts, as in a tournament.
	NoFavours bool
	// Odds is the piece that one player starts without. See [Game.OddsGiver].
	Odds Odds
}

// AllowsTakebacks reports whether a move can be taken back by agreement.
func (t Terms) AllowsTakebacks() bool { return !t.Strict && !t.NoFavours }

// Game is the whole state of a game. Arrays are indexed by chess.Color.
type Game struct {
	ID      ID
	Players [2]Player
	Terms   Terms
	Line    chess.Line
	// Given counts the plies at the start of Line that the game was continued from.
	// They are not the players' own, and cannot be taken back.
	Given   int
	Turn    Turn
	Latest  Latest
	Started time.Time
	// Touched holds the square of the piece that has to be moved in this turn, if any.
	Touched chess.Bitboard

	Clock Clock
	// Readings has the mover's time left after each ply of a game with a clock. That of
	// a given ply is the time at the start.
	Readings []time.Duration

	DrawOffer, TakebackOffer Offer
	// LastOffer is the highest OfferID given out.
	LastOffer OfferID
	// DrawBar is the ply before which a side may not offer a draw again.
	DrawBar [2]int
	// TakebackBar is the turn in which a side's takeback was refused.
	TakebackBar [2]Turn
	Plans       [2][]Plan

	Outcome chess.Outcome
	// EndedBy is the side that moved last, resigned, aborted, claimed, accepted
	// or ran out of time. In a variant, the side that moved last may be the loser.
	EndedBy chess.Color
	Ended   time.Time
}

// Latest says how the current turn came about. It is zero at the start, and when
// a game ends other than by a move.
type Latest struct {
	// Played counts the plies just played: one, and any conditional replies.
	Played int
	// Undone counts the plies just taken back.
	Undone int
}

// New starts a game. Its first notice is the board.
func New(id ID, white, black Player, start chess.Position, terms Terms, now Now) (Game, []Notice) {
	return begin(id, white, black, chess.NewLine(start), terms, now)
}

// begin is New for a game that goes on from the end of a line.
func begin(id ID, white, black Player, given chess.Line, terms Terms, now Now) (Game, []Notice) {
	full := terms.Control.full()
	g := Game{
		ID: id, Players: [2]Player{white, black}, Terms: terms,
		Line: given, Given: given.Len(), Started: now.At,
		Clock: Clock{Left: [2]time.Duration{full, full}},
	}
	if !terms.Control.IsNone() && g.Given > 0 {
		g.Readings = slices.Repeat([]time.Duration{full}, g.Given)
	}
	g = g.nextTurn(Latest{}, now)
	return g, g.notice(NewBoard, g.ToMove())
}

// Position returns the current position.
func (g Game) Position() chess.Position { return g.Line.Position() }

// Variant returns the rules that the game is played by.
func (g Game) Variant() chess.Variant { return g.Position().Variant() }

// ToMove returns the side to move.
func (g Game) ToMove() chess.Color { return g.Position().Turn() }

// Over reports whether the game has ended.
func (g Game) Over() bool { return g.Outcome.Over() }

// UnderWay reports whether both players have moved.
func (g Game) UnderWay() bool { return g.OwnPlies() >= 2 }

// Side returns the colour that a player has in the game.
func (g Game) Side(player PlayerID) (side chess.Color, plays bool) {
	index := slices.IndexFunc(g.Players[:], func(p Player) bool { return p.ID == player })
	if index < 0 || player == 0 {
		return chess.White, false
	}
	return chess.Color(index), true
}

// Has reports whether a player has one of the two sides.
func (g Game) Has(player PlayerID) bool {
	_, plays := g.Side(player)
	return plays
}

// Awaits reports whether the game waits for this player's move.
func (g Game) Awaits(player PlayerID) bool {
	side, plays := g.Side(player)
	return plays && !g.Over() && side == g.ToMove()
}

// Actor returns the side of a player who may act now: one of the two, in a game
// that has neither ended nor is about to on time.
func (g Game) Actor(player PlayerID, now Now) (chess.Color, error) {
	side, plays := g.Side(player)
	switch {
	case !plays:
		return side, ErrNotPlayer
	case g.Over():
		return side, ErrOver
	case g.timeUp(now) && !g.waitsForClaim():
		return side, ErrTimeUp
	default:
		return side, nil
	}
}

// Mover is Actor for the player whose turn it is.
func (g Game) Mover(player PlayerID, now Now) (chess.Color, error) {
	side, err := g.Actor(player, now)
	if err == nil && side != g.ToMove() {
		err = ErrNotYourTurn
	}
	return side, err
}

// Move plays a move, and then every conditional reply that follows from it.
func (g Game) Move(player PlayerID, m chess.Move, now Now) (Game, []Notice, error) {
	side, err := g.Mover(player, now)
	if err != nil {
		return g, nil, err
	}
	if !g.MayMove(m.From()) {
		return g, nil, ErrTouched
	}
	next, err := g.play(m, g.used(now), now)
	if err != nil {
		return g, nil, ErrIllegalMove
	}
	// A conditional reply declines nothing: its player has not seen the offer.
	if next.DrawOffer.By(side.Other()) {
		next = next.refuseDraw()
	}
	played := 1
	for ; !next.Over(); played++ {
		replied, err := next.play(next.plannedReply(), 0, now)
		if err != nil {
			break
		}
		next = replied
	}
	next = next.withoutSpentPlans().nextTurn(Latest{Played: played}, now)
	return next, next.notice(NewBoard, next.ToMove()), nil
}

// MayMove reports whether touch-move leaves the piece on a square free to move.
func (g Game) MayMove(from chess.Square) bool { return g.Touched == 0 || g.Touched.Has(from) }

// Touch picks up a piece. In a strict game, one that can move then has to be moved.
// That goes only for those on the board, and not for a pocket's.
func (g Game) Touch(player PlayerID, square chess.Square, now Now) (Game, error) {
	if _, err := g.Mover(player, now); err != nil {
		return g, err
	}
	canMove := slices.ContainsFunc(g.Position().LegalMoves(), func(m chess.Move) bool { return m.From() == square && m.Drop() == chess.NoRole })
	switch {
	case !g.MayMove(square):
		return g, ErrTouched
	case g.Terms.Strict && canMove:
		g.Touched = square.Bitboard()
	}
	return g, nil
}

func (g Game) play(m chess.Move, used time.Duration, now Now) (Game, error) {
	line, err := g.Line.Play(m)
	if err != nil {
		return g, err
	}
	side := g.ToMove()
	g = g.punchClock(used)
	g.Line, g.TakebackOffer = line, Offer{}
	switch outcome := line.Outcome(); {
	case outcome.Over():
		g = g.conclude(outcome, side, now)
	case line.Len() >= MaxPlies:
		g = g.conclude(chess.Outcome{Result: chess.Draw, Ending: TooLong}, side, now)
	}
	return g, nil
}

func (g Game) nextTurn(latest Latest, now Now) Game {
	g.Turn++
	g.Latest, g.Touched = latest, 0
	g.Clock = g.Clock.restarted(now)
	// A live clock or a bank that ran out stays out, and is not announced again on every turn.
	g.Clock.Overdue = !g.Over() && g.Terms.Control.carriesOver() && g.waitsForClaim() && g.Clock.Left[g.ToMove()] == 0
	return g
}
