package tournament

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"pawnpost/chess/charset"
	"pawnpost/chess/game"
)

// WriteCSV writes the standings, with a column for each round as in [Row]. A byte
// order mark tells spreadsheets that it is UTF-8. A name that one could take for a
// formula, a number or a date gets an apostrophe in front. In the place of the tiebreaks,
// a knockout has each player's seed, and a team match their team and its points.
func (t Tournament) WriteCSV(w io.Writer) error {
	own, cells := t.formatColumns()
	header := slices.Concat([]string{"No", "Rank", "Name", "Points"}, own, []string{"Wins", "Withdrawn"})
	for round := range t.Round {
		header = append(header, "Round "+strconv.Itoa(round+1))
	}
	records := [][]string{header}
	for i, row := range t.crosstable(true).Rows {
		withdrawn := "no"
		if row.Entrant.Withdrawn {
			withdrawn = "yes"
		}
		records = append(records, slices.Concat(
			[]string{strconv.Itoa(i + 1), strconv.Itoa(row.Rank), nameCell(row.Entrant.Player), row.Points.String()},
			cells(row.Standing), []string{strconv.Itoa(row.Wins), withdrawn}, row.Cells))
	}
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(records)
}

func (t Tournament) formatColumns() (header []string, cells func(Standing) []string) {
	switch t.Settings.Format {
	case Knockout:
		return []string{"Seed"}, func(s Standing) []string { return []string{strconv.Itoa(int(s.Seat) + 1)} }
	case Teams:
		scores := t.TeamScores()
		return []string{"Team", "Team points"}, func(s Standing) []string {
			side := t.Settings.side(s.Entrant.Team)
			return []string{charset.TextCell(t.Settings.Teams[side].Name), scores[side].String()}
		}
	default:
		return []string{"Buchholz", "Sonneborn-Berger"}, func(s Standing) []string {
			return []string{s.Buchholz.String(), s.SonnebornBerger.String()}
		}
	}
}

func nameCell(player game.Player) string {
	if player.ID == 0 {
		return "Anonymous"
	}
	return charset.TextCell(player.Name)
}
