package chat

import (
	"fmt"
	"time"

	"pawnpost/bot/internal/i18n"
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
		return s.T("board.one-taken-back")
	case s.Latest.Undone > 1:
		return s.T("board.two-taken-back")
	case played == 1 && s.Waiter().ID == game.Computer && s.Line.Len() > 1:
		before := s.Line.Undo(1)
		return s.T("board.computer-answered", "Player", s.Name(s.ToPlay()), "Move", s.Numbered(before.Undo(1).Position(), before.LastMove()), "Reply", s.LastMoves(1))
	case played == 1:
		return s.T("board.played", "Player", s.Name(s.Waiter()), "Move", s.LastMoves(1))
	case played > 1:
		id, before := i18n.ID("board.conditional-reply"), s.Line.Undo(played).Position()
		if played > 2 {
			id = "board.conditional-moves"
		}
		return s.T(id, "Player", s.Name(s.Players[before.Turn()]), "Opponent", s.Name(s.Players[before.Turn().Other()]),
			"Move", s.Numbered(before, s.Line.Moves()[s.Line.Len()-played]), "Replies", s.LastMoves(played-1))
	default:
		return ""
	}
}

func (s Scene) prompt() string {
	if s.Position().InCheck() {
		return s.T("board.call-in-check", "Player", s.Mention(s.ToPlay()))
	}
	return s.T("board.call", "Player", s.Mention(s.ToPlay()), "Side", s.Color(s.ToMove()))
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
		return Joined(" ", disc, s.Name(s.Players[c]), lead, clock)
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
	switch vacation, away := s.Away(s.ToMove(), s.Now.At); {
	case away && !s.Clock.Overdue:
		return s.T("deadline.paused", "Player", s.Name(s.ToPlay()), "Date", Date(vacation.Until))
	case s.OnHold():
		return s.T("deadline.stopped")
	case !runs:
		return ""
	case s.Clock.Overdue:
		return s.T("deadline.overdue", "Player", s.Name(s.ToPlay()))
	case !s.UnderWay() && s.Terms.NoFavours:
		return s.T("deadline.forfeit", "When", Countdown(ends))
	case !s.UnderWay():
		return s.T("deadline.abort", "When", Countdown(ends))
	case s.Terms.Control.PerMove >= time.Hour:
		return s.T("deadline.date", "When", Countdown(ends), "Date", Date(ends))
	default:
		return s.T("deadline.soon", "When", Countdown(ends))
	}
}

// opponentAway warns, at the start, of a vacation that began before the game.
func (s Scene) opponentAway() string {
	vacation, away := s.Away(s.ToMove().Other(), s.Now.At)
	if !away || s.UnderWay() {
		return ""
	}
	return s.T("board.opponent-away", "Player", s.Name(s.Waiter()), "Date", Date(vacation.Until))
}

// standing tells of a draw that can be claimed or accepted.
func (s Scene) standing() string {
	switch claim, stands := s.Line.Claim(); {
	case s.Over():
		return ""
	case stands && claim == chess.ThreefoldRepetition:
		return s.T("board.claim-repetition")
	case stands:
		return s.T("board.claim-fifty")
	case s.DrawOffer.ID != 0:
		return s.T("board.draw-offered", "Player", s.Name(s.Players[s.DrawOffer.From]))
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
	moves := s.LastMoves(plies)
	if s.Line.Len() > plies {
		moves = "… " + moves
	} else if named == "" && moves != "" {
		moves = s.T("board.moves", "Moves", moves)
	}
	return Joined(" · ", named, moves, Escape(s.Computer.Engine))
}

func (s Scene) howToMove() string {
	switch {
	case !s.ReadsMessages:
		return s.T("board.how-without-typing")
	case s.UnderWay():
		return ""
	}
	example := s.Position().LegalMoves()[0]
	for _, usual := range [...]string{"e2e4", "e7e5"} {
		if m, err := s.Position().ParseUCI(usual); err == nil {
			example = m
		}
	}
	return s.T("board.how", "Example", s.SAN(example))
}
