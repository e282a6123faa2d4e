package engine

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
)

// goals are positions that only a variant's own rules explain.
var goals = []struct {
	name    string
	variant chess.Variant
	fen     string
	// best lists the right moves, and is empty if any will do.
	best, score string
}{
	{"walks to the hill", chess.KingOfTheHill, "4k3/8/8/8/8/8/4K3/8 w - - 0 1", "Kd3 Ke3 Kf3", "#2"},
	{"gives up a queen for the third check", chess.ThreeCheck, "rnbqkbnr/pppp1ppp/8/4p3/4P3/5Q2/PPPP1PPP/RNB1KBNR w KQkq - 1+3 0 9", "Qxf7#", "#1"},
	{"mates by a drop, however quiet the game", chess.Crazyhouse, "6rk/6pp/8/8/8/8/8/Q~3K3[Np] w - - 120 100", "N@f7#", "#1"},
	{"chooses among over 300 moves", chess.Crazyhouse, "7k/8/8/8/8/8/8/K7[QRBNPqrbnp] w - - 0 1", "", ""},
	{"blows up the king while in check", chess.Atomic, "3qk3/8/8/8/8/8/8/3RK2r w - - 0 1", "Rxd8#", "#1"},
	{"gives away its last piece", chess.Antichess, "8/8/8/8/8/1p6/8/R7 w - - 0 1", "Ra2", "#1"},
	{"loses by its own capture", chess.Antichess, "8/8/8/8/8/1p6/R7/8 b - - 0 1", "", "#-1"},
	{"has several kings", chess.Antichess, "kk6/8/8/8/8/8/4P3/KKK5 w - - 0 1", "", ""},
	{"takes the last of the horde", chess.Horde, "4k3/8/8/8/8/8/r6P/8 b - - 0 1", "Rxh2#", "#1"},
	{"mates without a king", chess.Horde, "k7/2P5/PP6/8/8/8/8/8 w - - 0 1", "c8=Q# c8=R#", "#1"},
	{"draws by arriving too", chess.RacingKings, "4K3/k7/8/8/8/8/8/8 b - - 0 1", "Ka8 Kb8", "+0.00"},
	{"wins by arriving first as Black", chess.RacingKings, "8/k3K3/8/8/8/8/8/8 b - - 0 1", "Ka8# Kb8#", "#1"},
	{"is a move from losing the race", chess.RacingKings, "8/4K3/8/k7/8/8/8/8 b - - 0 1", "", "#-1"},
}

func testGoals(t *testing.T, e Engine, plays func(chess.Variant) bool) {
	for _, c := range goals {
		if !plays(c.variant) {
			continue
		}
		line := lineOf(t, c.fen, c.variant)
		got, err := e.Search(t.Context(), Request{Line: line, Limits: Limits{Nodes: 5000}, Fresh: true})
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		best, score := line.Position().SAN(got.Best), got.Lines[0].Score.String()
		if c.best != "" && !slices.Contains(strings.Fields(c.best), best) || c.score != "" && score != c.score {
			t.Errorf("%s: got %s at %s, want one of %q at %q", c.name, best, score, c.best, c.score)
		}
	}
}

func TestBuiltInKnowsEachGoal(t *testing.T) { testGoals(t, BuiltIn{}, BuiltIn{}.Plays) }

func TestBuiltInClaimsNoLossFromAnUnfinishedRound(t *testing.T) {
	// The likeliest move is mated at once, by a drop. Q@e8 holds out.
	line := lineOf(t, "3k1Q~2/8/3B4/8/5R2/8/8/4K3[QQRBBBNPPPPqqnnp] b - - 0 90", chess.Crazyhouse)
	for nodes := int64(250); nodes <= 4000; nodes += 250 {
		if got := searchBuiltIn(t, Request{Line: line, Limits: Limits{Nodes: nodes}}); got.Lines[0].Score == MateIn(-1) {
			t.Errorf("after %d nodes it is mated in one: %v", nodes, got.Lines[0].Moves)
		}
	}
}

func TestBuiltInSeesRepetitionThroughCaptures(t *testing.T) {
	// Each round trades two knights and drops them back. Black is far behind, and so glad of the draw.
	round := []string{"Nxe5", "Kxe5", "N@f3+", "Ke6", "Kb1", "N@e5", "Ka1", "Kd6", "Kb1", "Ke6", "Kc1", "Kd6", "Kb1", "Ke7", "Ka1", "Ke6"}
	moves := slices.Concat(round, round)
	line := lineOf(t, "8/8/4k3/4n3/8/5N2/PPPP4/K6R[] w - - 0 1", chess.Crazyhouse, moves[:len(moves)-1]...)
	got := searchBuiltIn(t, Request{Line: line, Limits: Limits{Depth: 2}})
	if line, _ = line.Play(got.Best); line.Repetitions() != 3 || got.Lines[0].Score != Advantage(0) {
		t.Errorf("got %s at %s, want a third repetition", got.Best, got.Lines[0].Score)
	}
}

