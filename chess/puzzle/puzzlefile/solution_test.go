package puzzlefile

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
)

const (
	beforeFork = "6k1/5ppp/r7/3N4/8/8/5PPP/6K1 b - - 0 1"
	airedFork  = "6k1/5ppp/r7/3N4/8/5P2/6PP/6K1 b - - 0 1"
	twoRooks   = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"
	looseQueen = "4k3/8/8/3q4/8/2N5/3R4/4K3 w - - 0 1"
	twoTargets = "r3k3/8/2p5/1N1r4/8/8/3Q4/4K3 w - - 0 1"
	twoAttacks = "3rk3/8/8/3n4/8/2N2B2/8/4K3 w - - 0 1"
)

func puzzleOf(t *testing.T, fen, movetext string) (puzzle.Puzzle, error) {
	t.Helper()
	g, err := pgn.NewReader(strings.NewReader(`[FEN "` + fen + "\"]\n\n" + movetext)).Next()
	if err != nil {
		t.Fatal(err)
	}
	e, err := readGame(g, false)
	return e.Puzzle, err
}

// spelled writes "setup: solution | variation".
func spelled(p puzzle.Puzzle) string {
	var lines []string
	for _, moves := range append([][]chess.Move{p.Solution}, p.Variations...) {
		var words []string
		position := p.Position()
		for _, m := range moves {
			words = append(words, position.SAN(m))
			position, _ = position.Play(m)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if p.Setup != chess.NoMove {
		lines[0] = p.Before.SAN(p.Setup) + ": " + lines[0]
	}
	return strings.Join(lines, " | ")
}

func TestWhoSolvesAndWhichLinesAreRight(t *testing.T) {
	const fork, ladder = "Rc6: Ne7+ Kf8 Nxc6", "Ra7 Kg8 Rb8#"
	for _, c := range [...]struct{ fen, movetext, want string }{
		{beforeFork, "Rc6?? Ne7+ Kf8 Nxc6 *", fork},
		{beforeFork, "Rc6 $2 (Ra1#) Ne7+ Kf8 Nxc6 Ke8 *", fork},
		{beforeFork, "Rc6 Ne7+! Kf8 Nxc6 *", fork},
		{beforeFork, "Rc6 Ne7+ Kf8 Nxc6 *", fork},
		{beforeFork, "Rc6 Ne7+ Kf8 Nxc6 Ke8 1-0", fork},
		{beforeFork, "Rc6?? Ne7+ *", "Rc6: Ne7+"},
		{beforeFork, "Rc6?? Nb6?? Rc1# *", "Nb6: Rc1#"},
		{beforeFork, "Rc6?? (Ra1#) *", "Ra1#"},
		{airedFork, "Rc6 Ne7+ Kf8 Nxc6 Ke8 *", fork},
		{airedFork, "Rc6 Ne7+ Kf8 Nxc6 g6 *", fork},
		{airedFork, "Rc6 {A blunder. White to play and win.} Ne7+ Kf8 Nxc6 Ke8 *", fork},
		{airedFork, "Rc6 Ne7+ *", "Rc6: Ne7+"},
		{airedFork, "Rc6 {Blunder. White to play and win} Ne7+ *", "Rc6: Ne7+"},
		{airedFork, "Rb6 {White to move.} Nxb6 Kf8 *", "Rb6: Nxb6"},
		{airedFork, "{White to play and win} Rb6 Nxb6 Kf8 *", "Rb6: Nxb6"},
		{airedFork, "Rb6 {A terrible mistake!} Nxb6 Kf8 *", "Rb6: Nxb6"},
		{airedFork, "Rd6 Ne7+ *", "Rd6"},
		{airedFork, "Rd6 {A mistake would be Rc6.} Ne7+ Kf8 *", "Rd6 Ne7+ Kf8"},
		{airedFork, "Rb6! Nxb6 Kf8 *", "Rb6 Nxb6 Kf8"},
		{airedFork, "Rb6 Nxb6 Kf8 1/2-1/2", "Rb6 Nxb6 Kf8"},
		{airedFork, "Rb6 Nxb6 Kf8 {with a fortress} *", "Rb6 Nxb6 Kf8"},
		{airedFork, "{Black to play and draw} Rc6 Ne7+ Kf8 Nxc6 Ke8 *", "Rc6 Ne7+ Kf8 Nxc6 Ke8"},
		{"7k/ppp5/8/PPP5/8/8/8/7K w - - 0 1", "b6 axb6 c6 bxc6 a6 *", "b6 axb6 c6 bxc6 a6"},
		{"7k/8/8/8/8/1q6/6R1/K7 w - - 0 1", "Rg8+ Kxg8 *", "Rg8+"},
		{looseQueen, "Nxd5 Kf7 *", "Nxd5"},
		{twoRooks, "Rb8+ Kg7 Rg8+ Kxg8 *", "Rb8+ Kg7 Rg8+"},
		{twoRooks, "Ra7 (Rb7 Kg8 Ra8#) Kg8 Rb8# *", ladder + " | Rb7 Kg8 Ra8#"},
		{twoRooks, "Ra7 (Rc1? (Rb7 Kg8 Ra8#)) Kg8 Rb8# *", ladder + " | Rb7 Kg8 Ra8#"},
		{twoRooks, "Ra7 (Rb7 {also mates}) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 (Rb7! Kg8) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 (Rb8+ Kg7) (Rb6 {is not just as good}) Kg8 Rb8# *", ladder},
		{twoRooks, "Ra7 (Rb6 Kg8 Ra7 Kh8 Rb8#) Kg8 Rb8# *", ladder},
		{twoRooks, "Ra7 (Rb7? Kg8 Ra8#) (Rb7 Kg8?? Ra8#) (Rb7 -- Ra8#) Kg8 Rb8# *", ladder},
		{twoRooks, "Rb6 Kg8 Ra7 (Rb7 Kh8 Ra8#) Kh8 Rb8# *", "Rb6 Kg8 Ra7 Kh8 Rb8# | Rb6 Kg8 Rb7 Kh8 Ra8#"},
		{twoRooks, "Ra7 (Rb7) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 (Rb7 Kg8) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 (Rb6) (Rh2+) (Rg2) (Rb7?) (Rb7 Kg8 Rb8+) Kg8 Rb8# *", ladder},
		{twoRooks, "Rb6 (Ra6) Kg8 Ra7 (Rb7) (Rb5) Kh8 Rb8# *", "Rb6 Kg8 Ra7 Kh8 Rb8# | Ra6 | Rb6 Kg8 Rb7"},
		{"7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg7# (Qg6) (Kf7) *", "Qg7#"},
		{"7k/8/5K2/8/8/8/8/1Q6 w - - 0 1", "Qb7 (Qg6) (Kf7) Kg8 Qg7# *", "Qb7 Kg8 Qg7#"},
		{looseQueen, "Nxd5 (Rxd5) (Re2+ Kd7) *", "Nxd5 | Rxd5"},
		{twoTargets, "Nc7+ (Qxd5 {loses the queen}) (Nd6+ Ke7 Qxd5) Ke7 Nxa8 *", "Nc7+ Ke7 Nxa8"},
		{twoAttacks, "Nxd5 (Bxd5) *", "Nxd5 | Bxd5"},
		{twoRooks, "Ra7 ({Also good is} Rb7) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 (Rb7 {is also correct}) Kg8 Rb8# *", ladder + " | Rb7"},
		{twoRooks, "Ra7 Kg8 Rbb7? (Rb8#) *", ladder},
		{twoRooks, "Ra7 Kg8 Rbb7?? Kf8 *", "Ra7"},
		{twoRooks, "Rb8+? (Ra7 Kg8 Rb8#) (Rb7 Kg8 Ra8#) Kg7 *", ladder + " | Rb7 Kg8 Ra8#"},
		{beforeFork, "Rc6?? Nb6? (Ne7+ Kf8 Nxc6) *", fork},
		{beforeFork, "Rc6?? (Kf8) Ne7+ *", "Rc6: Ne7+"},
		{beforeFork, "Rc6 Ne7+! Kf8 Nxc6 Ke8 *", fork},
	} {
		if p, err := puzzleOf(t, c.fen, c.movetext); err != nil || spelled(p) != c.want {
			t.Errorf("%s gives %s (%v), want %s", c.movetext, spelled(p), err, c.want)
		}
	}
}

func TestAMistakeIsNeverTheAnswer(t *testing.T) {
	for _, movetext := range [...]string{"Rc6?? *", "Rc6 {Blunder.} *", "Rc6?? Nb6?? *", "Rc6?? Nb6?? Kf8 *"} {
		if _, err := puzzleOf(t, beforeFork, movetext); err == nil || !strings.Contains(err.Error(), "marked as a mistake") {
			t.Errorf("%s gives %v", movetext, err)
		}
	}
}

func TestAPuzzleThatEitherSideMaySolveIsSkipped(t *testing.T) {
	for _, movetext := range [...]string{"Rb6 Nxb6 Kf8 *", "Rb6 Nxb6 h6 *", "Rc6 {White to play and win} *"} {
		if _, err := puzzleOf(t, airedFork, movetext); err == nil || !strings.Contains(err.Error(), "unclear which side") {
			t.Errorf("%s gives %v", movetext, err)
		}
	}
}

func TestStaleCastlingIsNoWrongMove(t *testing.T) {
	p, err := puzzleOf(t, "6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q - 0 1", "Ra8# *")
	if step := p.Answer(puzzle.Attempt{}, "O-O-O", ""); err != nil || step.Missed || step.Unread == "" {
		t.Errorf("got %+v, %v", step, err)
	}
}

func TestAVariationIsFollowedFromAnyDepth(t *testing.T) {
	p, err := puzzleOf(t, twoRooks, "Rb6 Kg8 Ra7 (Rb7 Kf8 Ra8#) Kh8 Rb8# *")
	if err != nil {
		t.Fatal(err)
	}
	for line, solves := range map[string]bool{"Rb6 Kg8 Rb7 Kf8 Ra8#": true, "Rb6 Kg8 Ra7 Kh8 Rb8#": true, "Rb7": false, "Rb6 Kg8 Rb7 Kf8 Rb8+": false} {
		if step := p.Answer(puzzle.Attempt{}, line, ""); step.Solved() != solves || step.Missed == solves {
			t.Errorf("%s gives %+v", line, step)
		}
	}
}

func TestAVariationMustBeASolutionToo(t *testing.T) {
	p, err := puzzleOf(t, twoRooks, "Ra7 Kg8 Rb8# *")
	if err != nil {
		t.Fatal(err)
	}
	for cause, moves := range map[string][]chess.Move{"no solution": nil, "must end with": p.Solution[:2], "illegal": p.Solution[1:2]} {
		p.Variations = [][]chess.Move{moves}
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
