package pgn_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess/pgn"
)

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func readAll(t failer, input io.Reader) (games []pgn.Game, bad []*pgn.Error) {
	t.Helper()
	for reader := pgn.NewReader(input); ; {
		game, err := reader.Next()
		if refusal, ok := errors.AsType[*pgn.Error](err); ok {
			bad = append(bad, refusal)
		} else if errors.Is(err, io.EOF) {
			return games, bad
		} else if err != nil {
			t.Fatalf("Next: %v", err)
		} else {
			games = append(games, game)
		}
	}
}

func mustRead(t failer, text string) []pgn.Game {
	t.Helper()
	games, bad := readAll(t, strings.NewReader(text))
	if len(bad) > 0 {
		t.Fatalf("refused %v in\n%.2000s", bad, text)
	}
	return games
}

func export(t failer, game pgn.Game) string {
	t.Helper()
	var text strings.Builder
	if err := pgn.Write(&text, game); err != nil {
		t.Fatalf("Write: %v", err)
	}
	return text.String()
}

// movetext returns a game's exported moves on one line.
func movetext(t failer, game pgn.Game) string {
	t.Helper()
	_, moves, _ := strings.Cut(export(t, game), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func reimport(t failer, game pgn.Game) (text string, again pgn.Game) {
	t.Helper()
	text = export(t, game)
	games := mustRead(t, text)
	if len(games) != 1 || !games[0].Line.Equal(game.Line) || games[0].Result != game.Result {
		t.Fatalf("read back %d games, or other moves or another result, from\n%s", len(games), text)
	}
	if second := export(t, games[0]); second != text {
		t.Fatalf("first export:\n%s\nsecond:\n%s", text, second)
	}
	return text, games[0]
}

// checkRoundTrip holds for games whose text needs no changes to be written.
func checkRoundTrip(t failer, game pgn.Game) string {
	t.Helper()
	text, again := reimport(t, game)
	if !sameNotes(game.Notes, again.Notes) {
		t.Fatalf("notes %+v came back as %+v from\n%s", game.Notes, again.Notes, text)
	}
	for _, tag := range game.Tags {
		derived := slices.Contains([]string{"Result", "Variant", "SetUp", "FEN"}, tag.Name)
		if got := again.Tag(tag.Name); !derived && tag.Value != "" && got != tag.Value {
			t.Fatalf("tag %s %q came back as %q", tag.Name, tag.Value, got)
		}
	}
	return text
}

func sameNotes(a, b pgn.Notes) bool {
	for ply := range max(len(a), len(b)) {
		x, y := a.At(ply), b.At(ply)
		if !slices.EqualFunc(x.Variations, y.Variations, func(v, w pgn.Variation) bool {
			return v.Line.Equal(w.Line) && sameNotes(v.Notes, w.Notes)
		}) {
			return false
		}
		if x.Variations, y.Variations = nil, nil; !reflect.DeepEqual(x, y) {
			return false
		}
	}
	return true
}

func findPGNExtract(tb testing.TB) string {
	tb.Helper()
	for _, name := range []string{"pgn-extract", "/usr/games/pgn-extract"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Skip("pgn-extract is not installed")
	return ""
}

func tempFile(tb testing.TB, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// checkWithPGNExtract wants every game accepted, and not a word of complaint.
func checkWithPGNExtract(t *testing.T, text string, games int) {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), findPGNExtract(t), "--quiet", "-w", "1000", tempFile(t, text))
	command.Stderr = &complaints
	out, err := command.Output()
	if accepted := strings.Count("\n"+string(out), "\n[Event "); err != nil || complaints.Len() > 0 || accepted != games {
		t.Errorf("pgn-extract accepted %d of %d games (%v) and said:\n%.2000s", accepted, games, err, &complaints)
	}
}
