package config_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/released"
)

// understood says what the bot makes of each key.
func understood(c config.Config) map[string]string {
	token, _ := c.Discord.Token()
	return map[string]string{
		"discord.token":               token.Reveal(),
		"discord.token_file":          token.Reveal(),
		"discord.api_url":             c.Discord.APIURL,
		"discord.prefix":              c.Discord.Prefix,
		"discord.requests_per_second": fmt.Sprint(c.Discord.RequestsPerSecond),
		"discord.shard_count":         fmt.Sprint(c.Discord.ShardCount),
		"discord.shards":              released.List(c.Discord.Shards),
		"storage.path":                c.Storage.Path,
		"storage.postgres_url":        c.Storage.PostgresURL.Reveal(),
		"backup.dir":                  c.Backup.Dir,
		"backup.every":                c.Backup.Every.String(),
		"backup.keep":                 fmt.Sprint(c.Backup.Keep),
		"board.pieces":                c.Board.Pieces,
		"engine.path":                 c.Engine.Path,
		"ops.listen":                  c.Ops.Listen,
		"log.level":                   c.Log.Level.String(),
		"log.format":                  string(c.Log.Format),
	}
}

func TestReleasedSettings(t *testing.T) {
	for _, setting := range released.Entries(t, "settings") {
		key, given, want := setting.Name, setting.Traits["given"], setting.Traits["means"]
		t.Run(key, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check := func(how string, environ ...string) {
				c, err := config.Load("", append(environ, strings.Fields(setting.Traits["beside"])...))
				if got := understood(c)[key]; err != nil || got != want {
					t.Errorf("the release is broken: %s meant %q, and now means %q (error: %v)", how, want, got, err)
				}
			}
			if given == "" {
				check("leaving out " + key)
				return
			}
			put := func(name, text string) {
				if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			put("token.txt", "from.the.file")
			variable := cmp.Or(setting.Traits["variable"], "PAWNPOST_"+strings.ToUpper(strings.Replace(key, ".", "_", 1)))
			check(variable+"="+given, variable+"="+given)
			put("config.yaml", fmt.Sprintf("%s: %q\n", strings.Replace(key, ".", ":\n  ", 1), given))
			check(key + ": " + given + " in config.yaml")
		})
	}
}
