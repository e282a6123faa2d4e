package view

import (
	"strings"
	"unicode/utf8"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

// maxText is the most characters that a message holds.
const maxText = 2000

// Looks are all that decides how a board is shown to one member.
type Looks struct {
	storage.Settings
	// Pieces is the operator's set, if there is one.
	Pieces *render.PieceSet
}

// Picture attaches a diagram to a message whose text is complete. Every board goes
// through here, to get the member's theme and text board and the operator's pieces.
func (l Looks) Picture(m discord.Message, d render.Diagram) (discord.Message, error) {
	d.Theme, d.Pieces = render.Theme(l.Theme), l.Pieces
	if l.TextBoard {
		words := lines(d.Sentences()[1:]...) // which side is at the bottom concerns only the picture
		if whole := lines(m.Text, words); utf8.RuneCountInString(whole) <= maxText {
			m.Text = whole
		} else {
			m.Embeds = append(m.Embeds, discord.Embed{Text: words, Color: accent})
		}
	}
	picture, err := d.PNG()
	m.Files = append(m.Files, discord.File{Name: "board.png", AltText: d.AltText(), Data: picture})
	return m, err
}

// inNotation changes the English piece letters of whatever a text has in backticks.
func inNotation(n typed.Notation, text string) string {
	// A notation tells its letters by writing a move of each piece.
	p, _ := chess.ParseFEN("7k/8/8/8/8/8/8/RNBQK3 w - -", chess.Standard)
	var pairs []string
	for _, coordinates := range [...]string{"a1a2", "b1a3", "c1a3", "d1a4", "e1f1"} {
		m, _ := p.ParseUCI(coordinates)
		pairs = append(pairs, p.Board().At(m.From()).Role.Letter(), strings.TrimSuffix(n.SAN(p, m), m.To().String()))
	}
	letters, parts := strings.NewReplacer(pairs...), strings.Split(text, "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = letters.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
