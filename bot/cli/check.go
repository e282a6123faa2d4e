package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pawnpost/bot/internal/config"
	"pawnpost/storage"
)

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context, p *process, settings config.Config) error {
	store, err := openToRead(ctx, settings)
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
	if report.OK() {
		return nil
	}
	remedy := "for any that names no remedy, go back to a snapshot with: pawnpost restore FILE --replace"
	if settings.Storage.UsesPostgres() {
		remedy = "go back to a backup with pg_restore"
	}
	return fmt.Errorf("the store is damaged (problems: %d); %s", len(report.Problems)+report.Unlisted, remedy)
}

func countLines(records map[string]int) (lines []string) {
	for _, table := range slices.Sorted(maps.Keys(records)) {
		lines = append(lines, fmt.Sprintf("%s: %d", table, records[table]))
	}
	return lines
}

func reportLines(report storage.Report) []string {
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
