package pgn

import (
	"strconv"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
)

// glyphs are the symbols that stand for a NAG.
var glyphs = map[string]NAG{
	"!": Good, "?": Mistake, "!!": Brilliant, "??": Blunder, "!?": Interesting, "?!": Dubious,
	"‼": Brilliant, "⁇": Blunder, "⁉": Interesting, "⁈": Dubious, "□": 7,
	"=": 10, "∞": 13, "~": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146, "TN": 146,
}

const longestGlyph = 3

func nagNamed(word string) (NAG, bool) {
	switch word[0] {
	case '$':
		number, err := strconv.ParseUint(word[1:], 10, 8)
		return NAG(number), err == nil
	case '!', '?':
		word = word[:min(len(word), 2)]
	}
	nag, ok := glyphs[word]
	return nag, ok
}

// word reads a move, a glyph or both.
func (b *lineBuilder) word(word string) error {
	if word[0] == '$' || word[0] == '!' || word[0] == '?' {
		if nag, ok := nagNamed(word); ok {
			b.addNAG(nag)
			return nil
		}
	}
	m, err := b.line.Position().ParseSAN(word)
	if err != nil {
		return b.looseWord(word, err)
	}
	if word[0] == 'P' && m.Drop() == chess.NoRole {
		if err := b.checkPawnLetter(word); err != nil {
			return err
		}
	}
	return b.play(m)
}

// looseWord reads a word that SAN refused, or passes the refusal on.
func (b *lineBuilder) looseWord(word string, refusal error) error {
	p := b.line.Position()
	if nag, ok := nagNamed(word); ok {
		b.addNAG(nag)
		return nil
	}
	if word == "ep" || word == "+" || word == "++" || word == "#" || word == strconv.Itoa(p.MoveNumber()) {
		return nil
	}
	if coordinates, numeric := fromNumeric(word); numeric {
		m, err := p.ParseUCI(coordinates)
		if err != nil {
			return cause.New("pgn.numeric-move Number Cause Text", "%s %w, written %s in numeric notation", moveNumber(p), err, word)
		}
		return b.play(m)
	}
	if m, ok := looseMove(p, word); ok {
		return b.play(m)
	}
	for split := max(len(word)-longestGlyph, 1); split < len(word); split++ {
		nag, isGlyph := glyphs[word[split:]]
		if m, ok := looseMove(p, word[:split]); ok && isGlyph {
			err := b.play(m)
			if err == nil {
				b.addNAG(nag)
			}
			return err
		}
	}
	return cause.New("pgn.at-move Number Cause", "%s %w", moveNumber(p), blameLetters(p, word, refusal))
}

// looseMove reads the spellings that lie beyond SAN. A null move is NoMove.
func looseMove(p chess.Position, word string) (chess.Move, bool) {
	word = strings.TrimSuffix(strings.TrimRight(word, "+#"), "ep")
	if n := digits(word); n > 0 && n < len(word) && word[0] != '0' {
		word = word[n:] // a move number without its dot
	}
	switch strings.ToUpper(word) {
	case "--", "Z0", "0000", "@@@@":
		return chess.NoMove, true
	case "O-O", "OO", "00":
		word = "O-O"
	case "O-O-O", "OOO", "000":
		word = "O-O-O"
	}
	m, err := p.ParseSAN(strings.Replace(word, "/", "=", 1))
	if err != nil {
		m, err = p.ParseUCI(strings.Replace(word, "-", "", 1))
	}
	return m, err == nil
}

// moveNumber returns "7." with White to move and "7..." with Black.
func moveNumber(p chess.Position) string {
	if p.Turn() == chess.Black {
		return strconv.Itoa(p.MoveNumber()) + "..."
	}
	return strconv.Itoa(p.MoveNumber()) + "."
}
