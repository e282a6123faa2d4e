package puzzlefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
)

const (
	backRank  = "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30"
	promotion = "8/2q1P1k1/8/8/p7/8/P6P/7K w - - 0 51"
)

func composed(t testing.TB, fen, text string, n typed.Notation) (Composition, error) {
	t.Helper()
	start, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Compose(start, text, n)
	c.ID = "test"
	return c, err
}

func TestCompose(t *testing.T) {
	for _, test := range []struct{ fen, text, right, tries, defences string }{
		{backRank, "Re8+ Rxe8 Rxe8#", "Re8+ Rxe8 Rxe8#", "", ""},
		{backRank, "1) rook to e8 {Check} Rxe8 2) Rxe8#", "Re8+ Rxe8 Rxe8#", "", ""},
		{backRank, "30. Re8+!! $18 {Yes (really)} Rxe8 31. Rxe8# 1-0", "Re8+ Rxe8 Rxe8#", "", ""},
		{promotion, "e8(N)+ {Fork} Kf8 Nxc7 +- *", "e8=N+ Kf8 Nxc7", "", ""},
		{promotion, "e8=N+ (e8(Q)? Qc1+) Kf8 (Kf7 Nxc7) Nxc7", "e8=N+ Kf8 Nxc7", "e8=Q Qc1+", "e8=N+ Kf7 Nxc7"},
		{looseQueen, "Nxd5 (Rxd5)", "Nxd5 | Rxd5", "", ""},
		{looseQueen, "Nxd5 (rook takes d5 {The other way})", "Nxd5 | Rxd5", "", ""},
		{looseQueen, "Nxd5 (Re2+! Kd7! {Even so})", "Nxd5 | Re2+", "", ""},
		{looseQueen, "Nxd5 (Re2+ {Correct too.})", "Nxd5 | Re2+", "", ""},
		{looseQueen, "Nxd5 (Re2+ {Right idea, wrong move}) (Rd1 Qxd1+) (Rxd5?) (Kf2 =)", "Nxd5", "Re2+ | Rd1 Qxd1+ | Rxd5 | Kf2", ""},
		{looseQueen, "Rd1? (Nxd5)", "Nxd5", "Rd1", ""},
		{looseQueen, "Rd1? {Never mind}", "Rd1", "", ""},
		{twoRooks, "Ra7 (Rb7! Kg8 Raa7? (Ra8#) (Ra6 {Slow})) Kg8 Rb8#", "Ra7 Kg8 Rb8# | Rb7 Kg8 Ra8#", "Rb7 Kg8 Raa7 | Rb7 Kg8 Ra6", ""},
		{twoRooks, "Ra7 (Ra6 Kg8 Rb7 Kf8 Ra8# {Slower}) Kg8 Rb8#", "Ra7 Kg8 Rb8# | Ra6 Kg8 Rb7 Kf8 Ra8#", "", ""},
		{twoRooks, "Ra7 (Kf2 Kg7 Kf3 (Ke3!) Kg6) Kg8 Rb8#", "Ra7 Kg8 Rb8#", "Kf2 Kg7 Kf3 Kg6 | Kf2 Kg7 Ke3", ""},
		// A variation at the end says by its number where it belongs, however the moves are counted.
		{twoRooks, "1. Ra7 Kg8 2. Rb8# (1. Rb7 Kg8 2. Ra8#)", "Ra7 Kg8 Rb8# | Rb7 Kg8 Ra8#", "", ""},
		{backRank, "1. Re8+ Rxe8 2. Rxe8# (1. h3?) (2. h3?)", "Re8+ Rxe8 Rxe8#", "h3 | Re8+ Rxe8 h3", ""},
		{backRank, "Re8+ Rxe8 Rxe8# (30. h3?)", "Re8+ Rxe8 Rxe8#", "h3", ""},
	} {
		c, err := composed(t, test.fen, test.text, typed.English)
		if err := errors.Join(err, c.Validate()); err != nil {
			t.Errorf("%s: %v", test.text, err)
			continue
		}
		spell := func(lines [][]chess.Move) string {
			if len(lines) == 0 {
				return ""
			}
			return spelled(puzzle.Puzzle{Before: c.Before, Solution: lines[0], Variations: lines[1:]})
		}
		got, want := []string{spell(c.Solutions()), spell(c.Tries), spell(c.Defences)}, []string{test.right, test.tries, test.defences}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", test.text, got, want)
		}
		wantAsListed(t, c)
	}
}

