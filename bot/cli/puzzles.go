package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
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

	target, err := openTarget(ctx, settings.Storage, p.complain)
	if err != nil {
		return err
	}
	if target.besideBot {
		// Its garbage collector would otherwise take every core, and moves would wait.
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	}
	report, err := library.Import(ctx, target, puzzles.Next, library.Options{Batch: target.batch, Keep: c.keeps, Count: c.Count})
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
	return errors.Join(err, target.Close(), c.tell(p, report))
}

// importTarget is everyone's shelf, open for an import.
type importTarget struct {
	library.Target
	io.Closer
	batch int
	// besideBot says that the bot may be running.
	besideBot bool
}

// openTarget keeps no lock on the store's file, so the bot may be running, or start meanwhile.
func openTarget(ctx context.Context, settings config.Storage, warn func(error)) (importTarget, error) {
	store, _, err := openStore(ctx, settings, warn)
	inUse := errors.Is(err, bolt.ErrInUse)
	switch {
	case settings.UsesPostgres():
		return importTarget{library.Shelf{Store: store}, store, storage.StorePackSize, true}, err
	case err == nil: // That has made the store, or brought its puzzles into the library.
		err = store.Close()
	case inUse:
		err = nil
	}
	if err != nil {
		return importTarget{}, err
	}
	files, err := bolt.OpenLibrary(settings.Path)
	return importTarget{files, files, storage.LibraryPackSize, inUse}, err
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
