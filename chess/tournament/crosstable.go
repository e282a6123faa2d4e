package tournament

import (
	"fmt"
	"strings"
)

// Crosstable is the standings with every result, ready to draw.
type Crosstable struct {
	// ByRound says that column i is round i+1, as in a Swiss. Otherwise it is the
	// player in row i, and the diagonal is empty.
	ByRound bool
	Rows    []Row
}

// Row is a player's line in a crosstable.
type Row struct {
	Standing
	// Cells has a text for each column, empty where there was no pairing. By opponent
	// it is the marks, as in "1 ½". By round it is the mark of a bye, or the opponent's row from 1,
	// the player's colour and the mark, as in "12w½". A replay follows after a space.
	Cells []string
}

// Crosstable lays out a round robin by opponent and the other formats by round.
func (t Tournament) Crosstable() Crosstable { return t.crosstable(t.Settings.Format != RoundRobin) }

func (t Tournament) crosstable(byRound bool) Crosstable {
	standings := t.Standings()
	rowOf := make([]int, len(t.Entrants))
	for row, s := range standings {
		rowOf[s.Seat] = row
	}
	columns := len(standings)
	if byRound {
		columns = t.Round
	}
	table := Crosstable{ByRound: byRound}
	for _, s := range standings {
		cells := make([]string, columns)
		for _, e := range s.Encounters {
			switch opponent := rowOf[e.Opponent]; {
			case !byRound:
				cells[opponent] = strings.TrimSpace(cells[opponent] + " " + string(e.Mark))
			case e.Mark.isBye():
				cells[e.Round-1] = string(e.Mark)
			default:
				cells[e.Round-1] = strings.TrimSpace(fmt.Sprintf("%s %d%c%s", cells[e.Round-1], opponent+1, "wb"[e.Color], e.Mark))
			}
		}
		table.Rows = append(table.Rows, Row{s, cells})
	}
	return table
}
