package cli

import (
	"strings"
	"testing"

	"pawnpost/chess"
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
	before := read(t, "pawnpost.db")
	onPostgres(server.URL("missing")).run(t, "migrate").fails(1, "createdb")
	done := shared.run(t, "migrate").prints("games: 1\n").prints("copied pawnpost.db to PostgreSQL at " + server.Address())
	again := shared.run(t, "migrate").fails(1, "not empty: it has games. Nothing was copied")
	if read(t, "pawnpost.db") != before {
		t.Error("the source was changed")
	}
	if strings.Contains(done.stdout+again.stderr, pgtest.Password) {
		t.Error("the password was printed")
	}
}
