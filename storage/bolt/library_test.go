package bolt

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/internal/sample"
)

var everyone storage.Shelf

// stock adds a pack to the library of a store, and returns its puzzles.
func stock(t *testing.T, path, prefix string, count int) []storage.Puzzle {
	t.Helper()
	all := sample.Puzzles(everyone, prefix, count)
	var bare []puzzle.Puzzle
	for _, p := range all {
		bare = append(bare, p.Puzzle)
	}
	l, err := OpenLibrary(path)
	is(t, err, nil)
	is(t, l.Add(t.Context(), bare), nil)
	is(t, l.Add(t.Context(), bare[:1]), storage.ErrConflict)
	is(t, l.Close(), nil)
	return all
}

// everything counts each record of a sound store.
func everything(t *testing.T, path string) map[string]int {
	t.Helper()
	sample.Same(t, checkFile(t, path).Problems, nil)
	s, err := OpenReadOnly(path)
	is(t, err, nil)
	all := map[string]int{}
	_, err = s.Export(t.Context(), func(table string, body []byte) error {
		all[table+string(body)]++
		return nil
	})
	is(t, errors.Join(err, s.Close()), nil)
	return all
}

func packed(t *testing.T, path string) {
	t.Helper()
	s, err := OpenPacked(path, func(err error) { t.Error(err) })
	is(t, err, nil)
	is(t, s.Close(), nil)
}

func packsIn(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*"+packSuffix))
	return paths
}

func sizeOf(t *testing.T, paths ...string) (total int) {
	for _, path := range paths {
		total += len(contents(t, path))
	}
	return total
}

// ofTheFirstRelease returns a closed store of format 1, with games and a row for each puzzle.
func ofTheFirstRelease(t *testing.T, all ...[]storage.Puzzle) string {
	path := filled(t, 20)
	s := mustOpen(t, path)
	for few := range slices.Chunk(slices.Concat(all...), leastPack-1) {
		is(t, s.Commit(t.Context(), storage.Change{Puzzles: few, Attempts: []storage.Attempt{{Guild: 7, Member: 1, Puzzle: few[0].ID, Gain: 5}}}), nil)
	}
	is(t, s.Close(), nil)
	tamper(t, path, nil, func(tx *bbolt.Tx) (err error) {
		for _, b := range []bucket{records, recordsByMember, packs, dropped} {
			err = errors.Join(err, tx.DeleteBucket([]byte(b)))
		}
		return errors.Join(err, identity.in(tx).Put([]byte(formatKey), []byte("1")))
	})
	return path
}

func mixedShelves(t *testing.T) [][]storage.Puzzle {
	if testing.Short() {
		t.Skip("thousands of rows take long to write")
	}
	unlisted := sample.Puzzles(storage.Shelf{Guild: 7}, "s1-", 1)
	unlisted[0].Unlisted = true
	return [][]storage.Puzzle{
		sample.Puzzles(everyone, "e", 1000), sample.Puzzles(storage.Shelf{Guild: 7}, "s", storage.StorePackSize+150), unlisted,
		sample.Puzzles(storage.Shelf{Guild: 8}, "few", 9), sample.Puzzles(storage.Shelf{Guild: 7, Member: 1}, "m", 110),
	}
}

func TestTheFirstReleasesPuzzlesArePacked(t *testing.T) {
	t.Parallel()
	path := ofTheFirstRelease(t, mixedShelves(t)...)
	want, before := everything(t, path), sizeOf(t, path)
	is(t, os.Chmod(path, 0o640), nil)
	packed(t, path)
	sample.Same(t, everything(t, path), want)
	sample.Same(t, everything(t, path+".format-1"), want)
	s := mustOpen(t, path)
	is(t, s.view(func(tx *bbolt.Tx) error {
		sample.Same(t, puzzles.in(tx).Stats().KeyN, 1+9+110)
		return nil
	}), nil)
	info, err := s.file.Stat()
	if is(t, errors.Join(err, s.Commit(t.Context(), newGame(99)), s.Close()), nil); info.Size() > int64(before/3) || info.Mode() != 0o640 {
		t.Errorf("the file went from %d bytes to %d, with mode %v", before, info.Size(), info.Mode())
	}
	defer untouched(t, path)()
	packed(t, path)
}

func TestPackingGoesOnFromAnyPointAtWhichItWasKilled(t *testing.T) {
	t.Parallel()
	old := ofTheFirstRelease(t, mixedShelves(t)...)
	want, done := everything(t, old), newPath(t)
	is(t, os.WriteFile(done, contents(t, old), fileMode), nil)
	packed(t, done)
	for _, upgraded := range []bool{false, true} {
		path := newPath(t)
		if is(t, os.WriteFile(path, contents(t, old), fileMode), nil); upgraded {
			is(t, mustOpen(t, path).Close(), nil)
		}
		is(t, os.CopyFS(path+librarySuffix, os.DirFS(done+librarySuffix)), nil)
		sample.Same(t, everything(t, path), want)
		packed(t, path)
		sample.Same(t, everything(t, path), want)
		sample.Same(t, len(packsIn(path+librarySuffix)), 1)
	}
}

