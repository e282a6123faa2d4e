package tournament

import (
	"encoding/csv"
	"io"
	"strconv"

	"pawnpost/chess/charset"
	"pawnpost/chess/game"
)

// WriteCSV writes the standings, with a column for each round as in [Row]. A byte
// order mark tells spreadsheets that it is UTF-8. A name that one could take for a
// formula, a number or a date gets an apostrophe in front.
func (t Tournament) WriteCSV(w io.Writer) error {
	header := []string{"No", "Rank", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Wins", "Withdrawn"}
	for round := range t.Round {
		header = append(header, "Round "+strconv.Itoa(round+1))
	}
	records := [][]string{header}
	for i, row := range t.crosstable(true).Rows {
		withdrawn := "no"
		if row.Entrant.Withdrawn {
			withdrawn = "yes"
		}
		records = append(records, append([]string{
			strconv.Itoa(i + 1), strconv.Itoa(row.Rank), nameCell(row.Entrant.Player), row.Points.String(),
			row.Buchholz.String(), row.SonnebornBerger.String(), strconv.Itoa(row.Wins), withdrawn,
		}, row.Cells...))
	}
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(records)
}

func nameCell(player game.Player) string {
	if player.ID == 0 {
		return "Anonymous"
	}
	return charset.TextCell(player.Name)
}
