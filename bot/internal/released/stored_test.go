package released_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/released"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// storedTypes are those whose constants reach a store as they are, by package.
var storedTypes = map[string][]string{
	"chess":                 {"Ending", "Square"},
	"chess/engine/computer": {"Level"},
	"chess/game":            {"ChallengeState", "ColorChoice", "NoticeKind", "PlayerID", "Refusal"},
	"chess/puzzle":          {"Difficulty", "Theme"},
	"chess/tournament":      {"Format", "Result", "State"},
	"chess/typed":           {"Notation"},
	"chess/vote":            {"Action"},
	"render":                {"Theme"},
	"storage":               {"DueKind", "Reminders", "RulingKind", "Trouble"},
}

func TestReleasedStoredValues(t *testing.T) {
	now := storedConstants(t)
	add := func(name, value string) {
		now = append(now, released.Entry{Name: name, Traits: released.Traits{"value": value}})
	}
	for _, theme := range puzzle.Themes() {
		add("puzzle theme "+string(theme), string(puzzle.ParseTheme(strings.ToUpper(string(theme)))))
	}
	add("day of 2 March 2026", strconv.Itoa(int(puzzle.DayOf(time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)))))
	e4, err := chess.Start().ParseUCI("e2e4")
	must(t, err)
	line, err := chess.NewLine(chess.Start()).Play(e4)
	must(t, err)
	add("review key of 1. e4", string(storage.ReviewKeyOf(line)))
	for _, path := range []string{
		"storage/bolt/testdata/format-1.db.gz", "storage/postgres/migrations/001-first.sql", "storage/postgres/testdata/schema-1.sql.gz",
	} {
		data, err := os.ReadFile("../../../" + path)
		must(t, err)
		// Git may give the SQL other line ends.
		add("checksum of "+path, fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))))
	}
	released.Hold(t, "stored-values", now)
}

// storedConstants asks the compiler, so it does not matter how or where a value is written.
func storedConstants(t *testing.T) (constants []released.Entry) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", path, err)
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	var packages []*types.Package
	var stored []types.Type
	for path, names := range storedTypes {
		// Reading the folder keeps go test from reusing a result after a change in it.
		_, err := os.ReadDir("../../../" + path)
		must(t, err)
		p, err := compiled.Import("pawnpost/" + path)
		must(t, err)
		packages = append(packages, p)
		for _, name := range names {
			found := p.Scope().Lookup(name)
			if found == nil {
				t.Fatalf("the release is broken: the stored type %s.%s is gone", path, name)
			}
			stored = append(stored, found.Type())
		}
	}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			c, is := p.Scope().Lookup(name).(*types.Const)
			if is && c.Exported() && slices.ContainsFunc(stored, func(s types.Type) bool { return types.Identical(s, c.Type()) }) {
				constants = append(constants, released.Entry{Name: p.Name() + "." + name, Traits: released.Traits{"value": c.Val().ExactString()}})
			}
		}
	}
	slices.SortFunc(constants, func(a, b released.Entry) int { return strings.Compare(a.Name, b.Name) })
	return constants
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
