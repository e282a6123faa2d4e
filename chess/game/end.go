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
	case g.Terms.NoFavours:
		return g, nil, ErrNoAborts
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

// Forget removes the identity and conditional moves of a player, who first leaves.
func (g Game) Forget(player PlayerID, now Now) (Game, []Notice, error) {
	side, _ := g.Side(player)
	g, notices, err := g.Leave(player, now)
	if err == nil {
		g.Players[side] = Player{}
	}
	return g, notices, err
}

// Leave aborts a game in progress until both have moved, and then resigns it.
func (g Game) Leave(player PlayerID, now Now) (Game, []Notice, error) {
	switch side, plays := g.Side(player); {
	case !plays:
		return g, nil, ErrNotPlayer
	case g.Over():
		return g, nil, nil
	case g.UnderWay():
		return g.end(chess.WinFor(side.Other()), Resignation, side, now)
	default:
		return g.end(chess.Undecided, Aborted, side, now)
	}
}

// Result is the outcome's, except that without favours an unplayed game is forfeited.
func (g Game) Result() chess.Result {
	if g.Terms.NoFavours && (g.Outcome.Ending == Aborted || g.Outcome.Ending == Unstarted) {
		return chess.WinFor(g.EndedBy.Other())
	}
	return g.Outcome.Result
}

// Rule is an arbiter's decision on a game, over or not. Undecided voids it.
func (g Game) Rule(result chess.Result, now Now) (Game, []Notice, error) {
	outcome := chess.Outcome{Result: result, Ending: Ruled}
	if result == chess.Undecided {
		outcome.Ending = Voided
	}
	switch {
	case !g.Over():
		return g.end(outcome.Result, outcome.Ending, g.ToMove(), now)
	case g.Outcome == outcome || g.Outcome.Result == result && result != chess.Undecided:
		return g, nil, ErrSameResult
	}
	g.Outcome = outcome
	g = g.nextTurn(Latest{}, now)
	return g, g.notice(NewBoard, g.EndedBy), nil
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
