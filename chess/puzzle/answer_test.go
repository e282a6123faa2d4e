package puzzle_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
)

func compose(t *testing.T, fen, solution string) puzzle.Puzzle {
	t.Helper()
	start, fenErr := chess.ParseFEN(fen, chess.Standard)
	moves, err := puzzle.ReadLine(start, solution, typed.English)
	p := puzzle.Puzzle{ID: "test", Before: start, Solution: moves, Rating: 1500}
	if err := errors.Join(fenErr, err, p.Validate()); err != nil {
		t.Fatal(err)
	}
	return p
}

const battery = "2rr2k1/5ppp/p7/8/8/4Q3/4RPPP/4R1K1 w - - 0 31"

func TestAnswers(t *testing.T) {
	three := compose(t, battery, "Qe8+ Rxe8 Rxe8+ Rxe8 Rxe8#")
	fork := compose(t, "4k3/p7/8/8/3n3P/8/8/R3K3 b - - 0 40", "Nc2+ Kd2 Nxa1")
	slow := compose(t, "r6k/6pp/p6N/3Q4/8/8/8/6K1 w - - 0 34", "Qg8+ Rxg8 Nf7#")
	for _, test := range []struct {
		puzzle     puzzle.Puzzle
		text, want string
	}{
		{three, "queen to e8", "1 right"},
		{three, "e3e8 d8e8", "1 right"},
		{three, "31. Qe8+ Rxe8 32. Rxe8+ Rxe8 33. Rxe8#", "3 right solved"},
		{three, "Qe8 Rdxe8 Rxe8 Rxe8 Rxe8 and wins", "3 right solved"},
		{three, "Qe8 Rxe8 h3", "1 right diverged"},
		{three, "Qe7", "0 right missed"},
		{three, "Qe9", "0 right unread"},
		{three, "", "0 right unread"},
		{three, "1.", "0 right unread"},
		{fork, "Nc2 Nxa1", "2 right solved"},
		{fork, "d4 c2", "1 right"},
		{fork, "Nc2 Kd1 Nxa1", "1 right diverged"},
		{fork, "Nc2 Ne3", "1 right diverged"},
		{fork, "Nc2 Kd2 Ne3", "1 right missed"},
		{fork, "Nc2 Kd2 Nc8", "1 right unread"},
		{slow, "Qxa8", "1 right solved"},
	} {
		step := test.puzzle.Answer(puzzle.Attempt{}, test.text, typed.English)
		got := fmt.Sprint(step.Right, " right")
		for word, is := range map[string]bool{" solved": step.Solved(), " missed": step.Missed, " unread": step.Unread != "", " diverged": step.Diverged} {
			if is {
				got += word
			}
		}
		if got != test.want {
			t.Errorf("%q: got %s, want %s", test.text, got, test.want)
		}
		if end, _ := test.puzzle.At(step.Attempt); step.Solved() && end.Turn() == test.puzzle.Solver() {
			t.Errorf("%q: the last move is not on the board", test.text)
		}
	}
}

func TestNothingChangesAnAttemptThatIsOver(t *testing.T) {
	p := compose(t, battery, "Qe8+")
	for _, a := range []puzzle.Attempt{puzzle.Attempt{}.GivenUp(), p.Try(puzzle.Attempt{}, p.Solution[0]).Attempt} {
		if !a.Over() || a.WithHint() != a || a.GivenUp() != a || p.Answer(a, "Qe8", typed.English).Attempt != a {
			t.Errorf("%+v changes", a)
		}
	}
}

func TestAClaimedMateMustBeOne(t *testing.T) {
	start := compose(t, battery, "h3").Before
	for _, line := range []string{"Qe8#", "Qe8 checkmate", "Qe8+ Rxe8 Rxe8#", "Qe8 #"} {
		if _, err := puzzle.ReadLine(start, line, typed.English); err == nil || !strings.Contains(err.Error(), "not checkmate") {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for cause, spoil := range map[string]func(*puzzle.Puzzle){
		"the ID":          func(p *puzzle.Puzzle) { p.ID = "a:b" },
		"no position":     func(p *puzzle.Puzzle) { p.Before = chess.Position{} },
		"rating 4001":     func(p *puzzle.Puzzle) { p.Rating = 4001 },
		"no solution":     func(p *puzzle.Puzzle) { p.Solution = nil },
		"must end":        func(p *puzzle.Puzzle) { p.Solution = p.Solution[:2] },
		"illegal":         func(p *puzzle.Puzzle) { p.Solution = p.Solution[2:] },
		"a theme":         func(p *puzzle.Puzzle) { p.Themes = []puzzle.Theme{"two words"} },
		"an alternative ": func(p *puzzle.Puzzle) { p.Alternatives = p.Solution[1:2] },
	} {
		p := compose(t, battery, "Qe8+ Rxe8 Rxe8+ Rxe8 Rxe8#")
		if spoil(&p); p.Validate() == nil || !strings.Contains(p.Validate().Error(), cause) {
			t.Errorf("got %v, want %q", p.Validate(), cause)
		}
	}
}
