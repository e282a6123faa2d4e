package cli

import (
	"context"
	"errors"
	"os"

	"pawnpost/bot/internal/config"
	"pawnpost/storage/postgres"
)

// checkDatabase reports whether a bot is running on the database.
func (c *checkup) checkDatabase(ctx context.Context, settings config.Storage) (running bool) {
	defer c.note("snapshots", "are not taken of PostgreSQL", "Back it up with pg_dump.")
	store, err := postgres.OpenExisting(ctx, settings.PostgresURL.Reveal())
	switch {
	case errors.Is(err, postgres.ErrNoTables) && fileExists(settings.Path):
		c.note("store", err.Error(), "To keep the games in "+settings.Path+", run `pawnpost migrate` before that.")
		return false
	case errors.Is(err, postgres.ErrNoTables), errors.Is(err, postgres.ErrOutdated):
		c.ok("store", err.Error())
		return false
	case err != nil:
		c.fault("store", err.Error())
		return false
	}
	defer store.Close()
	owned, err := store.OwnedShards(ctx)
	if err != nil {
		c.fault("store", err.Error())
		return false
	}
	c.ok("store", store.String()+" opens, with "+counted(owned, "shard")+" being served; `pawnpost check` reads all of it")
	return owned > 0
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