// wantAsListed plays each branch, since an author relies on being told which are right.
func wantAsListed(t *testing.T, c Composition) {
	t.Helper()
	misses := func(line []chess.Move) bool {
		var a puzzle.Attempt
		for i := 0; i < len(line) && !a.Missed; i += 2 {
			a = c.Try(a, line[i]).Attempt
		}
		return a.Missed
	}
	if slices.ContainsFunc(c.Solutions(), misses) || slices.ContainsFunc(c.Tries, func(try []chess.Move) bool { return !misses(try) && len(c.Variations) == 0 }) {
		t.Errorf("the solutions %v and the tries %v are not judged so", c.Solutions(), c.Tries)
	}
}

func TestComposeKeepsWordsAndOwnLetters(t *testing.T) {
	c, err := composed(t, backRank, "{Matt in zwei} Te8+ {Gut! (a1)} ({Langsam:} Te7? h6) Txe8 Txe8#", typed.German)
	want := "Matt in zwei [{[e2e8] Gut! (a1)} {[e2e7] Langsam:} {[e2e7 h7h6] }]"
	if got := fmt.Sprint(c.Prompt, " ", c.Comments); err != nil || got != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

func TestComposeNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"Re8+ (h3 Rxe8 Rxe8#":         `"Rxe8" is not one legal move after 1`,
		"Re8+ (h3 h6":                 "no closing parenthesis",
		"Re8+ {Good Rxe8 Rxe8#":       "no closing brace",
		"(h3) Re8+":                   "must follow the move",
		"Re8+ Rxe8 Rxe8# (h3 h6 Qh5)": `"Qh5" is not one legal move after 4`,
		"Re8+ (Re7#) Rxe8 Rxe8#":      `"Re7#" is not checkmate after 0`,
	} {
		_, err := composed(t, backRank, text, typed.English)
		got := fmt.Sprint(err)
		if bad, is := errors.AsType[*puzzle.LineError](err); is {
			got += fmt.Sprint(" after ", len(bad.Before))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzCompose(f *testing.F) {
	f.Add("1. Ra7 {a} (1. Rb7! Kg8 (Kg8) 2. Raa7? (Ra8#) (Ra6 {Slow})) Kg8 $1 Rb8# (Kf2 Kf8 (1... Kg8))")
	f.Add("Ra7? (Rb7? (Kf2 Kg7 Kf3?)) Kg8 Kf2? (Rb8#?)")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := composed(t, twoRooks, text, typed.English); err == nil && c.Validate() == nil {
			wantAsListed(t, c)
		}
	})
}

// randomTree writes movetext in which each branch of the solver's is marked, and notes how the marked moves are to be judged.
func randomTree(lots *rand.Rand, line chess.Line, first chess.Move, plies int, sound bool, want map[*chess.Line]bool) string {
	legal := line.Position().LegalMoves()
	lots.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	var text string
	if first == chess.NoMove {
		first, text = legal[0], line.Position().SAN(legal[0])
		for _, other := range legal[1:min(len(legal), 1+lots.IntN(3))] {
			var sign string
			if line.Len()%2 == 0 {
				sign = [...]string{"!", "?"}[lots.IntN(2)]
			}
			right := sign == "!"
			if sound && sign != "" {
				tried, _ := line.Play(other)
				want[&tried] = right
			}
			text += " (" + line.Position().SAN(other) + sign + randomTree(lots, line, other, plies-2*lots.IntN(2), sound && right, want) + ")"
		}
	}
	if next, _ := line.Play(first); plies > 1 {
		text += " " + randomTree(lots, next, chess.NoMove, plies-1, sound, want)
	}
	return text
}

func TestEveryMarkedBranchIsJudgedByItsMark(t *testing.T) {
	const quiet = "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 1"
	start, _ := chess.ParseFEN(quiet, chess.Standard)
	for seed := range uint64(60) {
		want := map[*chess.Line]bool{}
		text := randomTree(rand.New(rand.NewPCG(seed, 1)), chess.NewLine(start), chess.NoMove, 5, true, want)
		c, err := composed(t, quiet, text, typed.English)
		if err != nil {
			t.Fatal(text, err)
		}
		for line, right := range want {
			var step puzzle.Step
			for i := 0; i < line.Len(); i += 2 {
				step = c.Try(step.Attempt, line.Moves()[i])
			}
			if step.Right > 0 != right {
				t.Errorf("in %s, %v is not judged as marked", text, line.Moves())
			}
		}
	}
}
