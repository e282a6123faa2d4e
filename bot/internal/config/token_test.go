package config

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

func wantToken(t *testing.T, c Config, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if token, err := c.Discord.Token(); err != nil || token.Reveal() != secret {
		t.Errorf("got token %q, %v", token.Reveal(), err)
	}
}

func TestTokenAsPeoplePasteIt(t *testing.T) {
	for _, shape := range []string{"$", "Bot $", "bot   $", "  $  ", `"$"`, `" Bot $ "`, `Bot "$"`, "'$'", "“$”", "<$>", "$\r\n", "\ufeff$"} {
		t.Run(shape, func(t *testing.T) {
			pasted := strings.Replace(shape, "$", secret, 1)
			c, err := load(t, "discord:\n  token: "+pasted)
			wantToken(t, c, err)
			c, err = load(t, "discord:\n  token_file: gone", "DISCORD_TOKEN="+pasted)
			wantToken(t, c, err)
			c, err = load(t, "discord:\n  token: old", "DISCORD_TOKEN=older", "PAWNPOST_DISCORD_TOKEN_FILE=token.txt")
			write(t, "token.txt", pasted)
			wantToken(t, c, err)
		})
	}
}

func TestTokenFileMistakes(t *testing.T) {
	c, err := load(t, "discord:\n  token_file: "+secret)
	if err != nil {
		t.Fatalf("the file was read before its token was needed: %v", err)
	}
	_, err = c.Discord.Token()
	wantError(t, err, "config.yaml, line 2: discord.token_file names a file that cannot be read")
	write(t, secret, "\n")
	_, err = c.Discord.Token()
	wantError(t, err, "config.yaml, line 2: discord.token_file names a file that must hold the token")
}

func TestTokenCannotBePrinted(t *testing.T) {
	c := fullConfig()
	var out strings.Builder
	for _, value := range []any{c, &c, c.Discord.token, &c.Discord.token, []Token{c.Discord.token}} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb, value)
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("settings", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("settings", "value", value)
		if err := json.NewEncoder(&out).Encode(value); err != nil {
			t.Error(err)
		}
	}
	if strings.Contains(out.String(), "SECRET") || !strings.Contains(out.String(), redacted) {
		t.Error(out.String())
	}
}
