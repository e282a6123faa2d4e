package cli

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

// makeStore makes a store that holds one game with the given outcome, and leaves it open.
func makeStore(t *testing.T, path string, outcome chess.Outcome) *bolt.Store {
	t.Helper()
	store, err := bolt.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	g, _ := game.New(1, game.Player{ID: 1}, game.Player{ID: 2}, chess.Start(), game.Terms{}, game.Now{At: simulatedStart})
	g.Outcome = outcome
	if err := store.Commit(t.Context(), storage.Change{Games: []storage.Game{{Game: g, Guild: 1}}}); err != nil {
		t.Fatal(err)
	}
	return store
}

func TestBackupRestoreAndCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	store := makeStore(t, "pawnpost.db", chess.Outcome{})
	pawnpost(t, "backup", "copy.db").fails(1, "stop the bot first, or use one of its snapshots in backups")
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	pawnpost(t, "check").prints("games: 1\n").prints("\nok\n")
	pawnpost(t, "backup", "copy.db").prints("backed up to copy.db")
	pawnpost(t, "backup", "copy.db").fails(1, "already exists")

	pawnpost(t, "restore", "copy.db").fails(1, "--replace")
	old := read(t, "pawnpost.db")
	pawnpost(t, "restore", "copy.db", "--replace").prints("the old store is now pawnpost.db.replaced")
	if read(t, "pawnpost.db.replaced") != old {
		t.Error("the old store was not kept as it was")
	}

	write(t, "other.yaml", "storage:\n  path: other.db")
	pawnpost(t, "--config", "other.yaml", "restore", "copy.db").prints("restored other.db from copy.db\n")
	pawnpost(t, "check", "--config", "other.yaml").prints("games: 1\n")
}

func TestStoreCommandsMakeNoStore(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "notes.txt", strings.Repeat("not a store\n", 2000))
	pawnpost(t, "check").fails(1, "there is no store at pawnpost.db")
	pawnpost(t, "backup", "copy.db").fails(1, "there is no store at pawnpost.db")
	pawnpost(t, "restore", "gone.db").fails(1, "gone.db")
	pawnpost(t, "restore", "notes.txt").fails(1, "not a Pawnpost store")
	wantFiles(t, ".", "notes.txt")
}

func TestCheckReportsDamage(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := makeStore(t, "pawnpost.db", chess.Outcome{Result: chess.WhiteWins, Ending: chess.Checkmate}).Close(); err != nil {
		t.Fatal(err)
	}
	r := pawnpost(t, "check")
	if r.code != 1 || !strings.Contains(r.stdout, "problem: ") || strings.HasSuffix(r.stdout, "ok\n") || !strings.Contains(r.stderr, "restore") {
		t.Errorf("got %+v", r)
	}
}
