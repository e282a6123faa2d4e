package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"pawnpost/bot/internal/config"
	"pawnpost/storage/postgres"
)

type migrateCommand struct{}

func (migrateCommand) Run(ctx context.Context, p *process, settings config.Config) error {
	ctx, stopListening := untilSignalled(ctx)
	defer stopListening()

	if !settings.Storage.UsesPostgres() {
		return errors.New("set storage.postgres_url to the empty database that the store should be copied to")
	}
	source, err := openFileToRead(settings)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := postgres.Open(ctx, settings.Storage.PostgresURL.Reveal())
	if err != nil {
		return err
	}
	defer target.Close()
	copied, err := target.Import(ctx, source)
	switch {
	case errors.Is(err, postgres.ErrNotEmpty):
		return fmt.Errorf("%s: %w. Nothing was copied; make a new database, and start no bot on it first", target, err)
	case err != nil:
		return fmt.Errorf("%w. The copy was not finished, and %s is unchanged", err, settings.Storage.Path)
	}
	_, err = fmt.Fprintf(p.stdout, "%s\ncopied %s to %s, and verified each record\n",
		strings.Join(countLines(copied), "\n"), settings.Storage.Path, target)
	return err
}
