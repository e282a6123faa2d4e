package view

import (
	"fmt"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
)

// recentPlies is how much of the game a board's message repeats.
const recentPlies = 8

// news says what has just happened on the board.
func (s Scene) news() string {
	switch played := s.Latest.Played; {
	case s.Latest.Undone == 1:
		return "One move was taken back."
	case s.Latest.Undone > 1:
		return "Two moves were taken back."
	case played == 1 && s.waiter().ID == game.Computer && s.Line.Len() > 1:
		before := s.Line.Undo(1)
		return fmt.Sprintf("%s played **%s**, and the computer answered **%s**.",
			name(s.mover()), s.numbered(before.Undo(1).Position(), []chess.Move{before.LastMove()}), s.lastMoves(1))
	case played == 1:
		return fmt.Sprintf("%s played **%s**.", name(s.waiter()), s.lastMoves(1))
	case played > 1:
		before := s.Line.Undo(played).Position()
		moves := s.Line.Moves()[s.Line.Len()-played:]
		after, _ := before.Play(moves[0])
		replies := fmt.Sprintf("%s's conditional reply was", name(s.Players[after.Turn()]))
		if played > 2 {
			replies = "conditional moves went on"
		}
		return fmt.Sprintf("%s played **%s**, and %s **%s**.",
			name(s.Players[before.Turn()]), s.numbered(before, moves[:1]), replies, s.numbered(after, moves[1:]))
	default:
		return ""
	}
}

// sides names the players, with any lead in material and the clocks of a live game.
func (s Scene) sides() string {
	board := s.Position().Board()
	side := func(disc string, c chess.Color) string {
		var lead, clock string
		if ahead := board.Material(c) - board.Material(c.Other()); ahead > 0 {
			lead = fmt.Sprintf("(+%d)", ahead)
		}
		if s.Terms.Control.IsLive() {
			clock = "`" + clockFace(s.TimeLeft(c, s.Now)) + "`"
		}
		return joined(" ", disc, name(s.Players[c]), lead, clock)
	}
	return side("⚪", chess.White) + " · " + side("⚫", chess.Black)
}

func clockFace(left time.Duration) string {
	seconds := int(left / time.Second)
	if left >= time.Hour {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (s Scene) deadline() string {
	ends, runs := s.Deadline(s.Now.Outages)
	vacation, away := s.Away(s.ToMove(), s.Now.At)
	switch {
	case !s.Over() && s.mover().ID.IsTeam():
		return s.voteEnds()
	case away && !s.Clock.Overdue:
		return fmt.Sprintf("🏖️ Paused: %s is on vacation until %s.", name(s.mover()), date(vacation.Until))
	case !s.Over() && s.OnHold():
		return "⏸️ The clocks are stopped."
	case !runs:
		return ""
	case s.Clock.Overdue:
		return fmt.Sprintf("⌛ %s is out of time, but may move until the game is claimed.", name(s.mover()))
	case !s.UnderWay() && s.Terms.NoFavours:
		return fmt.Sprintf("⏳ Without a move, the game is forfeited %s.", countdown(ends))
	case !s.UnderWay():
		return fmt.Sprintf("⏳ Without a move, the game is aborted %s.", countdown(ends))
	case s.Terms.Control.PerMove >= time.Hour:
		return fmt.Sprintf("⏳ Time runs out %s, on %s.", countdown(ends), date(ends))
	default:
		return fmt.Sprintf("⏳ Time runs out %s.", countdown(ends))
	}
}

// opponentAway warns, at the start, of a vacation that began before the game.
func (s Scene) opponentAway() string {
	vacation, away := s.Away(s.ToMove().Other(), s.Now.At)
	if !away || s.UnderWay() {
		return ""
	}
	return fmt.Sprintf("🏖️ %s is on vacation until %s.", name(s.waiter()), date(vacation.Until))
}

// standing tells of a draw that can be claimed or accepted.
func (s Scene) standing() string {
	switch claim, stands := s.Line.Claim(); {
	case s.Over():
		return ""
	case stands && claim == chess.ThreefoldRepetition:
		return "🤝 This position has come up three times. Either of you may claim a draw."
	case stands:
		return "🤝 50 moves have passed without a capture or a pawn move. Either of you may claim a draw."
	case s.DrawOffer.ID != 0:
		return fmt.Sprintf("🤝 %s offers a draw.", name(s.Players[s.DrawOffer.From]))
	default:
		return ""
	}
}

// story names the opening and repeats the latest moves.
func (s Scene) story() string {
	var named string
	if known, found := opening.Of(s.Line); found {
		named = known.ECO + " " + known.Name
	}
	plies := recentPlies
	if s.ToMove() == chess.Black {
		plies--
	}
	moves := s.lastMoves(plies)
	if s.Line.Len() > plies {
		moves = "… " + moves
	} else if named == "" && moves != "" {
		moves = "Moves: " + moves
	}
	return joined(" · ", named, moves, Escape(s.Computer.Engine))
}

func (s Scene) howToMove() string {
	switch {
	case s.mover().ID.IsTeam() && !s.UnderWay():
		return "Press Vote, or use /votechess vote. Moves typed here are only talk."
	case s.mover().ID.IsTeam():
		return ""
	case !s.ReadsMessages:
		return "To move, use /move or press Move. I can't read typed moves in this server."
	case s.UnderWay():
		return ""
	}
	example := s.Position().LegalMoves()[0]
	for _, usual := range [...]string{"e2e4", "e7e5"} {
		if m, err := s.Position().ParseUCI(usual); err == nil {
			example = m
		}
	}
	return fmt.Sprintf("Type a move here, like `%s`, or press Move.", s.san(example))
}
