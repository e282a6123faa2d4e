package bolt

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"testing"

	"golang.org/x/sync/errgroup"

	"pawnpost/storage/internal/sample"
)

func TestBackupAndCheckDuringCommits(t *testing.T) {
	s := openChecked(t, filled(t, 1))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var writer errgroup.Group
	writer.Go(func() (err error) {
		for n := 2; err == nil; n++ {
			err = s.Commit(ctx, newGame(n))
		}
		return err
	})
	for range 5 {
		live, err := s.Check(t.Context())
		is(t, err, nil)
		backup := newPath(t)
		is(t, s.Backup(backup), nil)
		copied := checkFile(t, backup)
		sample.Same(t, append(live.Problems, copied.Problems...), nil)
		if n := copied.Records["games"]; n < live.Records["games"] || n != copied.Records["receipts"] {
			t.Errorf("the backup holds %v, and the store held %v before", copied.Records, live.Records)
		}
		sample.Same(t, beside(t, backup), []string{"pawnpost.db"})
	}
	stop()
	is(t, writer.Wait(), context.Canceled)
}

func TestBackupNeverOverwrites(t *testing.T) {
	s, taken := openChecked(t, filled(t, 1)), filled(t, 2)
	defer untouched(t, taken)()
	is(t, s.Backup(taken), fs.ErrExist)
	is(t, s.Backup(s.path), fs.ErrExist)
	is(t, addName(s.path, taken), fs.ErrExist)
}

func TestRestore(t *testing.T) {
	backup, path := filled(t, 3), newPath(t)
	defer untouched(t, backup)()
	kept, err := Restore(backup, path, false)
	is(t, err, nil)
	sample.Same(t, kept, "")
	sample.Same(t, checkFile(t, path).Records["games"], 3)

	for _, want := range []string{path + ".replaced", path + ".replaced.2"} {
		is(t, os.WriteFile(path, []byte(want), fileMode), nil)
		_, err = Restore(backup, path, false)
		is(t, err, fs.ErrExist)
		says(t, err, "--replace")
		kept, err = Restore(backup, path, true)
		is(t, err, nil)
		sample.Same(t, string(contents(t, kept)), want)
		sample.Same(t, checkFile(t, path).Records["games"], 3)
	}
	sample.Same(t, beside(t, path), []string{"pawnpost.db", "pawnpost.db.replaced", "pawnpost.db.replaced.2"})
}

func TestRefusedRestoreChangesNothing(t *testing.T) {
	path, spoiled := filled(t, 1), filled(t, 3)
	defer untouched(t, path)()
	rewrite(t, spoiled, func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("e7e5"), []byte("e7e6")) })
	_, err := Restore(spoiled, path, true)
	is(t, err, ErrDamaged)
	says(t, err, spoiled, "try another backup")
	is(t, failure(Restore(newPath(t), path, true)), fs.ErrNotExist)
	says(t, failure(Restore(path, path, true)), "both the backup and the store")
	openChecked(t, path)
	is(t, failure(Restore(filled(t, 2), path, true)), ErrInUse)
	sample.Same(t, beside(t, path), []string{"pawnpost.db"})
}

func TestALostHeaderPageIsMendedAsItsErrorSays(t *testing.T) {
	path, backup := filled(t, 3), newPath(t)
	s := mustOpen(t, path)
	is(t, errors.Join(s.Commit(t.Context(), newGame(4)), s.Close()), nil)
	rewrite(t, path, func(data []byte) []byte { return scribble(data, 0, metaSize) })
	sample.Same(t, checkFile(t, path).Problems, []string{errSpareLost.cause})
	s, err := OpenReadOnly(path)
	is(t, err, nil)
	is(t, errors.Join(s.Backup(backup), s.Close()), nil)
	is(t, failure(Restore(backup, path, true)), nil)
	is(t, failure(openChecked(t, path).Game(t.Context(), 3)), nil)
}
