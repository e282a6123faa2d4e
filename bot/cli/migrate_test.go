package cli

import (
	"errors"
	"strings"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/postgres"
	"pawnpost/storage/postgres/pgtest"
)

func onPostgres(url string) invocation {
	return invocation{environ: []string{"PAWNPOST_STORAGE_POSTGRES_URL=" + url}}
}

func TestMigrate(t *testing.T) {
	t.Chdir(t.TempDir())
	pawnpost(t, "migrate").fails(1, "set storage.postgres_url")
	onPostgres("localhost/chess").run(t, "migrate").fails(1, "storage.postgres_url must be like postgres://")

	server := pgtest.Start(t)
	shared := onPostgres(server.NewDatabase())
	shared.run(t, "migrate").fails(1, "there is no store at pawnpost.db")
	store := makeStore(t, "pawnpost.db", chess.Outcome{})
	shared.run(t, "migrate").fails(1, "stop the bot first")
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	invocation{stdin: threePuzzles}.run(t, "puzzles", "import", "-").prints("imported 3")
	before := read(t, "pawnpost.db")
	onPostgres(server.URL("missing")).run(t, "migrate").fails(1, "createdb")
	shared.stdin = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n"
	shared.run(t, "puzzles", "import", "-").fails(1, "run `pawnpost migrate`")
	done := shared.run(t, "migrate").prints("games: 1\n").prints("puzzles: 3\n").prints("copied pawnpost.db to PostgreSQL at " + server.Address())
	again := shared.run(t, "migrate").fails(1, "not empty: it has games. Nothing was copied")
	if read(t, "pawnpost.db") != before {
		t.Error("the source was changed")
	}
	if strings.Contains(done.stdout+again.stderr, pgtest.Password) {
		t.Error("the password was printed")
	}
}

func TestAKilledMigrateIsNotTakenForAFinishedOne(t *testing.T) {
	t.Chdir(t.TempDir())
	url := pgtest.Start(t).NewDatabase()
	// A kill rolls the copy back, and leaves the tables that were made for it.
	tables, err := postgres.Open(t.Context(), url)
	if err == nil {
		err = errors.Join(tables.Close(), makeStore(t, "pawnpost.db", chess.Outcome{}).Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	shared := onPostgres(url)
	shared.stdin = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n"
	shared.run(t, "puzzles", "import", "-").fails(1, "run `pawnpost migrate`")
	shared.run(t, "migrate").prints("games: 1\n")
	shared.run(t, "puzzles", "import", "-").prints("imported 1")
}

func TestStoreCommandsOnPostgres(t *testing.T) {
	p := newPatient(t, standin.Options{MessageContent: true})
	server := pgtest.Start(t)
	url := server.NewDatabase()
	shared := onPostgres(url)
	shared.run(t, "backup", "copy.db").fails(1, "pg_dump")
	shared.run(t, "restore", "copy.db").fails(1, "pg_restore")
	shared.run(t, "check").fails(1, "no Pawnpost tables")
	p.finds(0, shared.environ, "the bot makes them at its first start", "pg_dump")
	p.finds(1, onPostgres(strings.Replace(url, pgtest.Password, "SECRET", 1)).environ, "check the user and the password")

	shared.stdin = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n"
	shared.run(t, "puzzles", "import", "-").prints("imported 1, skipped 0")
	shared.run(t, "puzzles", "import", "-").prints("imported 0, skipped 1")
	shared.run(t, "check").prints("puzzles: 1\n").prints("\nok\n")
	p.finds(0, shared.environ, "opens, with 0 shards being served")
	wantFiles(t, ".")

	running, err := postgres.Open(t.Context(), url)
	if err == nil {
		defer running.Close()
		_, err = running.Lease(t.Context(), storage.Share{ID: 1, Count: 4})
	}
	if err != nil {
		t.Fatal(err)
	}
	p.finds(0, shared.environ, "only 1 of 4 are served")
	p.finds(1, append(shared.environ, "PAWNPOST_DISCORD_SHARD_COUNT=8"), "have a count of 4")
}
