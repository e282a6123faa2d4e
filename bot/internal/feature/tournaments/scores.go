package tournaments

import (
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/tournament"
	"pawnpost/render"
)

// Score writes points as players do, such as "2½".
func Score(p tournament.Points) string {
	if p == 0.5 {
		return "½"
	}
	return strings.Replace(p.String(), ".5", "½", 1)
}

// CrosstableFile draws a crosstable, and keeps names whole in the alt text. The picture lacks the characters that it would draw as boxes.
func CrosstableFile(v chat.Voice, drawn render.Table, table tournament.Crosstable) (file discord.File, err error) {
	file = discord.File{Name: "crosstable.png", AltText: drawn.AltText()}
	drawn.Title, _ = render.Legible(drawn.Title)
	for i, row := range table.Rows {
		drawn.Rows[i][drawn.NameColumn] = v.LegibleName(row.Entrant.Player, row.Entrant.Username, i+1)
	}
	file.Data, err = drawn.PNG()
	return file, err
}
