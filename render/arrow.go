package render

import (
	"fmt"
	"regexp"
	"strings"

	"pawnpost/chess"
)

// Arrow points from one square to another. In every theme it is blue, or red if it is a warning.
type Arrow struct {
	From, To chess.Square
	// Warning marks a threat or an obstacle, in a brighter colour than a move has.
	Warning bool

	drop chess.Piece
}

// ArrowOf returns the arrow of a side's move. A drop's is drawn as its piece in a ring.
func ArrowOf(side chess.Color, m chess.Move) Arrow {
	a := Arrow{From: m.From(), To: m.To()}
	if role := m.Drop(); role != chess.NoRole {
		a.drop = chess.Piece{Color: side, Role: role}
	}
	return a
}

func (a Arrow) drops() bool {
	return a.drop.Role != chess.NoRole && a.From == a.To && a.To < chess.NoSquare
}

func (a Arrow) joinsSquares() bool {
	return a.From != a.To && a.From < chess.NoSquare && a.To < chess.NoSquare
}

// MaxArrows is the most that ParseArrows reads.
const MaxArrows = 16

var (
	arrowText  = regexp.MustCompile(`(?i)^([a-h][1-8])\s*(?:[-–—>→x]+|to)?\s*([a-h][1-8])(!?)`)
	arrowBreak = " \t\r\n,;"
)

// ParseArrows reads a list such as "e2e4, g1-f3 b4e1!", where "!" makes a warning. An
// error quotes at most 20 characters of the text.
func ParseArrows(text string) (arrows []Arrow, err error) {
	for text = strings.TrimLeft(text, arrowBreak); text != ""; text = strings.TrimLeft(text, arrowBreak) {
		match := arrowText.FindStringSubmatch(text)
		if match == nil {
			return nil, cause{"arrows.unreadable Text", "“%s” is not two squares, such as e2e4", fmt.Sprintf("%.20s", text)}
		}
		from, _ := chess.ParseSquare(strings.ToLower(match[1]))
		to, _ := chess.ParseSquare(strings.ToLower(match[2]))
		switch {
		case from == to:
			return nil, cause{"arrows.one-square Square", "an arrow starts and ends on %v", from}
		case len(arrows) == MaxArrows:
			return nil, cause{"arrows.too-many Count", "there are more than %d arrows", MaxArrows}
		}
		arrows, text = append(arrows, Arrow{From: from, To: to, Warning: match[3] != ""}), text[len(match[0]):]
	}
	return arrows, nil
}
