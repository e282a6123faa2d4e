//go:build unix

package pgn_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"pawnpost/chess/pgn"
)

// BenchmarkReplayBesidePGNExtract reports x-pgn-extract, our speed over its speed.
// The two take turns on one file. With -r, pgn-extract checks every move and
// writes no games, and --quiet stops its progress lines. Its start-up, timed on
// an empty file, is taken off. Times are processor time, so that our collector
// counts on every core and other programs on the machine do not. Like the replay
// command, we play every move, variations too, and keep no notes.
func BenchmarkReplayBesidePGNExtract(b *testing.B) {
	program := findPGNExtract(b)
	check := func(path string) time.Duration {
		command := exec.CommandContext(b.Context(), program, "-r", "--quiet", path)
		if out, err := command.CombinedOutput(); err != nil {
			b.Fatalf("pgn-extract: %v\n%s", err, out)
		}
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	for _, name := range []string{"twic1599", "lichess-db", "chessbase-linares2002"} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(readShared(b, "pgn/"+name+".pgn")+"\n\n", 4)
			path, empty := tempFile(b, text), tempFile(b, "")
			var ours, theirs time.Duration
			games := 0
			for b.Loop() {
				began := processorTime(b)
				games += replayFile(b, path)
				ours += processorTime(b) - began
				theirs += check(path) - check(empty)
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(games)/ours.Seconds(), "games/s")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-pgn-extract")
		})
	}
}

func replayFile(b *testing.B, path string) (games int) {
	b.Helper()
	file, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	reader := pgn.NewReader(file)
	reader.DropNotes = true
	for ; ; games++ {
		if _, err := reader.Next(); errors.Is(err, io.EOF) {
			return games
		} else if err != nil {
			b.Fatal(err)
		}
	}
}

func processorTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
