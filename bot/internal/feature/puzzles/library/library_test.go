package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

// counting notes the size of each commit.
type counting struct {
	storage.Store
	commits []int
}

func (c *counting) Commit(ctx context.Context, change storage.Change) error {
	c.commits = append(c.commits, len(change.Puzzles))
	return c.Store.Commit(ctx, change)
}

func newLibrary(t testing.TB, starter ...puzzle.Puzzle) (*Library, *counting) {
	file, err := bolt.Open(filepath.Join(t.TempDir(), "pawnpost.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	store := &counting{Store: file}
	return &Library{Store: store, Starter: func() ([]puzzle.Puzzle, error) { return starter, nil }, Lot: rand.New(rand.NewPCG(1, 1)).IntN}, store
}

// numbered returns a puzzle in a position that depends on its number.
func numbered(n int, id puzzle.ID, rating int) puzzle.Puzzle {
	start, _ := chess.StartChess960(n)
	move, _ := start.ParseUCI("e2e4")
	return puzzle.Puzzle{ID: id, Before: start, Solution: []chess.Move{move}, Rating: rating, Themes: []puzzle.Theme{"opening"}}
}

// from gives puzzles, and then an error.
func from(end error, puzzles ...puzzle.Puzzle) func() (puzzlefile.Entry, error) {
	return func() (e puzzlefile.Entry, _ error) {
		if len(puzzles) == 0 {
			return e, end
		}
		e.Puzzle, e.Rated, puzzles = puzzles[0], true, puzzles[1:]
		return e, nil
	}
}

func TestAnInterruptedImportKeepsWhatItReadAndGoesOn(t *testing.T) {
	_, store := newLibrary(t)
	var all []puzzle.Puzzle
	for n := range 25 {
		all = append(all, numbered(n, puzzle.ID(fmt.Sprint(n)), 1500))
	}
	first, err := Import(t.Context(), Shelf{Store: store}, from(io.ErrClosedPipe, all[:13]...), Options{Batch: 10})
	if first.Imported != 13 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %+v and %v", first, err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	second, err := Import(ctx, Shelf{Store: store}, from(io.EOF, all...), Options{Batch: 10, Keep: func(e puzzlefile.Entry) bool {
		if e.ID == "16" {
			interrupt()
		}
		return true
	}})
	if second.Imported != 4 || second.Known != 13 || !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %+v and %v", second, err)
	}
	third, err := Import(t.Context(), Shelf{Store: store}, from(io.EOF, all...), Options{Batch: 10})
	if third.Imported != 8 || third.Known != 17 || err != nil || fmt.Sprint(store.commits) != "[10 3 4 3 5]" {
		t.Errorf("going on gave %+v and %v, with commits of %v", third, err, store.commits)
	}
}

func TestTwoPuzzlesWithOneIDAreBothKept(t *testing.T) {
	l, store := newLibrary(t)
	a, b := numbered(1, "1", 1500), numbered(2, "1", 1500)
	for _, want := range []int{2, 0} {
		if report, err := Import(t.Context(), Shelf{Store: store}, from(io.EOF, a, b, a, b), Options{Batch: 10}); report.Imported != want || err != nil {
			t.Errorf("got %+v and %v, want %d imported", report, err, want)
		}
	}
	if p, err := l.Find(t.Context(), storage.Shelf{Guild: 7}, puzzle.IDOf(b.Before)); p.Before != b.Before || err != nil {
		t.Errorf("the second is %v, %v", p.Before, err)
	}
}

func TestTheStarterSetIsWrittenOnce(t *testing.T) {
	l, store := newLibrary(t, numbered(1, "easy", 600), numbered(2, "hard", 2600))
	for rating, want := range map[int]puzzle.ID{0: "easy", 1300: "easy", 1900: "hard", 4000: "hard"} {
		restarted := &Library{Store: store, Starter: l.Starter, Lot: l.Lot}
		if p, err := restarted.Pick(t.Context(), storage.PuzzleQuery{Least: rating, Most: rating}); p.ID != want || err != nil {
			t.Errorf("near %d: got %q and %v, want %q", rating, p.ID, err, want)
		}
	}
	if len(store.commits) != 1 {
		t.Errorf("four starts made commits of %v", store.commits)
	}
}

