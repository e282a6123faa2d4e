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
	defer draft.discard()
	if err := draft.publish(path); err != nil {
		return err
	}
	return syncFolder(path)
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

// firstName returns the first that suits of name, name.2, name.3 and so on.
func firstName(name string, suits func(path string) bool) string {
	path := name
	for n := 2; !suits(path); n++ {
		path = fmt.Sprintf("%s.%d", name, n)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func errExists(path string) error {
	return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
}

func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}