func TestAStoreThatCannotBePackedOpensAsItIs(t *testing.T) {
	path := ofTheFirstRelease(t, sample.Puzzles(everyone, "e", 5))
	want := everything(t, path)
	busy, err := OpenLibrary(path)
	is(t, err, nil)
	var warning error
	s, err := OpenPacked(path, func(err error) { warning = err })
	is(t, errors.Join(err, s.Close(), busy.Close()), nil)
	says(t, warning, "cannot pack the puzzles", "other import")
	sample.Same(t, everything(t, path), want)
	packed(t, path)
	sample.Same(t, everything(t, path), want)
	sample.Same(t, len(packsIn(path+librarySuffix)), 1)
}

func TestAnAttemptedPuzzleOutranksTheLibrarysOfTheSameID(t *testing.T) {
	old := sample.Puzzles(everyone, "e", 3)
	old[1].Rating = 2222
	path := ofTheFirstRelease(t, old)
	stock(t, path, "e", 5)
	packed(t, path)
	found, err := openChecked(t, path).Puzzles(t.Context(), everyone, 0)
	is(t, err, nil)
	sample.Same(t, found, append(old, sample.Puzzles(everyone, "e", 5)[3:]...))
}

func TestABackupIsOneFileWithTheLibrary(t *testing.T) {
	path, backup, restored := filled(t, 3), newPath(t), filled(t, 1)
	first := stock(t, path, "a", 500)
	stock(t, path, "b", 1)
	s := mustOpen(t, path)
	is(t, s.Commit(t.Context(), storage.Change{Puzzles: first[:1]}), storage.ErrConflict)
	is(t, errors.Join(s.Commit(t.Context(), storage.Change{DropPuzzles: first[:1]}), s.Backup(backup), s.Close()), nil)
	want := everything(t, path)
	sample.Same(t, beside(t, backup), []string{"pawnpost.db"})
	sample.Same(t, everything(t, backup), want)
	sample.Same(t, checkFile(t, backup).Records["puzzles"], 500)

	stock(t, restored, "other", 4)
	replaced := everything(t, restored)
	kept, err := Restore(backup, restored, true)
	is(t, err, nil)
	sample.Same(t, everything(t, kept), replaced)
	for _, path := range []string{restored, backup} {
		sample.Same(t, everything(t, path), want)
		packed(t, path)
		sample.Same(t, everything(t, path), want)
		sample.Same(t, len(packsIn(path+librarySuffix)), 2)
	}
}

func restoreWarning(t *testing.T, backup, path string) (warnings error) {
	t.Helper()
	is(t, failure(RestorePacked(backup, path, true, func(err error) { warnings = errors.Join(warnings, err) })), nil)
	return warnings
}

func TestSnapshotsShareTheLibrary(t *testing.T) {
	path, folder := filled(t, 3), t.TempDir()
	snapshot, shared := func(name string) string { return filepath.Join(folder, name) }, filepath.Join(folder, "packs")
	stock(t, path, "a", 3000)
	want, s := everything(t, path), mustOpen(t, path)
	is(t, s.Snapshot(snapshot("1"), "packs"), nil)
	copied, err := os.Stat(packsIn(shared)[0])
	is(t, err, nil)
	stock(t, path, "b", 10)
	is(t, errors.Join(s.Snapshot(snapshot("2"), "packs"), s.Close()), nil)
	if again, err := os.Stat(filepath.Join(shared, copied.Name())); err != nil || !os.SameFile(copied, again) || len(packsIn(shared)) != 2 {
		t.Errorf("the packs were copied again: %v", err)
	}
	if strings.Contains(string(contents(t, snapshot("2"))), "PPK1") {
		t.Error("the snapshot has a pack in it")
	}
	sample.Same(t, everything(t, snapshot("1")), want)
	sample.Same(t, everything(t, snapshot("2")), everything(t, path))
	elsewhere := newPath(t)
	is(t, failure(Restore(snapshot("1"), elsewhere, false)), nil)
	sample.Same(t, everything(t, elsewhere), want)

	is(t, os.RemoveAll(shared), nil)
	says(t, errors.New(checkFile(t, snapshot("1")).Problems[0]), copied.Name(), "is missing")
	lone, err := OpenReadOnly(snapshot("1"))
	is(t, err, nil)
	says(t, lone.Backup(newPath(t)), "lacks its pack", copied.Name())
	says(t, failure(lone.Export(t.Context(), func(string, []byte) error { return nil })), "lacks its pack")
	is(t, lone.Close(), nil)
	is(t, restoreWarning(t, snapshot("1"), path), nil)
	sample.Same(t, everything(t, path), want)

	bare := newPath(t)
	says(t, restoreWarning(t, snapshot("1"), bare), "missing from "+shared+" or", "packs: 1")
	maps.DeleteFunc(want, func(record string, _ int) bool { return strings.HasPrefix(record, "puzzles") })
	sample.Same(t, everything(t, bare), want)
}

