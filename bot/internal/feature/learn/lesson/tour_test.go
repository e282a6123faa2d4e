package lesson

import (
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

func TestAdviceCompletesTheTour(t *testing.T) {
	var tour Tour
	for jump := range 63 {
		to := tour.Advice()
		// Every square is stood on once, so this reads a move from each of them but the last.
		if got := tour.Read("S"+to.String(), typed.German); got != to {
			t.Errorf("on %v, S%v is read as %v", tour.Knight(), to, got)
		}
		next, ok := tour.Jump(to)
		if read, _ := ParseTour(next.String()); !ok || tour.Complete() || next.Undo() != tour || read != next {
			t.Fatalf("jump %d from %v to %v fails", jump+1, tour.Knight(), to)
		}
		tour = next
	}
	if !tour.Complete() || tour.Open() != 0 || tour.Advice() != chess.NoSquare {
		t.Errorf("visited %x", tour.Visited())
	}
}

func TestTourRefusesWhatIsNoJump(t *testing.T) {
	onB3, _ := Tour{}.Jump(chess.B3)
	for _, to := range []chess.Square{chess.A1, chess.B3, chess.B4, chess.NoSquare} {
		if _, ok := onB3.Jump(to); ok {
			t.Errorf("jumped to %v", to)
		}
	}
	for _, text := range []string{"A", "RA", "R!", "é"} {
		if _, ok := ParseTour(text); ok {
			t.Errorf("read %q", text)
		}
	}
	for _, text := range []string{"Kb1", "Nb4", "hello", ""} {
		if got := onB3.Read(text, typed.English); got != chess.NoSquare {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestNoAdviceOnceACornerIsCutOff(t *testing.T) {
	var tour Tour
	for _, to := range []chess.Square{chess.B3, chess.D2, chess.E4, chess.F2, chess.G4, chess.E3, chess.F5, chess.G3, chess.H5} {
		tour, _ = tour.Jump(to)
	}
	if tour.Knight() != chess.H5 || tour.Advice() != chess.NoSquare {
		t.Errorf("on %v the advice is %v, though h1 cannot be reached", tour.Knight(), tour.Advice())
	}
}
