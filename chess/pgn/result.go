package pgn

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"pawnpost/chess"
)

const (
	// noPoints is the result of a double forfeit, and also a way to write castling.
	noPoints = "0-0"
	// maxResultBytes covers the longest spelling of a result, and the character after it.
	maxResultBytes = 32

	points = `(?:1/2|½|0[.,]5|[01][Ff]?)`
	// decimal is never paired with other points, since 1.0-0 is castling.
	decimal = `[01]\.0`
	versus  = `[ \x{a0}]*[\p{Pd}−:][ \x{a0}]*`
)

var (
	writtenResult = regexp.MustCompile(`^(?:` + decimal + versus + decimal + `|` + points + versus + points + `(?:ff)?|\+[-:]-|-[-:]\+|-:-|=[-:]=)`)
	plainPoints   = strings.NewReplacer("0.5", "1/2", "0,5", "1/2", ".0", "", ":", "-", "F", "", "f", "")
	// gameEnd is what can follow a result: comments, and then markup, another game or nothing.
	gameEnd = regexp.MustCompile("^\\s*(?:\\{[^}]*\\}\\s*|;.*\\s*|<[^>]*>\\s*)*(?:$|[\\[`\\x1a\\x{feff}]|1\\.)")
)

// plainResult spells a result with hyphens and fractions, and without spaces.
func plainResult(text string) string {
	var plain strings.Builder
	for _, r := range strings.Join(strings.Fields(text), "") {
		plain.WriteString(plainSpelling(r))
	}
	return plainPoints.Replace(plain.String())
}

// resultNamed reads a plain result. One that gives out less than a point is undecided.
func resultNamed(plain string) (chess.Result, bool) {
	switch plain {
	case "1-0", "+--":
		return chess.WhiteWins, true
	case "0-1", "--+":
		return chess.BlackWins, true
	case "1/2-1/2", "1/2", "=-=":
		return chess.Draw, true
	default:
		return chess.Undecided, plain == "*" || plain == "---" || plain == "1/2-0" || plain == "0-1/2"
	}
}

// taggedResult also reads the spellings that in movetext are glyphs or numbers.
func taggedResult(value string) chess.Result {
	switch plain := plainResult(value); plain {
	case "+/-", "+-":
		return chess.WhiteWins
	case "-/+", "-+":
		return chess.BlackWins
	case "=", "=/=":
		return chess.Draw
	default:
		result, _ := resultNamed(plain)
		return result
	}
}

// opensResult holds the bytes with which a result can begin.
var opensResult = [256]bool{'0': true, '1': true, '+': true, '-': true, '=': true, 0xc2: true} // ½ is C2 BD.

// scanResult takes a result that gives both sides' points, if one is next.
func (s *scanner) scanResult() bool {
	// Move numbers and the usual results need no regular expression.
	if s.rest[0] == '1' && (!s.has(3) || isDigit(s.rest[1]) || s.rest[1] == '.' && s.rest[2] != '0') {
		return false
	}
	line, _ := s.before('\n', maxResultBytes)
	if line == "1-0" || line == "0-1" || line == "1/2-1/2" {
		s.take(resultToken, len(line))
		return true
	}
	written := writtenResult.FindString(line)
	if next, size := utf8.DecodeRuneInString(line[len(written):]); written == "" || size > 0 && continuesWord(next) {
		return false
	}
	plain, kind := plainResult(written), wordToken
	if _, isResult := resultNamed(plain); isResult {
		kind = resultToken
	}
	s.take(kind, len(written))
	s.token.text = plain
	return true
}

// isDoubleForfeit tells the result 0-0 from castling: the Result tag gives nobody a
// point, and the game ends here.
func (r *Reader) isDoubleForfeit(b *lineBuilder) bool {
	tagged := plainResult(Game{Tags: r.tags}.Tag("Result"))
	if r.token.kind != wordToken || tagged != noPoints && tagged != "---" && tagged != "-/-" {
		return false
	}
	if b.plies == 0 && b.line.Start().IsStart() {
		return true
	}
	r.has(maxTagBytes)
	return !b.numbered && gameEnd.MatchString(r.rest[:min(len(r.rest), maxTagBytes)])
}
