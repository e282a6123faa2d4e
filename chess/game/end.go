package game

import "pawnpost/chess"

// Resign gives the game to the opponent.
func (g Game) Resign(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return g, nil, err
	}
	return g.end(chess.WinFor(side.Other()), Resignation, side, now)
}

// Abort ends the game without a result. It is open until both have moved.
func (g Game) Abort(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	switch {
	case err != nil:
		return g, nil, err
	case g.UnderWay():
		return g, nil, ErrUnderWay
	}
	return g.end(chess.Undecided, Aborted, side, now)
}

// ClaimDraw ends the game by repetition or the fifty-move rule. Either player may.
func (g Game) ClaimDraw(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return g, nil, err
	}
	ending, stands := g.Line.Claim()
	if !stands {
		return g, nil, ErrNoClaim
	}
	return g.end(chess.Draw, ending, side, now)
}

// Forget removes a player's identity and conditional moves. A game in progress is
// first aborted if it still can be, and resigned if not.
func (g Game) Forget(player PlayerID, now Now) (Game, []Notice, error) {
	side, plays := g.Side(player)
	if !plays {
		return g, nil, ErrNotPlayer
	}
	g.Players[side] = Player{}
	switch {
	case g.Over():
		return g, nil, nil
	case g.UnderWay():
		return g.end(chess.WinFor(side.Other()), Resignation, side, now)
	default:
		return g.end(chess.Undecided, Aborted, side, now)
	}
}

// end finishes the game other than by a move.
func (g Game) end(result chess.Result, ending chess.Ending, by chess.Color, now Now) (Game, []Notice, error) {
	g.Clock.Left[g.ToMove()] = g.TimeLeft(g.ToMove(), now)
	g = g.conclude(chess.Outcome{Result: result, Ending: ending}, by, now).nextTurn(Latest{}, now)
	return g, g.notice(NewBoard, by), nil
}

func (g Game) conclude(outcome chess.Outcome, by chess.Color, now Now) Game {
	g.Outcome, g.EndedBy, g.Ended = outcome, by, now.At
	g.DrawOffer, g.TakebackOffer, g.Plans = Offer{}, Offer{}, [2][]Plan{}
	return g
}
