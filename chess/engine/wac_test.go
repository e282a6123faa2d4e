package engine

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

var wacTime = flag.Duration("wac", 0, "run Win At Chess with this much time for each position")

func TestWinAtChess(t *testing.T) {
	if *wacTime == 0 {
		t.Skip("a measurement: run it with -wac 1s")
	}
	text, err := os.ReadFile("../../../shared/data/puzzles/wac.epd")
	if err != nil {
		t.Skip(err)
	}
	var solved, total int
	var nodes int64
	var missed []string
	began := time.Now()
	for record := range strings.Lines(strings.TrimSpace(string(text))) {
		total++
		line := lineOf(t, strings.Join(strings.Fields(record)[:4], " "), chess.Standard)
		analysis, err := BuiltIn{}.Search(t.Context(), Request{Line: line, Limits: Limits{Time: *wacTime}})
		if err != nil {
			t.Fatal(err)
		}
		nodes += analysis.Nodes
		if slices.ContainsFunc(strings.Fields(operand(record, "bm")), func(san string) bool {
			best, err := line.Position().ParseSAN(san)
			return err == nil && best == analysis.Best
		}) {
			solved++
		} else {
			missed = append(missed, operand(record, "id"))
		}
	}
	t.Logf("solved %d of %d at %.0f nodes a second; missed %v", solved, total, float64(nodes)/time.Since(began).Seconds(), missed)
	if solved < 260 {
		t.Error("the target is 260")
	}
}

// operand returns what follows an opcode in an EPD record.
func operand(record, opcode string) string {
	_, rest, _ := strings.Cut(record, " "+opcode+" ")
	value, _, _ := strings.Cut(rest, ";")
	return strings.Trim(value, `"`)
}
