package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"pawnpost/bot/internal/config"
	"pawnpost/storage/postgres"
)

// checkDatabase reports whether a bot is running on the database.
func (c *checkup) checkDatabase(ctx context.Context, settings config.Storage, shardCount uint32) (running bool) {
	defer c.note("snapshots", "are not taken of PostgreSQL", "Back it up with pg_dump.")
	if awaitsMigration(ctx, settings) {
		c.fault("store", notMigrated(settings).Error())
		return false
	}
	store, err := postgres.OpenExisting(ctx, settings.PostgresURL.Reveal())
	switch {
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
	c.ok("store", store.String()+" opens, with "+counted(len(owned), "shard")+" being served; `pawnpost check` reads all of it")
	if len(owned) == 0 {
		return false
	}
	switch count := owned[0].Count; {
	case shardCount != 0 && shardCount != count:
		c.fault("shards", fmt.Sprintf("the running processes have a count of %d, and discord.shard_count is %d", count, shardCount),
			"Give them all the same count. Until then, this one would only stand by.")
	case len(owned) < int(count):
		c.note("shards", fmt.Sprintf("only %d of %d are served", len(owned), count),
			"Start the other processes, and check that their discord.shards cover every shard.")
	}
	return true
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