func TestShelvesAreOpenOnlyToTheirOwners(t *testing.T) {
	l, store := newLibrary(t)
	own := storage.Shelf{Guild: 7, Member: 1}
	if _, err := Import(t.Context(), Shelf{store, own}, from(io.EOF, numbered(1, "mine", 1500)), Options{Batch: 1}); err != nil {
		t.Fatal(err)
	}
	for shelf, want := range map[storage.Shelf]error{
		own: nil, {Guild: 7, Member: 2}: storage.ErrNotFound, {Guild: 7}: storage.ErrNotFound, {Guild: 8, Member: 1}: storage.ErrNotFound,
	} {
		_, findErr := l.Find(t.Context(), shelf, "mine")
		if _, pickErr := l.Pick(t.Context(), storage.PuzzleQuery{Shelf: shelf}); !errors.Is(findErr, want) || !errors.Is(pickErr, want) {
			t.Errorf("%+v gets %v and %v, want %v", shelf, findErr, pickErr, want)
		}
	}
}

// dying takes so many commits, and then none, as the store of a killed process does.
type dying struct {
	storage.Store
	commitsLeft int
}

func (d *dying) Commit(ctx context.Context, change storage.Change) error {
	if d.commitsLeft--; d.commitsLeft < 0 {
		return io.ErrClosedPipe
	}
	return d.Store.Commit(ctx, change)
}

func TestAServersCountIsRightWhereverItsImportIsKilled(t *testing.T) {
	_, store := newLibrary(t)
	shelf := storage.Shelf{Guild: 7}
	var all []puzzle.Puzzle
	for n := range 25 {
		all = append(all, numbered(n, puzzle.ID(fmt.Sprint(n)), 1500))
	}
	for _, want := range [...]int{10, 20, 25, 25} {
		_, _ = Import(t.Context(), Shelf{&dying{store, 1}, shelf}, from(io.EOF, all...), Options{Batch: 10})
		server, err := store.Server(t.Context(), shelf.Guild)
		shelved, shelfErr := store.Puzzles(t.Context(), shelf, 0)
		if err = errors.Join(err, shelfErr); err != nil || server.Imported != want || len(shelved) != want {
			t.Errorf("%d puzzles are counted as %d, and both should be %d (%v)", len(shelved), server.Imported, want, err)
		}
	}
}

func TestTheStarterSetOutlivesADeletedLibrary(t *testing.T) {
	starter := []puzzle.Puzzle{numbered(1, "easy", 600)}
	for name, look := range map[string]func(*Library) (storage.Puzzle, error){
		"Pick": func(l *Library) (storage.Puzzle, error) { return l.Pick(t.Context(), storage.PuzzleQuery{}) },
		"Find": func(l *Library) (storage.Puzzle, error) { return l.Find(t.Context(), storage.Shelf{}, "easy") },
	} {
		path := filepath.Join(t.TempDir(), "pawnpost.db")
		store, storeErr := bolt.Open(path)
		files, err := bolt.OpenLibrary(path)
		if err := errors.Join(storeErr, err); err != nil {
			t.Fatal(err)
		}
		l := &Library{Store: store, Starter: func() ([]puzzle.Puzzle, error) { return starter, nil }, Lot: rand.New(rand.NewPCG(1, 1)).IntN}
		err = errors.Join(files.Add(t.Context(), starter), files.Close())
		_, pickErr := l.Pick(t.Context(), storage.PuzzleQuery{})
		if err := errors.Join(err, pickErr, os.RemoveAll(path+".library")); err != nil {
			t.Fatal(err)
		}
		if p, err := look(l); p.ID != "easy" || err != nil {
			t.Errorf("%s gave %q and %v", name, p.ID, err)
		}
		_ = store.Close()
	}
}

// asking notes the IDs that are looked up.
type asking struct {
	Target
	asked []puzzle.ID
}

func (a *asking) Puzzle(ctx context.Context, id puzzle.ID) (puzzle.Puzzle, error) {
	a.asked = append(a.asked, id)
	return a.Target.Puzzle(ctx, id)
}

func TestAnUnsortedFileIsLookedUpInOrder(t *testing.T) {
	_, store := newLibrary(t)
	target := &asking{Target: Shelf{Store: store}}
	_, err := Import(t.Context(), target, from(io.EOF, numbered(1, "c", 900), numbered(2, "a", 900), numbered(3, "b", 900)), Options{Batch: 10})
	if !slices.Equal(target.asked, []puzzle.ID{"a", "b", "c"}) || err != nil {
		t.Errorf("looked up %v, with error %v", target.asked, err)
	}
}
