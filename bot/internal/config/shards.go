package config

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"pawnpost/storage"
)

const maxShards = 4096

// parseShards reads a list such as "0-3,7".
func parseShards(text string) (shards []storage.ShardID, err error) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(strings.TrimSpace(from))
		last, errLast := strconv.Atoi(strings.TrimSpace(to))
		if errFirst != nil || errLast != nil || first > last || last >= maxShards {
			return nil, errors.New("must be shard numbers and ranges, counted from 0, such as 0-3,7")
		}
		for id := first; id <= last; id++ {
			shards = append(shards, storage.ShardID(id))
		}
	}
	slices.Sort(shards)
	return slices.Compact(shards), nil
}

func (c *Config) checkShards() error {
	switch d := c.Discord; {
	case len(d.Shards) == 0:
		return nil
	case d.ShardCount == 0:
		return errors.New("discord.shards needs discord.shard_count, so that all processes agree on it")
	case int(slices.Max(d.Shards)) >= d.ShardCount:
		return errors.New("discord.shards must stay below discord.shard_count, as shards are counted from 0")
	case !c.Storage.UsesPostgres():
		return errors.New("discord.shards needs storage.postgres_url, as only one process can use a store's file")
	default:
		return nil
	}
}
