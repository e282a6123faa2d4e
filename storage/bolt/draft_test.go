package bolt

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"go.etcd.io/bbolt"
)

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if err != nil || !slices.Equal(names, want) {
		t.Errorf("the folder has %q, and not %q (%v)", names, want, err)
	}
}

// The test runs itself as the process that is killed, halfway through its work.
func TestAKilledBackupOrRestoreLeavesNoFile(t *testing.T) {
	const folderSwitch, workSwitch = "KILLED_FOLDER", "KILLED_WORK"
	if folder := os.Getenv(folderSwitch); folder != "" {
		hang := func() error {
			fmt.Println("halfway")
			_, err := io.ReadAll(os.Stdin)
			return err
		}
		if os.Getenv(workSwitch) == "restore" {
			upgrading := append(slices.Clone(released), func(*bbolt.Tx) error { return hang() })
			_, err := upgrading.restore(filepath.Join(folder, "backup.db"), filepath.Join(folder, "store.db"), true, nil)
			t.Fatal(err)
		}
		t.Fatal(createFile(filepath.Join(folder, "new.db"), func(*os.File) error { return hang() }))
	}
	for _, work := range [...]string{"backup", "restore"} {
		folder := t.TempDir()
		probe, err := createNameless(folder)
		if err != nil {
			t.Skip("this system has no nameless files: ", err)
		}
		_ = probe.Close()
		is(t, released.create(filepath.Join(folder, "backup.db")), nil)
		is(t, released.create(filepath.Join(folder, "store.db")), nil)

		worker := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		worker.Env = append(os.Environ(), folderSwitch+"="+folder, workSwitch+"="+work)
		_, _ = worker.StdinPipe()
		said, _ := worker.StdoutPipe()
		is(t, worker.Start(), nil)
		if line, err := bufio.NewReader(said).ReadString('\n'); line != "halfway\n" {
			t.Errorf("the %s said %q (%v)", work, line, err)
		}
		is(t, worker.Process.Kill(), nil)
		_ = worker.Wait()
		wantNames(t, folder, "backup.db", "store.db")
	}
}

func TestAbandonedDraftsAreClearedAway(t *testing.T) {
	folder := t.TempDir()
	for name, age := range map[string]time.Duration{
		"club.db.1.tmp": 2 * abandonedAfter, "club.db.2.tmp": time.Minute, "club.db.mine.tmp": 2 * abandonedAfter, "other.db.1.tmp": 2 * abandonedAfter,
	} {
		is(t, os.WriteFile(filepath.Join(folder, name), nil, fileMode), nil)
		is(t, os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-age)), nil)
	}
	is(t, released.create(filepath.Join(folder, "club.db")), nil)
	wantNames(t, folder, "club.db", "club.db.2.tmp", "club.db.mine.tmp", "other.db.1.tmp")
}
