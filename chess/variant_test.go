package chess_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pawnpost/chess"
)

func variantNamed(t *testing.T, name string) chess.Variant {
	t.Helper()
	variant, known := chess.ParseVariant(name)
	if !known {
		t.Fatalf("no variant is called %s", name)
	}
	return variant
}

func TestVariantPerft(t *testing.T) {
	for _, row := range readTable(t, "testdata/variants/perft.tsv") {
		depth, _ := strconv.Atoi(row[2])
		p := position(t, row[1], variantNamed(t, row[0]))
		if got := p.Perft(depth); fmt.Sprint(got) != row[3] || p.FEN() != row[1] {
			t.Errorf("%s %s, read as %s: %d leaves, want %s", row[0], row[1], p, got, row[3])
		}
	}
}

func TestVariantPerftFiles(t *testing.T) {
	for name := range strings.FieldsSeq("3check antichess atomic crazyhouse horde racingkings") {
		content, err := os.ReadFile("../../shared/data/variants/" + name + ".perft")
		if err != nil {
			t.Skipf("no third-party perft files: %v", err)
		}
		for block := range strings.SplitSeq(strings.TrimSpace(string(content)), "\n\n") {
			lines := strings.Split(block, "\n")
			p := position(t, strings.TrimPrefix(lines[1], "epd "), variantNamed(t, name))
			if checked := checkCounts(t, p, lines[2:], 20); checked != len(lines)-2 {
				t.Errorf("%s: checked only %d counts", lines[0], checked)
			}
		}
	}
}

