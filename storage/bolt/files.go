package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// createFile makes a file that appears at path complete and synced, or not at all.
// It never replaces one.
func createFile(path string, fill func(*os.File) error) error {
	if exists(path) {
		return errExists(path)
	}
	draft, err := writeDraft(path, fill)
	if err != nil {
		return err
	}
	defer discard(draft)
	if err := addName(draft, path); err != nil {
		return err
	}
	return syncFolder(path)
}

// writeDraft writes and syncs a temporary file beside path, and returns its name.
func writeDraft(path string, fill func(*os.File) error) (string, error) {
	folder := filepath.Dir(path)
	draft, err := os.CreateTemp(folder, filepath.Base(path)+".*.tmp")
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot create %s: there is no folder %s (%w); create it, or choose another path", path, folder, fs.ErrNotExist)
	} else if err != nil {
		return "", fmt.Errorf("cannot create %s: %w", path, err)
	}
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		discard(draft.Name())
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	return draft.Name(), nil
}

// addName makes a file appear under a name that must be free. Where the file
// system has no hard links, the file loses its old name.
func addName(from, to string) error {
	switch err := os.Link(from, to); {
	case err == nil:
		return nil
	case exists(to):
		return errExists(to)
	default:
		return os.Rename(from, to)
	}
}

// syncFolder makes the name of a file durable.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// freeName returns name, with a number added if it is taken.
func freeName(name string) string {
	free := name
	for n := 2; exists(free); n++ {
		free = fmt.Sprintf("%s.%d", name, n)
	}
	return free
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func errExists(path string) error {
	return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
}

func discard(draft string) { _ = os.Remove(draft) }

func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}
