package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pawnpost/storage/bolt"
)

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context, p *process, file configFile) error {
	store, err := openToRead(p, file)
	if err != nil {
		return err
	}
	defer store.Close()
	report, err := store.Check(ctx)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(p.stdout, strings.Join(reportLines(report), "\n")); err != nil {
		return err
	}
	if !report.OK() {
		return fmt.Errorf("the store is damaged (problems: %d); go back to a snapshot with: pawnpost restore FILE --replace",
			len(report.Problems)+report.Unlisted)
	}
	return nil
}

func countLines(records map[string]int) (lines []string) {
	for _, table := range slices.Sorted(maps.Keys(records)) {
		lines = append(lines, fmt.Sprintf("%s: %d", table, records[table]))
	}
	return lines
}

func reportLines(report bolt.Report) []string {
	lines := countLines(report.Records)
	for _, problem := range report.Problems {
		lines = append(lines, "problem: "+problem)
	}
	if report.Unlisted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", report.Unlisted))
	}
	if report.OK() {
		lines = append(lines, "ok")
	}
	return lines
}
