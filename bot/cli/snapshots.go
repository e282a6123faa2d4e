package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"pawnpost/bot/internal/config"
)

const (
	snapshotStamp = "20060102T150405Z"
	// snapshotRecheck bounds a wait, so that a failure is tried again and a machine
	// that has slept catches up.
	snapshotRecheck = 15 * time.Minute
)

// snapshots copies the store on a schedule. The files' names hold the times, so the
// schedule outlives a restart.
type snapshots struct {
	config.Backup
	storeName string
	// ownName matches this store's snapshots, and the drafts that a crash left of them.
	ownName *regexp.Regexp
	copyTo  func(path string) error
	log     *slog.Logger
}

// snapshotLibrary names the folder in which a store's snapshots share its packs of puzzles.
func snapshotLibrary(settings config.Storage) string {
	return "auto-" + filepath.Base(settings.Path) + ".library"
}

func newSnapshots(settings config.Config, copyTo func(path string) error, log *slog.Logger) snapshots {
	name := filepath.Base(settings.Storage.Path)
	ownName := regexp.MustCompile(`^auto-(\d{8}T\d{6}Z)-` + regexp.QuoteMeta(name) + `(\.\d+\.tmp)?$`)
	return snapshots{settings.Backup, name, ownName, copyTo, log}
}

func (s snapshots) run(ctx context.Context) {
	for s.Every > 0 && ctx.Err() == nil {
		wait, err := s.takeIfDue(time.Now())
		if err != nil {
			wait = s.Every
			s.log.Error("a snapshot failed; games go on", "error", err, "retry_in", min(wait, snapshotRecheck))
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(wait, snapshotRecheck)):
		}
	}
}

// takeIfDue returns how long it is until the next snapshot. Old ones are deleted
// only once a new one is safe.
func (s snapshots) takeIfDue(now time.Time) (time.Duration, error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return 0, err
	}
	found, err := s.list(now)
	if err != nil {
		return 0, err
	}
	s.remove(found.drafts)
	if due := found.newest.Add(s.Every); due.After(now) {
		return due.Sub(now), nil
	}
	path := filepath.Join(s.Dir, "auto-"+now.UTC().Format(snapshotStamp)+"-"+s.storeName)
	if err := s.copyTo(path); err != nil {
		return 0, err
	}
	s.log.Info("snapshot taken", "file", path)
	s.remove(found.complete[:max(len(found.complete)+1-s.Keep, 0)])
	return s.Every, nil
}

// snapshotFiles are file names, oldest first.
type snapshotFiles struct {
	complete, drafts []string
	newest           time.Time
}

// list passes over snapshots dated in the future, so that a clock which was once
// wrong neither stops new ones nor crowds them out.
func (s snapshots) list(now time.Time) (found snapshotFiles, err error) {
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		match := s.ownName.FindStringSubmatch(entry.Name())
		if match == nil || !entry.Type().IsRegular() {
			continue
		}
		switch taken, err := time.Parse(snapshotStamp, match[1]); {
		case err != nil || taken.After(now):
		case match[2] != "":
			found.drafts = append(found.drafts, entry.Name())
		default:
			found.complete, found.newest = append(found.complete, entry.Name()), taken
		}
	}
	return found, err
}

func (s snapshots) remove(names []string) {
	for _, name := range names {
		if err := os.Remove(filepath.Join(s.Dir, name)); err != nil && !errors.Is(err, os.ErrNotExist) {
			s.log.Warn("cannot delete an old snapshot", "error", err)
		}
	}
}
