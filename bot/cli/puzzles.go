package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage/bolt"
)

type puzzlesCommand struct {
	Import importCommand `cmd:"" help:"Add puzzles for every server, from Lichess CSV, PGN or EPD."`
	Mine   mineCommand   `cmd:"" help:"Make new puzzles with a UCI engine."`
}

type importCommand struct {
	Source        string `arg:"" placeholder:"FILE|URL" help:"A file, an http or https address, or - for standard input. It may be packed with gzip or zstd."`
	MinRating     int    `placeholder:"N" help:"Leave out puzzles rated below this."`
	MaxRating     int    `default:"4000" placeholder:"N" help:"Leave out puzzles rated above this."`
	MinPopularity int    `default:"-100" placeholder:"N" help:"Leave out puzzles less popular than this, from -100 to 100."`
	Count         int    `placeholder:"N" help:"Take only the first N puzzles that pass the filters."`
	encodingFlag
}

func (c importCommand) Validate() error {
	switch {
	case c.MinRating > c.MaxRating:
		return errors.New("--min-rating must not be above --max-rating")
	case c.MinPopularity < -100 || c.MinPopularity > 100:
		return errors.New("--min-popularity must be from -100 to 100")
	case c.Count < 0:
		return errors.New("--count must not be negative")
	default:
		return nil
	}
}

func (c importCommand) keeps(e puzzlefile.Entry) bool {
	return c.MinRating <= e.Rating && e.Rating <= c.MaxRating && c.MinPopularity <= e.Popularity
}

func (c importCommand) Run(ctx context.Context, p *process, settings config.Config) error {
	ctx, stopListening := untilSignalled(ctx)
	defer stopListening()
	// A second signal ends a read that hangs.
	context.AfterFunc(ctx, stopListening)

	input, size, err := openSource(ctx, p, c.Source)
	if err != nil {
		return err
	}
	defer input.Close()
	watched, clearBar := withProgress(p.stderr, input, size)
	defer clearBar()
	puzzles, err := puzzlefile.NewReader(watched, puzzlefile.Options{Encoding: c.Encoding.Encoding})
	if err != nil {
		return fmt.Errorf("%s: %w", c.Source, err)
	}
	defer puzzles.Close()

	store, _, err := openStore(ctx, settings.Storage)
	if errors.Is(err, bolt.ErrInUse) {
		return fmt.Errorf("%s: %w. Stop the bot, import, and start it again: no clock runs meanwhile. "+
			"Or leave it running, and attach the file to /puzzle import in Discord, for that server alone", settings.Storage.Path, bolt.ErrInUse)
	} else if err != nil {
		return err
	}
	report, err := library.Import(ctx, store, puzzles.Next, library.Options{Batch: library.BulkBatch, Keep: c.keeps, Count: c.Count})
	clearBar()
	p.noteAssumed(c.Source, puzzles.Assumed())
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil {
		err = fmt.Errorf("%s: %w. What was imported is kept, and running this again adds the rest", c.Source, err)
	} else if report.Skipped() == report.Bad && report.Imported == 0 {
		err = fmt.Errorf("%s holds no usable puzzle", c.Source)
	}
	return errors.Join(err, store.Close(), c.tell(p, report))
}

func (c importCommand) tell(p *process, r library.Report) error {
	for _, problem := range r.Problems {
		p.complain(fmt.Errorf("%s: %w", c.Source, problem))
	}
	var text strings.Builder
	for _, kind := range [...]struct {
		name  string
		count int
	}{{"bad", r.Bad}, {"there already", r.Known}, {"filtered out", r.Filtered}} {
		if kind.count > 0 {
			fmt.Fprintf(&text, "%s: %d\n", kind.name, kind.count)
		}
	}
	fmt.Fprintf(&text, "imported %d, skipped %d\n", r.Imported, r.Skipped())
	_, err := io.WriteString(p.stdout, text.String())
	return err
}
