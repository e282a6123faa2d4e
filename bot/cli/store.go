package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"pawnpost/bot/internal/config"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/postgres"
)

// checkedStore is what both kinds of store are.
type checkedStore interface {
	storage.Store
	Check(ctx context.Context) (storage.Report, error)
}

var (
	errUsePGDump    = errors.New("the store is in PostgreSQL; back it up with: pg_dump --format=custom --file=FILE DATABASE")
	errUsePGRestore = errors.New("the store is in PostgreSQL; stop the bot, and restore what pg_dump made into a new database with: " +
		"pg_restore --dbname=DATABASE FILE")
)

// openStore opens the store that the settings name, making it if need be, and says where it is.
func openStore(ctx context.Context, settings config.Storage, warn func(error)) (store storage.Store, place string, err error) {
	if !settings.UsesPostgres() {
		store, err = bolt.OpenPacked(settings.Path, warn)
		return store, settings.Path, err
	}
	if awaitsMigration(ctx, settings) {
		return nil, "", notMigrated(settings)
	}
	database, err := postgres.Open(ctx, settings.PostgresURL.Reveal())
	if err != nil {
		return nil, "", err
	}
	return database, database.String(), nil
}

// awaitsMigration reports whether there is a file whose records the database lacks. A migrate
// that was killed has made the tables, and left them empty.
func awaitsMigration(ctx context.Context, settings config.Storage) bool {
	if !fileExists(settings.Path) {
		return false
	}
	database, err := postgres.OpenExisting(ctx, settings.PostgresURL.Reveal())
	if err != nil {
		return errors.Is(err, postgres.ErrNoTables)
	}
	defer database.Close()
	empty, _ := database.Empty(ctx)
	return empty && !isEmptyStore(ctx, settings.Path)
}

func isEmptyStore(ctx context.Context, path string) bool {
	file, err := bolt.OpenReadOnly(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = file.Export(ctx, func(string, []byte) error { return fs.ErrExist })
	return err == nil
}

func notMigrated(settings config.Storage) error {
	return fmt.Errorf("the database is new, but there is a store at %s; run `pawnpost migrate` to keep its games, or move it away to start afresh", settings.Path)
}

// openToRead opens the store that the settings name, and never makes or changes one.
func openToRead(ctx context.Context, settings config.Config) (checkedStore, error) {
	if settings.Storage.UsesPostgres() {
		return postgres.OpenToRead(ctx, settings.Storage.PostgresURL.Reveal())
	}
	return openFileToRead(settings)
}

func noStore(path string) error {
	return fmt.Errorf("there is no store at %s; run this in the bot's folder, or set storage.path", path)
}

func openFileToRead(settings config.Config) (*bolt.Store, error) {
	store, err := bolt.OpenReadOnly(settings.Storage.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, noStore(settings.Storage.Path)
	case errors.Is(err, bolt.ErrInUse):
		return nil, fmt.Errorf("%s: %w; stop the bot first, or use one of its snapshots in %s",
			settings.Storage.Path, bolt.ErrInUse, settings.Backup.Dir)
	default:
		return store, err
	}
}
