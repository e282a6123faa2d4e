package openings

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/opening"
	"pawnpost/storage/bolt"
)

func after(t *testing.T, moves string) chess.Position {
	t.Helper()
	p := chess.Start()
	for text := range strings.FieldsSeq(moves) {
		m, err := p.ParseSAN(text)
		if err == nil {
			p, err = p.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// listed returns the moves for a server without games, and the same in SAN.
func listed(t *testing.T, p chess.Position) (moves []Move, written []string) {
	t.Helper()
	store, err := bolt.Open(filepath.Join(t.TempDir(), "empty.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if moves, err = From(t.Context(), store, 1, p); err != nil {
		t.Fatal(err)
	}
	for _, m := range moves {
		written = append(written, p.SAN(m.Move))
	}
	return moves, written
}

func TestWithoutGamesTheMainMovesComeFirst(t *testing.T) {
	for line, want := range map[string]string{
		"": "e4 d4", "e4": "e5 c5 e6", "d4": "Nf6 d5", "d4 d5": "c4", "e4 e5 Nf3 Nc6": "Bb5 Bc4",
	} {
		if _, got := listed(t, after(t, line)); !strings.HasPrefix(strings.Join(got, " "), want) {
			t.Errorf("after %q the list is %v, want it to begin with %s", line, got, want)
		}
	}
}

func TestAMoveHasTheNameThatItLeadsTo(t *testing.T) {
	for _, test := range []struct {
		line, move, name string
		onTheWay         bool
	}{
		{line: "e4", move: "c5", name: "Sicilian Defense"},
		{line: "Nf3 Nc6 e4 e5", move: "Bb5", name: "Ruy Lopez"},
		// The book does not list this order of moves.
		{line: "e4 Nc6 Nf3", move: "e5", name: "King's Knight Opening: Normal Variation"},
		{line: "e4 e5 Nf3 Nc6 Bb5 a6", move: "Ba4", name: "Ruy Lopez: Morphy Defense", onTheWay: true},
	} {
		moves, written := listed(t, after(t, test.line))
		if i := slices.Index(written, test.move); i < 0 || moves[i].Opening.Name != test.name || moves[i].OnTheWay != test.onTheWay {
			t.Errorf("want %+v among %+v", test, moves)
		}
	}
}

func TestEveryBookMoveHasAName(t *testing.T) {
	seen := map[step]bool{}
	for _, line := range opening.Lines() {
		for p, m := range line.Steps() {
			if !seen[step{p.Key(), m}] && (!staysInBook(p, m) || named(p, m).Opening.Name == "") {
				t.Errorf("in %v, %v leads to no name", p, m)
			}
			seen[step{p.Key(), m}] = true
		}
	}
	if len(seen) < 5000 {
		t.Errorf("the book has only %d moves", len(seen))
	}
}

func TestThereAreNoMovesOutsideTheBook(t *testing.T) {
	asStandard, err := chess.StartChess960(518)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []chess.Position{after(t, "a3 h6 h3 a6 Ra2"), asStandard} {
		if _, got := listed(t, p); len(got) > 0 {
			t.Errorf("%v has the moves %v", p, got)
		}
	}
}
