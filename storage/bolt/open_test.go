package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/internal/sample"
)

func TestNewFileIsPrivateAndAlone(t *testing.T) {
	path := newPath(t)
	openChecked(t, path)
	info, err := os.Stat(path)
	is(t, err, nil)
	if runtime.GOOS != "windows" {
		sample.Same(t, info.Mode(), 0o600)
	}
	sample.Same(t, beside(t, path), []string{"pawnpost.db"})
}

func TestReopeningKeepsRecordsAndNoticeIDs(t *testing.T) {
	path := filled(t, 1)
	s := mustOpen(t, path)
	first, err := s.NextNotice(t.Context(), storage.Share{}, 1)
	is(t, err, nil)
	is(t, s.Commit(t.Context(), storage.Change{DropNotices: []storage.Notice{first}}), nil)
	is(t, s.Close(), nil)

	s = openChecked(t, path)
	is(t, s.Commit(t.Context(), newGame(1)), storage.ErrRepeat)
	is(t, s.Commit(t.Context(), newGame(2)), nil)
	second, err := s.NextNotice(t.Context(), storage.Share{}, 2)
	is(t, err, nil)
	sample.Same(t, second.ID, first.ID+1)
}

func TestWrongPaths(t *testing.T) {
	path := newPath(t)
	_, err := Open(filepath.Join(path, "pawnpost.db"))
	is(t, err, fs.ErrNotExist)
	says(t, err, "there is no folder "+path, "create it")
	says(t, failure(Open(filepath.Dir(path))), "give the path of a file")
	is(t, failure(OpenReadOnly(path)), fs.ErrNotExist)
	sample.Same(t, beside(t, path), nil)
}

// layoutOf returns the header of a closed file.
func layoutOf(t *testing.T, path string) (pages pageFile) {
	t.Helper()
	s, err := OpenReadOnly(path)
	is(t, err, nil)
	is(t, errors.Join(s.view(func(tx *bbolt.Tx) (err error) {
		pages, err = readHeader(s.file, tx)
		return err
	}), s.Close()), nil)
	return pages
}

func scribble(data []byte, from, to uint64) []byte {
	copy(data[from:to], bytes.Repeat([]byte{0xA5}, int(to-from)))
	return data
}

func TestRefusedFilesAreLeftUntouched(t *testing.T) {
	sound := filled(t, 50)
	p := layoutOf(t, sound)
	spoiled := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) { rewrite(t, path, change) }
	}
	tampered := func(change func(*bbolt.Tx) error) func(*testing.T, string) {
		return func(t *testing.T, path string) { tamper(t, path, nil, change) }
	}
	format := func(text string) func(*testing.T, string) {
		return tampered(func(tx *bbolt.Tx) error { return identity.in(tx).Put([]byte(formatKey), []byte(text)) })
	}
	page := func(id uint64) func(*testing.T, string) {
		return spoiled(func(d []byte) []byte { return scribble(d, id*p.pageSize+pageHeaderSize, (id+1)*p.pageSize) })
	}
	for name, c := range map[string]struct {
		spoil  func(*testing.T, string)
		want   error
		advice string
	}{
		"newer":          {format("999"), ErrNewer, "upgrade Pawnpost"},
		"no format":      {format("x"), ErrDamaged, "restore"},
		"empty":          {spoiled(func([]byte) []byte { return nil }), ErrDamaged, "delete the file"},
		"text":           {spoiled(func([]byte) []byte { return []byte("token: abc\n") }), ErrDamaged, "restore"},
		"garbage":        {spoiled(func(d []byte) []byte { return scribble(d, 0, uint64(len(d))) }), ErrDamaged, "restore"},
		"one page left":  {spoiled(func(d []byte) []byte { return d[:p.pageSize] }), ErrDamaged, "restore"},
		"header left":    {spoiled(func(d []byte) []byte { return d[:2*p.pageSize] }), ErrDamaged, "cut short"},
		"one byte short": {spoiled(func(d []byte) []byte { return d[:p.count*p.pageSize-1] }), ErrDamaged, "cut short"},
		"all pages":      {spoiled(func(d []byte) []byte { return scribble(d, 2*p.pageSize, uint64(len(d))) }), ErrDamaged, "restore"},
		"first header":   {page(0), ErrDamaged, "pawnpost backup"},
		"second header":  {page(1), ErrDamaged, "pawnpost backup"},
		"root":           {page(p.root), ErrDamaged, "restore"},
		"free list":      {page(p.freelist), ErrDamaged, "free pages"},
		"huge free list": {spoiled(func(d []byte) []byte {
			binary.NativeEndian.PutUint16(d[p.freelist*p.pageSize+10:], longFreelist)
			binary.NativeEndian.PutUint64(d[p.freelist*p.pageSize+pageHeaderSize:], 1<<40)
			return d
		}), ErrDamaged, "free pages"},
		"missing index": {tampered(func(tx *bbolt.Tx) error { return tx.DeleteBucket([]byte(dueTimes)) }), ErrDamaged, "due is missing"},
		"another program's": {func(t *testing.T, path string) {
			is(t, os.Remove(path), nil)
			// bbolt writes to such a file merely by opening it.
			tamper(t, path, &bbolt.Options{NoFreelistSync: true}, func(tx *bbolt.Tx) error { return failure(tx.CreateBucket([]byte("mail"))) })
		}, ErrDamaged, "another program"},
	} {
		t.Run(name, func(t *testing.T) {
			path := newPath(t)
			is(t, os.WriteFile(path, contents(t, sound), fileMode), nil)
			c.spoil(t, path)
			defer untouched(t, path)()
			for range 2 { // The first refusal must not keep the lock.
				_, err := Open(path)
				is(t, err, c.want)
				says(t, err, path, c.advice)
			}
			sample.Same(t, beside(t, path), []string{"pawnpost.db"})
		})
	}
}

