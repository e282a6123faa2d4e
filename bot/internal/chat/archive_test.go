package chat

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// Random moves and clock readings pack worse than any real games do.
func TestALargeArchiveIsSplitIntoFilesThatDiscordTakes(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 30 MB of PGN")
	}
	lots := rand.New(rand.NewPCG(1, 1))
	pool := make([]storage.Game, 50)
	for i := range pool {
		g := game.Game{Line: chess.NewLine(chess.Start())}
		for g.Line.Len() < 200 && !g.Line.Outcome().Over() {
			moves := g.Position().LegalMoves()
			g.Line, _ = g.Line.Play(moves[lots.IntN(len(moves))])
			g.Readings = append(g.Readings, time.Duration(lots.Int64N(int64(14*game.Day))))
		}
		pool[i].Game = g
	}
	var files []discord.File
	bundle, err := i18n.Load(Catalogues(nil)...)
	if err != nil {
		t.Fatal(err)
	}
	archive := Archive{Voice: Voice{bundle.Printer(language.English), &registry{}}, Subject: "server", Send: func(m discord.Message) error {
		files = append(files, m.Files...)
		return nil
	}}
	const games = 5000
	for i := range games {
		if err := archive.Add(pool[i%len(pool)]); err != nil {
			t.Fatal(err)
		}
	}
	last, err := archive.Rest()
	if files = append(files, last.Files...); err != nil || len(files) != 2 {
		t.Fatalf("%d files, error %v", len(files), err)
	}
	found := 0
	for _, file := range files {
		text := file.Data
		if len(text) > 10_000_000 {
			t.Errorf("%s has %d bytes", file.Name, len(text))
		}
		if packed, err := zip.NewReader(bytes.NewReader(text), int64(len(text))); err == nil {
			entry, _ := packed.Open(strings.TrimSuffix(file.Name, ".zip"))
			text, _ = io.ReadAll(entry)
		}
		found += bytes.Count(text, []byte("[Event "))
	}
	if found != games {
		t.Errorf("the files hold %d of %d games", found, games)
	}
}
