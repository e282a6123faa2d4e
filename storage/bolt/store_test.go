package bolt

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storage.Store { return openChecked(t, newPath(t)) })
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "pawnpost.db") }

func mustOpen(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(path)
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	return s
}

// openChecked opens a store that must be sound when the test ends.
func openChecked(t *testing.T, path string) *Store {
	t.Helper()
	t.Cleanup(func() { sample.Same(t, checkFile(t, path).Problems, nil) })
	return mustOpen(t, path)
}

func is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func says(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Fatalf("got error %v, want one that says %q", err, phrase)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

// newGame is the change that starts a game with a home, a due time and a notice.
func newGame(n int) storage.Change {
	g := sample.Game(game.ID(n), ids.Member(2*n), ids.Member(2*n+1), "e2e4", "e7e5")
	g.Home.Channel, g.Due = ids.Channel(n), sample.At(time.Duration(n)*time.Second)
	return storage.Change{Receipt: ids.Event(n), Games: []storage.Game{g}, Notices: []storage.Notice{sample.Notice(storage.Queue(n), 1)}}
}

func newGames(from, count int) (all storage.Change) {
	for n := from; n < from+count; n++ {
		one := newGame(n)
		all.Games, all.Notices, all.Receipt = append(all.Games, one.Games...), append(all.Notices, one.Notices...), one.Receipt
	}
	return all
}

// filled returns the path of a closed store with games numbered from 1.
func filled(t *testing.T, games int) string {
	t.Helper()
	path := newPath(t)
	s := mustOpen(t, path)
	is(t, s.Commit(t.Context(), newGames(1, games)), nil)
	is(t, s.Close(), nil)
	return path
}

// tamper changes a file through bbolt alone.
func tamper(t *testing.T, path string, options *bbolt.Options, change func(*bbolt.Tx) error) {
	t.Helper()
	db, err := bbolt.Open(path, fileMode, options)
	is(t, err, nil)
	is(t, errors.Join(db.Update(change), db.Close()), nil)
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	is(t, err, nil)
	return data
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	is(t, os.WriteFile(path, change(contents(t, path)), fileMode), nil)
}

// untouched returns a function that fails the test if the file has changed since.
func untouched(t *testing.T, path string) func() {
	before := contents(t, path)
	return func() {
		t.Helper()
		if !bytes.Equal(contents(t, path), before) {
			t.Errorf("%s has changed", path)
		}
	}
}

func beside(t *testing.T, path string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	is(t, err, nil)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
