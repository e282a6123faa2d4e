package tournament

import (
	"strconv"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// Result is how a pairing ended.
type Result string

// The results. Pending is the zero value.
const (
	Pending       Result = ""
	WhiteWins     Result = "white_wins"
	BlackWins     Result = "black_wins"
	Draw          Result = "draw"
	WhiteForfeits Result = "white_forfeits"
	BlackForfeits Result = "black_forfeits"
	BothForfeit   Result = "both_forfeit"
	Void          Result = "void"
)

// ResultOf returns what a game means for its pairing. One that was aborted or never
// started is forfeited by the side that ended it.
func ResultOf(g game.Game) Result {
	switch {
	case !g.Over():
		return Pending
	case g.Outcome.Ending == game.Aborted || g.Outcome.Ending == game.Unstarted:
		return forfeitBy(g.EndedBy == chess.White, g.EndedBy == chess.Black)
	case g.Outcome.Result == chess.WhiteWins:
		return WhiteWins
	case g.Outcome.Result == chess.BlackWins:
		return BlackWins
	case g.Outcome.Result == chess.Draw:
		return Draw
	default:
		return Void
	}
}

func forfeitBy(white, black bool) Result {
	switch {
	case white && black:
		return BothForfeit
	case white:
		return WhiteForfeits
	case black:
		return BlackForfeits
	default:
		return Pending
	}
}

// marks returns the result as each side sees it. Anything but a result is Unfinished.
func (r Result) marks() [2]Mark {
	switch r {
	case WhiteWins:
		return [2]Mark{Won, Lost}
	case BlackWins:
		return [2]Mark{Lost, Won}
	case Draw:
		return [2]Mark{Drew, Drew}
	case WhiteForfeits:
		return [2]Mark{Forfeited, WonByForfeit}
	case BlackForfeits:
		return [2]Mark{WonByForfeit, Forfeited}
	case BothForfeit:
		return [2]Mark{Forfeited, Forfeited}
	case Void:
		return [2]Mark{Voided, Voided}
	default:
		return [2]Mark{Unfinished, Unfinished}
	}
}

// Mark is one player's side of a result, as a crosstable prints it.
type Mark string

// The marks.
const (
	Won          Mark = "1"
	Drew         Mark = "½"
	Lost         Mark = "0"
	WonByForfeit Mark = "+"
	Forfeited    Mark = "-"
	Voided       Mark = "x"
	Unfinished   Mark = "*"
	Bye          Mark = "bye"
	// HalfBye and ZeroBye are byes that the player asked for.
	HalfBye Mark = "H"
	ZeroBye Mark = "Z"
)

// Points is a score or a tiebreak. It is a multiple of a quarter, so sums are exact.
type Points float64

// String returns the shortest decimal, such as "3" or "6.25".
func (p Points) String() string { return strconv.FormatFloat(float64(p), 'f', -1, 64) }

// Points returns what the mark scores.
func (m Mark) Points() Points {
	switch m {
	case Won, WonByForfeit, Bye:
		return 1
	case Drew, HalfBye:
		return 0.5
	default:
		return 0
	}
}
