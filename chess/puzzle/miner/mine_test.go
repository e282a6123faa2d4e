package miner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/minedcsv"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func twoPuzzles(t *testing.T) (puzzles []puzzle.Puzzle, file string) {
	first, second := Classify(puzzleOf(t, forkFEN, "Ra8 Nc7 Kd7 Nxa8")), Classify(puzzleOf(t, mateFEN, "Ra3 Re8 Rxe8 Rxe8"))
	first.ID, second.ID = gameName{7, 3}.puzzleID(20), gameName{7, 12}.puzzleID(31)
	return []puzzle.Puzzle{first, second}, minedcsv.Header + minedcsv.Row(first) + minedcsv.Row(second)
}

func TestAFileCutAtAnyByteIsMadeWhole(t *testing.T) {
	puzzles, whole := twoPuzzles(t)
	path := filepath.Join(t.TempDir(), "mined.csv")
	for cut := range len(whole) + 1 {
		write(t, path, whole[:cut])
		c, err := openCollection(path)
		if err != nil {
			t.Fatalf("cut at %d: %v", cut, err)
		}
		for _, p := range puzzles {
			if !c.has(p) {
				err = errors.Join(err, c.add(p))
			}
		}
		if err := errors.Join(err, c.file.Close()); err != nil || read(t, path) != whole || c.count != 2 || c.lastGame[7] != 12 {
			t.Fatalf("cut at %d: %v, %d puzzles, last game %d:\n%s", cut, err, c.count, c.lastGame[7], read(t, path))
		}
	}
}

func TestDuplicatesAreKnownInAResavedFile(t *testing.T) {
	puzzles, whole := twoPuzzles(t)
	path := filepath.Join(t.TempDir(), "mined.csv")
	write(t, path, "\ufeff"+strings.ReplaceAll(whole, "\n", "\r\n"))
	c, err := openCollection(path)
	if err != nil {
		t.Fatal(err)
	}
	defer c.file.Close()
	samePosition := puzzleOf(t, "2r1k3/p7/8/3N4/8/8/6PP/6K1 b - - 0 40", "Ra8 Nf6")
	sameTrap := puzzleOf(t, "1r2k3/p7/8/3N4/8/7P/6P1/6K1 b - - 0 9", "Ra8 Nc7 Kd7 Nxa8")
	other := puzzleOf(t, "1r2k3/p7/8/3N4/8/7P/6P1/6K1 b - - 0 40", "Ra8 Nc7 Kd7 Nxa8")
	if !c.has(puzzles[1]) || !c.has(samePosition) || !c.has(sameTrap) || c.has(other) {
		t.Errorf("same: %v, same position: %v, same trap: %v, other: %v", c.has(puzzles[1]), c.has(samePosition), c.has(sameTrap), c.has(other))
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	_, whole := twoPuzzles(t)
	path := filepath.Join(t.TempDir(), "notes.txt")
	for text, want := range map[string]string{
		"milk":       "header",
		"milk\neggs": "header",
		strings.Replace(whole, "d5c7", "d5d6", 1) + "pp7-": "line 2",
		whole + "pp7-\n": "line 4",
	} {
		write(t, path, text)
		if _, err := Mine(t.Context(), scripted{}, Job{Path: path, Count: 9}); err == nil || !strings.Contains(err.Error(), want) || read(t, path) != text {
			t.Errorf("%q: got %v, want %q and no change", text, err, want)
		}
	}
	if _, err := Mine(t.Context(), scripted{}, Job{Path: t.TempDir(), Count: 9}); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("a folder: %v", err)
	}
}

func TestAResumedRunWritesTheSameFile(t *testing.T) {
	program, err := engine.Find()
	if err != nil || testing.Short() {
		t.Skip("needs Stockfish, and no -short: ", err)
	}
	e, err := engine.StartUCI(t.Context(), program, engine.UCIOptions{Threads: 1, HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	job := Job{Path: filepath.Join(t.TempDir(), "mined.csv"), Count: 2, Seed: 1, Options: Options{Nodes: 10_000}}
	if done, err := Mine(t.Context(), e, job); err != nil || done.Added != 2 {
		t.Fatal(done, err)
	}
	whole := read(t, job.Path)
	write(t, job.Path, whole[:len(whole)-30])
	if done, err := Mine(t.Context(), e, job); err != nil || done.Puzzles != 2 || done.Added != 1 || read(t, job.Path) != whole {
		t.Errorf("got %+v, %v:\n%s\nwant:\n%s", done, err, read(t, job.Path), whole)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Count, job.Progress = 3, func(Progress) { cancel() }
	if _, err := Mine(ctx, e, job); !errors.Is(err, context.Canceled) || read(t, job.Path) != whole {
		t.Errorf("a cancelled run: %v", err)
	}
}