// randomGames visits each position of seeded games that run to their end.
func randomGames(variant chess.Variant, games int, visit func(chess.Line)) {
	random := rand.New(rand.NewPCG(1, uint64(variant)))
	for range games {
		line := chess.NewLine(variant.Start())
		for visit(line); !line.Outcome().Over() && line.Len() < 300; visit(line) {
			moves := line.Position().LegalMoves()
			line, _ = line.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestEveryPositionAndMoveOfAVariantReadsBack(t *testing.T) {
	for _, variant := range chess.Variants() {
		if start := variant.Start(); start.Variant() != variant || !start.IsStart() || variantNamed(t, variant.Title()) != variant {
			t.Errorf("%s begins with %s", variant, start)
		}
		randomGames(variant, 12, func(line chess.Line) {
			p := line.Position()
			if again := position(t, p.FEN(), variant); again != p {
				t.Fatalf("%s: %s came back as %s", variant, p, again)
			}
			var captures []chess.Move
			for _, m := range p.LegalMoves() {
				bySAN, sanErr := p.ParseSAN(p.SAN(m))
				byUCI, uciErr := p.ParseUCI(p.UCI(m))
				if bySAN != m || byUCI != m || !p.IsLegal(m) || p.Moved(m) == chess.NoRole {
					t.Fatalf("%s: %s in %s: %v", variant, m, p, errors.Join(sanErr, uciErr))
				}
				if p.Captured(m) != chess.NoRole || m.Promotion() != chess.NoRole {
					captures = append(captures, m)
				}
			}
			if got := p.AppendCaptures(nil); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(captures))) {
				t.Fatalf("%s: the captures of %s are %v, want %v", variant, p, got, captures)
			}
		})
	}
}

func TestNoOtherMoveOfAVariantIsLegal(t *testing.T) {
	for _, variant := range chess.Variants() {
		randomGames(variant, 1, func(line chess.Line) {
			if p, legal := line.Position(), 0; line.Len()%25 == 0 {
				for bits := range 1 << 16 {
					if p.IsLegal(chess.Move(bits)) {
						legal++
					}
				}
				if want := len(p.LegalMoves()); legal != want {
					t.Fatalf("%s: %d moves are legal in %s, want %d", variant, legal, p, want)
				}
			}
		})
	}
}

func TestVariantEndings(t *testing.T) {
	for _, row := range readTable(t, "testdata/variants/endings.tsv") {
		line := played(t, position(t, row[2], variantNamed(t, row[1])), strings.Trim(row[3], "-"))
		outcome := line.Outcome()
		if claim, can := line.Claim(); can {
			outcome.Ending = claim
		}
		if got := strings.TrimSpace(fmt.Sprint(outcome.Result, " ", outcome.Ending)); got != row[4] {
			t.Errorf("%s: got %s, want %s", row[0], got, row[4])
		}
	}
}

func TestATimeoutLosesAVariantUnlessOnlyABareKingCouldWin(t *testing.T) {
	for _, variant := range chess.Variants()[chess.KingOfTheHill:] {
		bare, knight := "7Q/8/8/8/8/8/k7/6K1 w - -", "7Q/8/8/8/8/8/kn6/6K1 w - -"
		if variant == chess.Horde {
			bare, knight = strings.Replace(bare, "K", "P", 1), strings.Replace(knight, "K", "P", 1)
		}
		draws := variant == chess.ThreeCheck || variant == chess.Atomic
		if position(t, bare, variant).LosesOnTime() == draws || !position(t, knight, variant).LosesOnTime() {
			t.Errorf("a timeout is judged wrongly in %s", variant)
		}
	}
}

func TestVariantFENsInOtherForms(t *testing.T) {
	for _, c := range []struct {
		variant   chess.Variant
		fen, want string
	}{
		{chess.Crazyhouse, "4k3/8/8/8/8/8/8/Q~3K3/pQn w - -", "4k3/8/8/8/8/8/8/Q~3K3[Qnp] w - - 0 1"},
		{chess.Crazyhouse, "4k3/8/8/8/8/8/8/4K3[-] w - -", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"},
		{chess.Crazyhouse, "4k3/8/8/8/8/8/8/4K3 w - -", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"},
		{chess.ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 4 9 +0+1", "4k3/8/8/8/8/8/8/R3K3 w - - 3+2 4 9"},
		{chess.ThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 4 9", "4k3/8/8/8/8/8/8/R3K3 w - - 3+3 4 9"},
		{chess.Horde, "4k3/8/8/8/Pp6/8/8/8 b - a3", "4k3/8/8/8/Pp6/8/8/8 b - a3 0 1"},
		// The capture would blow up Black's own king.
		{chess.Atomic, "8/8/8/8/Pp6/8/1k6/7K b - a3", "8/8/8/8/Pp6/8/1k6/7K b - - 0 1"},
	} {
		if got := position(t, c.fen, c.variant).FEN(); got != c.want {
			t.Errorf("%s reads as %s, want %s", c.fen, got, c.want)
		}
	}
}

func TestBadVariantFENsAreRefusedWithTheCause(t *testing.T) {
	for _, row := range readTable(t, "testdata/variants/refused.tsv") {
		if _, err := chess.ParseFEN(row[1], variantNamed(t, row[0])); err == nil || !strings.Contains(err.Error(), row[2]) {
			t.Errorf("%s %s: got %v, want %q", row[0], row[1], err, row[2])
		}
	}
	if unknown := chess.Variant(99); unknown.String() == chess.Standard.String() {
		t.Error("an unknown variant passes for standard chess")
	} else if _, err := chess.ParseFEN(chess.StartFEN, unknown); err == nil {
		t.Error("a FEN of an unknown variant was read")
	}
}

func TestKeysAndHashesTellPocketsChecksAndRulesApart(t *testing.T) {
	keys, hashes := map[chess.Key]bool{}, map[uint64]bool{}
	const board = "4k3/8/8/8/8/8/8/Q3K3"
	positions := []chess.Position{
		position(t, board+" w - -", chess.Standard), position(t, board+" w - -", chess.Atomic),
		position(t, board+" w - -", chess.ThreeCheck), position(t, board+" w - - 2+3", chess.ThreeCheck), position(t, board+" w - - 3+2", chess.ThreeCheck),
		position(t, board+" w - -", chess.Crazyhouse), position(t, board+"[P] w - -", chess.Crazyhouse), position(t, board+"[p] w - -", chess.Crazyhouse),
		position(t, strings.Replace(board, "Q", "Q~", 1)+" w - -", chess.Crazyhouse),
	}
	for _, p := range positions {
		keys[p.Key()], hashes[p.Hash()] = true, true
	}
	if len(keys) != len(positions) || len(hashes) != len(positions) {
		t.Errorf("%d positions have %d keys and %d hashes", len(positions), len(keys), len(hashes))
	}
}

func FuzzVariantFEN(f *testing.F) {
	for _, variant := range chess.Variants() {
		f.Add(variant.Start().FEN(), uint8(variant))
	}
	f.Add("2k5/8/8/8/8/8/8/Q~3K3[RBNPqrbnp] w - -", uint8(chess.Crazyhouse))
	f.Fuzz(func(t *testing.T, fen string, variant uint8) {
		p, err := chess.ParseFEN(fen, chess.Variant(variant))
		if err != nil {
			return
		}
		for _, m := range p.LegalMoves() {
			next, err := p.Play(m)
			if again := position(t, next.FEN(), p.Variant()); err != nil || again != next {
				t.Fatalf("%s after %s came back as %s: %v", p, m, again, err)
			}
		}
	})
}
