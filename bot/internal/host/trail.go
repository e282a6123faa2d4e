package host

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// Trail is what a board carries of its game, so that the game can be rebuilt from its boards
// after a restore. Old boards keep theirs for ever. Its fields, between commas, are the number
// of plies, a checksum of all the moves, the latest moves in UCI between dots, and for a game
// that is over the initials of the winner and of the side that ended it, and the ending.
type Trail string

const (
	// maxTrail leaves room for a verb, a game and a turn in a button's 100 characters.
	maxTrail   = 64
	trailPlies = 10
)

var (
	resultLetters = [...]string{chess.Undecided: "u", chess.WhiteWins: "w", chess.BlackWins: "b", chess.Draw: "d"}
	sideLetters   = [...]string{chess.White: "w", chess.Black: "b"}
)

// TrailOf returns the trail for a game's present board.
func TrailOf(g game.Game) Trail {
	moves := coordinates(g.Line)
	fields := []string{strconv.Itoa(len(moves)), checksum(moves), ""}
	if g.Over() {
		fields = append(fields, resultLetters[g.Outcome.Result], sideLetters[g.EndedBy], string(g.Outcome.Ending))
	}
	for latest := moves[max(len(moves)-trailPlies, 0):]; ; latest = latest[1:] {
		fields[2] = strings.Join(latest, ".")
		if trail := strings.Join(fields, ","); len(trail) <= maxTrail || len(latest) == 0 {
			return Trail(trail)
		}
	}
}

func coordinates(line chess.Line) []string {
	moves := make([]string, 0, line.Len())
	for position, m := range line.Steps() {
		moves = append(moves, position.UCI(m))
	}
	return moves
}

func checksum(moves []string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(strings.Join(moves, "")))), 36)
}

// standing is where a game stands.
type standing struct {
	line    chess.Line
	outcome chess.Outcome
	endedBy chess.Color
}

// follow returns where the game stood at the trail's board, if an earlier line leads to that for certain.
func (t Trail) follow(earlier chess.Line) (s standing, certain bool) {
	fields := strings.Split(string(t), ",")
	if len(fields) != 3 && len(fields) != 6 {
		return s, false
	}
	plies, err := strconv.Atoi(fields[0])
	latest := strings.FieldsFunc(fields[2], func(r rune) bool { return r == '.' })
	if err != nil {
		return s, false
	}
	s.line = earlier.Undo(earlier.Len() - (plies - len(latest)))
	for _, text := range latest {
		m, err := s.line.Position().ParseUCI(text)
		if err != nil {
			return s, false
		}
		s.line, _ = s.line.Play(m)
	}
	if len(fields) == 6 {
		result, side := slices.Index(resultLetters[:], fields[3]), slices.Index(sideLetters[:], fields[4])
		if result < 0 || side < 0 {
			return s, false
		}
		s.outcome, s.endedBy = chess.Outcome{Result: chess.Result(result), Ending: chess.Ending(fields[5])}, chess.Color(side)
	}
	return s, s.line.Len() == plies && checksum(coordinates(s.line)) == fields[1]
}