// playRandomly has an engine search every so many positions of a seeded game in each variant.
func playRandomly(t *testing.T, every int, search func(chess.Line)) {
	for _, v := range chess.Variants() {
		random := rand.New(rand.NewPCG(1, uint64(v)))
		for line := chess.NewLine(v.Start()); line.Len() < 200 && !line.Outcome().Over(); {
			if line.Len()%every == 0 {
				search(line)
			}
			moves := line.Position().LegalMoves()
			line, _ = line.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestBuiltInHasLegalLinesInEveryVariant(t *testing.T) {
	playRandomly(t, 3, func(line chess.Line) {
		got := searchBuiltIn(t, Request{Line: line, Limits: Limits{Nodes: 300}, Flaws: Flaws{Oversight: line.Len() % 100}})
		if c := got.Lines[0].Score; c == MateIn(0) {
			t.Errorf("%s is not over, but scores %s", line.Position(), c)
		}
	})
}

func TestFairyStockfish(t *testing.T) {
	path, found := FindForVariants()
	if !found {
		t.Skip("fairy-stockfish is not installed")
	}
	u, err := StartUCI(t.Context(), path, UCIOptions{HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	for _, v := range chess.Variants() {
		if !u.Plays(v) && v != chess.Atomic {
			t.Errorf("it should play %s", v)
		}
	}
	testGoals(t, u, u.Plays)
	playRandomly(t, 7, func(line chess.Line) {
		got, err := u.Search(t.Context(), Request{Line: line, Limits: Limits{Nodes: 300}})
		if u.Plays(line.Start().Variant()) && (err != nil || len(got.Lines) == 0) {
			t.Fatalf("%s: got %v, %v", line.Position(), got, err)
		}
	})
}

func inVariant(v chess.Variant) Request {
	return Request{Line: chess.NewLine(v.Start()), Limits: Limits{Nodes: 1000}}
}

func TestAnEngineIsHandedOnlyRulesThatItLists(t *testing.T) {
	u, f := mustStartFake(t, goodAnswer)
	unusual := inVariant(chess.Atomic)
	unusual.Line = lineOf(t, "rk6/8/8/8/8/8/4P3/RK6 w Qq - 0 1", chess.Atomic)
	for _, request := range []Request{inVariant(chess.Antichess), inVariant(chess.Horde), unusual} {
		if _, err := u.Search(t.Context(), request); !errors.Is(err, ErrNoVariant) || strings.Contains(f.log(), "position") {
			t.Fatalf("%s: got %v after:\n%s", request.Line.Position(), err, f.log())
		}
	}
	for _, c := range []struct {
		variant chess.Variant
		name    string
	}{{chess.ThreeCheck, "3check"}, {chess.Standard, "chess"}, {chess.Atomic, "atomic"}} {
		before := len(f.log())
		if _, err := u.Search(t.Context(), inVariant(c.variant)); err != nil || !strings.Contains(f.log()[before:], "UCI_Variant value "+c.name+"\nucinewgame\n") {
			t.Errorf("%s: got %v after:\n%s", c.variant, err, f.log()[before:])
		}
	}
}

func TestCrazyhouseIsSentWithItsCapturesAndNoCount(t *testing.T) {
	got := positionCommand(lineOf(t, "4k3/8/8/3p4/4P3/8/8/4K3[] w - - 99 80", chess.Crazyhouse, "exd5", "Kd7", "@e4"))
	if want := "position fen 4k3/8/8/3p4/4P3/8/8/4K3[] w - - 0 80 moves e4d5 e8d7 P@e4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTwoEnginesShareThePoolsProcesses(t *testing.T) {
	f := newFakePool(t, goodAnswer, PoolOptions{VariantPath: os.Args[0]})
	// Both workers have been busy with standard chess at once.
	first, second := f.programs.take(&f.programs.main, chess.Standard), f.programs.take(&f.programs.main, chess.Standard)
	<-first.started
	<-second.started
	f.programs.keep(first)
	f.programs.keep(second)
	f.wantAnswer(inVariant(chess.ThreeCheck), "Fake 1.0")
	f.wantAnswer(inVariant(chess.Horde), BuiltIn{}.Name())
	f.wantAnswer(firstMove(), "Fake 1.0")
	if f.processes() != f.Workers() || len(f.faults) > 0 {
		t.Errorf("got %d processes for %d workers, and %d faults", f.processes(), f.Workers(), len(f.faults))
	}
	if f.programs.take(&f.programs.forVariants, chess.Horde) != nil {
		t.Error("an engine is asked again for a variant that it lacks")
	}
}