func TestADamagedPackIsNamedAndStopsNoGame(t *testing.T) {
	path := filled(t, 1)
	stock(t, path, "a", 10)
	file := packsIn(path + librarySuffix)[0]
	is(t, os.WriteFile(filepath.Join(path+librarySuffix, "._"+filepath.Base(file)), []byte("Mac OS X"), fileMode), nil)
	sample.Same(t, checkFile(t, path).Problems, nil)
	rewrite(t, file, func(data []byte) []byte { return data[:len(data)/2] })
	says(t, errors.New(checkFile(t, path).Problems[0]), file, "cut short")
	s := mustOpen(t, path)
	_, err := s.Puzzle(t.Context(), everyone, "a1")
	is(t, err, ErrDamaged)
	says(t, err, file, "delete that pack")
	is(t, errors.Join(s.Commit(t.Context(), newGame(2)), os.Remove(file)), nil)
	is(t, failure(s.Puzzle(t.Context(), everyone, "a1")), storage.ErrNotFound)
}

func TestTheLibraryIsListedOnlyWhenItMayHaveChanged(t *testing.T) {
	path := filled(t, 1)
	stock(t, path, "a", 10)
	s, folder := mustOpen(t, path), path+librarySuffix
	find := func(id puzzle.ID) error { return failure(s.Puzzle(t.Context(), everyone, id)) }
	changedAt := func(at time.Time) { is(t, os.Chtimes(folder, at, at), nil) }

	// A time that is not long past can be that of the next change too.
	recent := time.Now().Add(time.Hour)
	changedAt(recent)
	is(t, find("b1"), storage.ErrNotFound)
	stock(t, path, "b", 10)
	changedAt(recent)
	is(t, find("b1"), nil)

	old := time.Now().Add(-time.Hour)
	changedAt(old)
	is(t, find("c1"), storage.ErrNotFound)
	stock(t, path, "c", 10)
	changedAt(old)
	is(t, find("c1"), storage.ErrNotFound)
	stock(t, path, "d", 10)
	is(t, errors.Join(find("c1"), find("d1")), nil)

	changedAt(old.Add(time.Minute))
	is(t, errors.Join(find("a1"), os.RemoveAll(folder)), nil)
	is(t, find("a1"), storage.ErrNotFound)
}

func spoil(t *testing.T, pack string) {
	t.Helper()
	rewrite(t, pack, func(data []byte) []byte {
		data[len(data)/2] ^= 1
		return data
	})
}

func TestADamagedPackSpoilsNoSnapshot(t *testing.T) {
	path, folder := filled(t, 3), t.TempDir()
	bare := everything(t, path)
	stock(t, path, "a", 500)
	want, own := everything(t, path), packsIn(path + librarySuffix)[0]
	shared := filepath.Join(folder, "packs", filepath.Base(own))
	snapshot := func(name string) string {
		s := mustOpen(t, path)
		is(t, errors.Join(s.Snapshot(filepath.Join(folder, name), "packs"), s.Close()), nil)
		return filepath.Join(folder, name)
	}
	restoresWithoutIt := func(snapshot string) {
		t.Helper()
		to := newPath(t)
		says(t, restoreWarning(t, snapshot, to), "missing from "+filepath.Dir(shared)+" or", "packs: 1")
		sample.Same(t, everything(t, to), bare)
	}

	first := snapshot("1")
	spoil(t, shared)
	restoresWithoutIt(first)
	is(t, failure(Restore(first, path, true)), nil)
	packed(t, path)
	sample.Same(t, everything(t, path), want)

	snapshot("2")
	sample.Same(t, everything(t, first), want)
	spoil(t, own)
	sample.Same(t, everything(t, snapshot("3")), want)
	is(t, os.Remove(shared), nil)
	restoresWithoutIt(snapshot("4"))
}

func TestNoBackupIsMadeThatAPackWouldKeepFromBeingRestored(t *testing.T) {
	path, backup := filled(t, 1), newPath(t)
	stock(t, path, "a", 500)
	file := packsIn(path + librarySuffix)[0]
	spoil(t, file)
	says(t, errors.New(checkFile(t, path).Problems[0]), file, "delete that pack")
	s := mustOpen(t, path)
	says(t, s.Backup(backup), file, "delete that pack")
	is(t, errors.Join(os.Remove(file), s.Backup(backup)), nil)
}

func TestADamagedLockSaysThatItCanGo(t *testing.T) {
	path := filled(t, 1)
	stock(t, path, "a", 1)
	rewrite(t, filepath.Join(path+librarySuffix, "lock"), func(data []byte) []byte { return make([]byte, len(data)) })
	says(t, failure(OpenLibrary(path)), "lock", "delete it")
}
