package sets

import (
	"context"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/chess/charset"
	"pawnpost/chess/puzzle"
)

// bytesPerCell is about what one member's go at one puzzle adds to the file.
const bytesPerCell fair.Bytes = 20

// outcomeCells are the same in every language, as all of the file is.
var outcomeCells = [outcomes]string{firstTry: "first try", later: "later", failed: "failed", notTried: "not tried"}

// spreadsheet sends a CSV file with a row for each member.
func (f *feature) spreadsheet(ctx context.Context, c *chat.Call, r results) (chat.Answer, error) {
	if err := c.Reserve(fair.Bytes(len(r.solvers)*len(r.Value.Items)) * bytesPerCell); err != nil {
		return nil, err
	}
	all, err := f.puzzlesOf(ctx, r.set, r.Value.Items...)
	if err != nil {
		return nil, err
	}
	head := []string{"Name", "Username", "First try", "Later", "Failed", "Not tried", "Late", "Finished (UTC)"}
	for _, column := range [...]string{"Puzzle ", "Wrong tries "} {
		for i := range all {
			head = append(head, column+strconv.Itoa(i+1))
		}
	}
	records := [][]string{head}
	for _, st := range r.solvers {
		records = append(records, st.cells(all))
	}
	file, err := chat.Spreadsheet(records)
	m := c.Say("sets.results.file", "Set", r.title())
	m.Files = []discord.File{{Name: chat.DatedName(c.ID.Time(), r.Value.Name) + ".csv", Data: file}}
	return c.ReplyWithFiles(m, err)
}

func (st standing) cells(all []puzzle.Puzzle) []string {
	t := st.tally()
	cells := []string{charset.TextCell(st.work.Value.Name), charset.TextCell(st.work.Value.Username)}
	for _, count := range t.of {
		cells = append(cells, strconv.Itoa(count))
	}
	var finished string
	if t.finished == len(all) && !t.last.IsZero() {
		finished = t.last.UTC().Format(time.DateTime)
	}
	cells = append(cells, strconv.Itoa(t.late), finished)
	for i := range all {
		cell := outcomeCells[st.try(i).outcome()]
		if st.late(i) {
			cell += " (late)"
		}
		cells = append(cells, cell)
	}
	for i, p := range all {
		var moves []string
		for _, wrong := range st.try(i).Wrong {
			in, move := wrong.in(p)
			// A move is numbered within the puzzle, unless it is the first.
			if san := in.SAN(move); wrong.Played == 0 {
				moves = append(moves, san)
			} else {
				moves = append(moves, san+" (move "+strconv.Itoa(wrong.Played/2+1)+")")
			}
		}
		cells = append(cells, strings.Join(moves, ", "))
	}
	return cells
}
