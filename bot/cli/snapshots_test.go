package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pawnpost/bot/internal/config"
)

// simulatedStart is where synctest's clock begins.
var simulatedStart = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// schedule runs snapshots of club.db on simulated time.
type schedule struct {
	config.Backup
	// failUntil is when the disk starts to take copies.
	failUntil time.Time
	log       strings.Builder
}

func simulate(t *testing.T, test func(*testing.T, *schedule)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &schedule{Backup: config.Backup{Dir: t.TempDir(), Every: 24 * time.Hour, Keep: 2}})
	})
}

// runFor stands for one life of the process.
func (s *schedule) runFor(t *testing.T, d time.Duration) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	copyTo := func(path string) error {
		if time.Now().Before(s.failUntil) {
			return errors.New("disk full")
		}
		return os.WriteFile(path, nil, 0o600)
	}
	settings := config.Config{Storage: config.Storage{Path: "data/club.db"}, Backup: s.Backup}
	newSnapshots(settings, copyTo, slog.New(slog.NewTextHandler(&s.log, nil))).run(ctx)
}

func TestSnapshotsKeepTheNewest(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.Dir = filepath.Join(s.Dir, "new", "folder")
		s.runFor(t, time.Hour)
		wantFiles(t, s.Dir, "auto-20000101T000000Z-club.db")
		s.runFor(t, 100*time.Hour)
		wantFiles(t, s.Dir, "auto-20000104T000000Z-club.db", "auto-20000105T000000Z-club.db")
	})
}

func TestScheduleHoldsAcrossRestarts(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.Keep = 9
		for range 7 {
			s.runFor(t, 5*time.Hour+time.Minute)
		}
		time.Sleep(100 * time.Hour)
		s.runFor(t, time.Hour)
		wantFiles(t, s.Dir, "auto-20000101T000000Z-club.db", "auto-20000102T000000Z-club.db", "auto-20000106T150700Z-club.db")
	})
}

func TestSnapshotsDeleteOnlyTheirOwn(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.Keep = 1
		others := []string{
			"auto-19990101T000000Z-club.db.keep", "auto-19990101T000000Z-clubxdb", "auto-19990101T000000Z-other.db",
			"auto-19991399T000000Z-club.db", "auto-20000102T000000Z-club.db", "auto-20990101T000000Z-club.db", "club.db",
		}
		for _, name := range append([]string{"auto-19990101T000000Z-club.db", "auto-19991231T235959Z-club.db.123.tmp"}, others...) {
			if !strings.HasPrefix(name, "auto-2000") {
				write(t, filepath.Join(s.Dir, name), "")
			}
		}
		s.runFor(t, 25*time.Hour)
		wantFiles(t, s.Dir, others...)
	})
}

func TestAFailedSnapshotIsLoggedAndTriedAgain(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.Keep = 1
		s.runFor(t, time.Hour)
		s.failUntil = simulatedStart.Add(30*time.Hour + time.Minute)
		s.runFor(t, 28*time.Hour+time.Minute)
		wantFiles(t, s.Dir, "auto-20000101T000000Z-club.db")
		if !strings.Contains(s.log.String(), `level=ERROR msg="a snapshot failed; games go on" error="disk full"`) {
			t.Errorf("the log is %s", &s.log)
		}
		s.runFor(t, 2*time.Hour)
		wantFiles(t, s.Dir, "auto-20000102T060100Z-club.db")
	})
}

func TestSnapshotsCanBeOff(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.Every = 0
		s.runFor(t, 100*time.Hour)
		wantFiles(t, s.Dir)
	})
}

func TestAStartClearsAwayTheDraftOfAKilledSnapshot(t *testing.T) {
	simulate(t, func(t *testing.T, s *schedule) {
		s.runFor(t, time.Hour)
		write(t, filepath.Join(s.Dir, "auto-20000101T000000Z-club.db.123.tmp"), "")
		s.runFor(t, time.Minute)
		wantFiles(t, s.Dir, "auto-20000101T000000Z-club.db")
	})
}
