package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestShards(t *testing.T) {
	t.Chdir(t.TempDir())
	const url = "storage:\n  postgres_url: postgres://bot:hunter2@db/chess\n"
	for text, want := range map[string]string{
		url + "discord:\n  shard_count: 8\n  shards: 0-3,7":      "[0 1 2 3 7]",
		url + "discord:\n  shard_count: 8\n  shards: 5, 2 - 3,2": "[2 3 5]",
		url + "discord:\n  shard_count: 1\n  shards: 0":          "[0]",
		"discord:\n  shard_count: 8":                             "[]",
		"discord:\n  shard_count: 0":                             "from 1 to 4096",
		url + "discord:\n  shard_count: 8\n  shards: 3-1":        "such as 0-3,7",
		url + "discord:\n  shard_count: 8\n  shards: -1":         "such as 0-3,7",
		url + "discord:\n  shard_count: 8\n  shards: 0-99999999": "such as 0-3,7",
		url + "discord:\n  shard_count: 4\n  shards: 1-4":        "must stay below",
		url + "discord:\n  shards: 0":                            "needs discord.shard_count",
		"discord:\n  shard_count: 2\n  shards: 0":                "needs storage.postgres_url",
		"storage:\n  postgres_url: bot:hunter2@db/chess":         "must be like postgres://",
	} {
		c, err := load(t, text)
		if got := fmt.Sprint(c.Discord.Shards, err); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
		if all := fmt.Sprintf("%+v %v", c, err); strings.Contains(all, "hunter2") {
			t.Errorf("the password shows in %s", all)
		}
	}
}