func TestReadOnly(t *testing.T) {
	path := filled(t, 1)
	defer untouched(t, path)()
	s, err := OpenReadOnly(path)
	is(t, err, nil)
	is(t, failure(s.Game(t.Context(), 1)), nil)
	says(t, s.Commit(t.Context(), newGame(2)), "read-only")
	sample.Same(t, checkFile(t, path).Records["games"], 1)
	is(t, failure(Open(path)), ErrInUse)
	is(t, s.Close(), nil)
}

func TestMigrationRunsOnceBehindASafetyCopy(t *testing.T) {
	path := filled(t, 3)
	var ran []int
	later := history{
		func(tx *bbolt.Tx) error {
			ran = append(ran, len(beside(t, path)))
			return receipts.in(tx).Delete(keyOf(3))
		},
		func(*bbolt.Tx) error { ran = append(ran, 0); return nil },
	}
	later = append(released[:len(released):len(released)], later...)
	old, err := later.openReadOnly(path, false)
	is(t, err, nil)
	says(t, failure(old.Check(t.Context())), "older format")
	is(t, old.Close(), nil)
	for range 2 {
		s, err := later.open(path)
		is(t, err, nil)
		report, err := s.Check(t.Context())
		is(t, errors.Join(err, s.Close()), nil)
		sample.Same(t, []int{len(report.Problems), report.Records["games"], report.Records["receipts"]}, []int{0, 3, 0})
	}
	sample.Same(t, ran, []int{2, 0}) // The copy stood beside the store before the first step.
	is(t, failure(Open(path)), ErrNewer)
	safety := filepath.Join(filepath.Dir(path), beside(t, path)[1])
	sample.Same(t, checkFile(t, safety).Records["receipts"], 1)

	restored := newPath(t)
	is(t, failure(later.restore(safety, restored, false, nil)), nil)
	is(t, failure(Open(restored)), ErrNewer)
	sample.Same(t, beside(t, restored), []string{"pawnpost.db"})
}

func TestFailedMigrationChangesNothing(t *testing.T) {
	path := filled(t, 3)
	defer untouched(t, path)()
	refusal := errors.New("no way")
	_, err := append(released[:len(released):len(released)], func(tx *bbolt.Tx) error {
		return errors.Join(tx.DeleteBucket([]byte(games)), refusal)
	}).open(path)
	is(t, err, refusal)
	sample.Same(t, beside(t, path), []string{"pawnpost.db"})
	is(t, mustOpen(t, path).Close(), nil)
}
