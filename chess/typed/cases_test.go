package typed_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// position reads a FEN, which may end in " 960" or a variant's name.
func position(t testing.TB, fen string) chess.Position {
	t.Helper()
	variant := chess.Standard
	fen, shuffled := strings.CutSuffix(fen, " 960")
	if shuffled {
		variant = chess.Chess960
	}
	last := strings.LastIndex(fen, " ")
	if named, known := chess.ParseVariant(fen[last+1:]); known {
		fen, variant = fen[:last], named
	}
	p, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func sans(p chess.Position, moves []chess.Move) string {
	var texts []string
	for _, m := range moves {
		texts = append(texts, strings.TrimRight(p.SAN(m), "+#"))
	}
	return strings.Join(texts, " ")
}

// outcome sums up a reading as "play Nf3", "ask O-O O-O-O", "refuse" or "ignore".
func outcome(p chess.Position, r typed.Reading) string {
	moves := r.Choices
	if r.Move != chess.NoMove {
		moves = append(moves, r.Move)
	}
	return strings.TrimSpace(r.Verdict.String() + " " + sans(p, moves))
}

type typedCase struct{ fen, text, want, why string }

func typedCases(t testing.TB) []typedCase {
	t.Helper()
	data, err := os.ReadFile("testdata/typed-moves.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var cases []typedCase
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		f := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(f) != 6 {
			t.Fatalf("row %q has %d fields, want 6", line, len(f))
		}
		if f[0] == "chess960" {
			f[1] += " 960"
		}
		cases = append(cases, typedCase{f[1], f[2], strings.TrimSpace(f[3] + " " + f[4]), f[5]})
	}
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	return cases
}

func TestCasesFile(t *testing.T) {
	squares := regexp.MustCompile(`\b[a-h][1-8]\b`)
	for _, c := range typedCases(t) {
		p := position(t, c.fen)
		r := typed.Read(p, c.text, typed.Options{})
		if got := outcome(p, r); got != c.want {
			t.Errorf("%q in %s: got %s, want %s", c.text, c.fen, got, c.want)
		}
		if r.Verdict != typed.Refuse && r.Question != typed.OtherReading {
			continue
		}
		for _, square := range squares.FindAllString(c.why, -1) {
			if !strings.Contains(r.Reason.String(), square) {
				t.Errorf("%q: %q does not name %s", c.text, r.Reason, square)
			}
		}
	}
}
