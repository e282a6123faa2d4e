//go:build linux

package bolt

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/internal/sample"
)

const childPath = "PAWNPOST_TEST_CHILD_STORE"

// child returns the command that runs this test in a process of its own.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childPath+"="+path)
	return cmd
}

func TestHeldByAnotherProcessUntilItIsKilled(t *testing.T) {
	if path := os.Getenv(childPath); path != "" {
		is(t, mustOpen(t, path).Commit(t.Context(), newGame(1)), nil)
		fmt.Println("saved")
		is(t, failure(io.ReadAll(os.Stdin)), nil)
		return
	}
	path := newPath(t)
	holder := child(t, path)
	is(t, failure(holder.StdinPipe()), nil)
	output, err := holder.StdoutPipe()
	is(t, err, nil)
	is(t, holder.Start(), nil)
	line, _ := bufio.NewReader(output).ReadString('\n')
	sample.Same(t, line, "saved\n")

	verify := untouched(t, path)
	for _, err := range []error{failure(Open(path)), failure(OpenReadOnly(path)), failure(Restore(filled(t, 1), path, true))} {
		is(t, err, ErrInUse)
		says(t, err, path, "stop the other")
	}
	verify()
	is(t, holder.Process.Kill(), nil)
	says(t, holder.Wait(), "killed")
	is(t, failure(openChecked(t, path).Game(t.Context(), 1)), nil)
}

func TestKilledUpgradesLeaveOneSafetyCopy(t *testing.T) {
	if path := os.Getenv(childPath); path != "" {
		die := func(*bbolt.Tx) error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) }
		t.Fatal(failure(history{die}.open(path)))
	}
	path := unpacked(t, 1)
	for range 2 {
		says(t, child(t, path).Run(), "killed")
	}
	// A kill during the commit leaves its writes in pages that are free, or past the end.
	rewrite(t, path, func(data []byte) []byte { return append(data, bytes.Repeat([]byte{0xA5}, os.Getpagesize())...) })
	verify := untouched(t, path+".format-1")
	expectFixture(t, openChecked(t, path), 1)
	verify()
	sample.Same(t, beside(t, path), []string{"pawnpost.db", "pawnpost.db.format-1"})
	expectFixture(t, openChecked(t, path+".format-1"), 1)
}

func TestFullDisk(t *testing.T) {
	path := os.Getenv(childPath)
	if path == "" {
		if output, err := child(t, newPath(t)).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	s := openChecked(t, path)
	var room syscall.Rlimit
	is(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room), nil)
	// The first limit stops the file from growing; the second stops writes inside it.
	for i, limit := range []uint64{64 << 10, 16 << 10} {
		change := newGames(1+100*i, 100)
		is(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: room.Max}), nil)
		failedCommit, failedBackup := s.Commit(t.Context(), change), s.Backup(path+".copy")
		is(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room), nil)

		says(t, failedCommit, "cannot write to "+path, syscall.EFBIG.Error())
		is(t, failure(s.Game(t.Context(), change.Games[0].ID)), storage.ErrNotFound)
		is(t, s.Commit(t.Context(), change), nil)
		if i == 0 {
			is(t, failedBackup, nil)
			is(t, os.Remove(path+".copy"), nil)
		} else {
			is(t, failedBackup, syscall.EFBIG)
		}
		sample.Same(t, beside(t, path), []string{"pawnpost.db"})
	}
}

func TestFileCutShortWhileOpen(t *testing.T) {
	for _, pages := range []int{0, headerPages} {
		path := filled(t, 50)
		s := mustOpen(t, path)
		is(t, os.Truncate(path, int64(pages*os.Getpagesize())), nil)
		for range 2 {
			is(t, failure(s.Game(t.Context(), 1)), ErrDamaged)
			is(t, s.Commit(t.Context(), newGame(99)), ErrDamaged)
		}
		is(t, s.Close(), nil)
		is(t, failure(Restore(filled(t, 1), path, true)), nil)
	}
}

func TestFreeListLostWhileOpen(t *testing.T) {
	path := filled(t, 50)
	p := layoutOf(t, path)
	s := mustOpen(t, path)
	is(t, failure(s.file.WriteAt(make([]byte, p.pageSize), int64(p.freelist*p.pageSize))), nil)
	for range 2 {
		is(t, s.Commit(t.Context(), newGame(99)), ErrDamaged)
	}
	is(t, failure(s.Game(t.Context(), 1)), nil)
}
