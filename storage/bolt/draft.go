package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// abandonedAfter is how long a named draft lies untouched before its writer counts as dead.
const abandonedAfter = time.Hour

// draft is a file that is not yet in its place. Where the system allows, it has no name in
// its folder, so that a killed process leaves nothing behind. Name opens it either way.
type draft struct {
	*os.File
	nameless bool
}

// writeDraft writes and syncs a draft beside path. The caller must discard it.
func writeDraft(path string, fill func(*os.File) error) (draft, error) {
	removeAbandonedDrafts(path)
	d, err := newDraft(path)
	if errors.Is(err, fs.ErrNotExist) {
		return d, fmt.Errorf("cannot create %s: there is no folder %s (%w); create it, or choose another path", path, filepath.Dir(path), fs.ErrNotExist)
	} else if err != nil {
		return d, fmt.Errorf("cannot create %s: %w", path, err)
	}
	err = errors.Join(fill(d.File), d.Sync())
	if !d.nameless {
		// Windows renames no open file.
		err = errors.Join(err, d.Close())
	}
	if err != nil {
		d.discard()
		return d, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return d, nil
}

func newDraft(path string) (draft, error) {
	if file, err := createNameless(filepath.Dir(path)); err == nil {
		return draft{file, true}, nil
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	return draft{File: file}, err
}

// publish makes the draft appear under a name that must be free.
func (d draft) publish(path string) error {
	if !d.nameless {
		return addName(d.Name(), path)
	}
	err := linkNameless(d.File, path)
	if errors.Is(err, fs.ErrExist) {
		return errExists(path)
	}
	return err
}

// replace puts the draft in the place of a file, in one step.
func (d draft) replace(path string) error {
	if !d.nameless {
		return os.Rename(d.Name(), path)
	}
	// Only a file with a name can take the place of another.
	named := fmt.Sprintf("%s.%d.tmp", path, time.Now().UnixNano())
	if err := d.publish(named); err != nil {
		return err
	}
	defer func() { _ = os.Remove(named) }()
	return os.Rename(named, path)
}

func (d draft) discard() {
	_ = d.Close()
	if !d.nameless {
		_ = os.Remove(d.Name())
	}
}

// removeAbandonedDrafts clears away the named drafts of path that killed processes left.
func removeAbandonedDrafts(path string) {
	folder, draftName := filepath.Dir(path), regexp.MustCompile(`^\.\d+\.tmp$`)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if suffix, ours := strings.CutPrefix(entry.Name(), filepath.Base(path)); !ours || !draftName.MatchString(suffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
