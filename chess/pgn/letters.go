package pgn

import (
	"regexp"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
)

// localMove is a move or a promotion with a piece letter that English does not use.
var localMove = regexp.MustCompile(`^\d*(?:(?:Kr|\p{Cyrillic}{1,2}|[^\P{Lu}KQRBNP])[a-h]?[1-8]?[-x:@]?[a-hасе][1-8]|[a-h][-x:a-h1-8]*[18]=?[^\P{Lu}KQRBNP])[+#]*$`)

// otherMeanings are the English piece letters that name another piece in some language.
var otherMeanings = map[byte]chess.Role{'R': chess.King, 'K': chess.Knight, 'P': chess.Knight}

// otherReading returns the piece that could make the move if its letter were not English.
func otherReading(p chess.Position, word string) (chess.Role, bool) {
	role, shared := otherMeanings[word[0]]
	if !shared {
		return role, false
	}
	_, err := p.ParseSAN(role.Letter() + word[1:])
	return role, err == nil
}

// blameLetters adds to a move's refusal that its piece letter is, or may be, the cause.
func blameLetters(p chess.Position, word string, refusal error) error {
	if localMove.MatchString(word) {
		return cause.New("pgn.foreign-letter Cause", "%w: its piece letter is not English; save the game with the English piece letters K, Q, R, B and N", refusal)
	}
	if role, fits := otherReading(p, word); fits {
		return cause.New("pgn.doubtful-letter Cause Letter Piece",
			"%w; if %s stands for the %s, save the game with the English piece letters K, Q, R, B and N", refusal, word[:1], role)
	}
	return refusal
}

// checkPawnLetter refuses a move such as Pf3, which in Dutch is a knight's, unless a
// knight cannot make it or the line has shown that its P is a pawn.
func (b *lineBuilder) checkPawnLetter(word string) error {
	p := b.line.Position()
	if _, fits := otherReading(p, word); fits && !b.lettersPawns {
		return cause.Under(chess.ErrAmbiguousMove, "pgn.pawn-or-knight Number Move",
			"%s ambiguous move %s: P can be a pawn or a knight; save the game with the English piece letters K, Q, R, B and N", moveNumber(p), word)
	}
	b.lettersPawns = true
	return nil
}

var numericMove = regexp.MustCompile(`^([1-8])([1-8])-?([1-8])([1-8])([1-4]?)$`)

// fromNumeric turns ICCF numeric notation, such as 5254, into coordinates.
func fromNumeric(word string) (coordinates string, ok bool) {
	parts := numericMove.FindStringSubmatch(word)
	if parts == nil {
		return "", false
	}
	file := func(digit string) string { return chess.File(digit[0] - '1').String() }
	promotion := strings.NewReplacer("1", "q", "2", "r", "3", "b", "4", "n").Replace(parts[5])
	return file(parts[1]) + parts[2] + file(parts[3]) + parts[4] + promotion, true
}
