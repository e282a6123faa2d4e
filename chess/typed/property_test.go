package typed_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// TestMain fixes the seed and size of the property tests; flags still override them.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// randomGame plays on from a usual start, a Chess960 one, or one rich in special moves.
func randomGame(t *rapid.T) chess.Line {
	p, err := chess.StartChess960(rapid.IntRange(0, chess.Chess960Starts-1).Draw(t, "number"))
	if fen := rapid.SampledFrom([]string{
		"", "", start, "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1",
		"r3k2r/1P4P1/8/2pP4/1b3B2/2N3n1/1p4p1/R3K2R w KQkq c6 0 1",
	}).Draw(t, "fen"); strings.Contains(fen, "GAga") {
		p, err = chess.ParseFEN(fen, chess.Chess960)
	} else if fen != "" {
		p, err = chess.ParseFEN(fen, chess.Standard)
	}
	line := chess.NewLine(p)
	for plies := rapid.IntRange(0, 120).Draw(t, "plies"); err == nil && plies > 0 && !line.Outcome().Over(); plies-- {
		line, err = line.Play(rapid.SampledFrom(line.Position().LegalMoves()).Draw(t, "move"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestEveryLegalMoveReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomGame(t).Position()
		for _, m := range p.LegalMoves() {
			for _, n := range typed.Notations() {
				o := typed.Options{Notation: n}
				for _, text := range []string{n.SAN(p, m), p.UCI(m), typed.Describe(p, m)} {
					if r := typed.Read(p, text, o); r.Verdict != typed.Play || r.Move != m {
						t.Fatalf("%s %q in %s: got %s", n.Name(), text, p, outcome(p, r))
					}
				}
				text := strings.ToLower(n.SAN(p, m))
				if r := typed.Read(p, text, o); r.Move != m && !slices.Contains(r.Choices, m) && !namesAnother(p, r.Move, text, n) {
					t.Fatalf("%s %q in %s: got %s", n.Name(), text, p, outcome(p, r))
				}
			}
			if got := typed.Complete(p, p.SAN(m), typed.Options{}); len(got) == 0 || got[0] != m {
				t.Fatalf("%q in %s completes to %s", p.SAN(m), p, sans(p, got))
			}
		}
	})
}

// namesAnother reports whether lower-cased SAN is exactly another move, as bxc4 can be.
func namesAnother(p chess.Position, m chess.Move, text string, n typed.Notation) bool {
	text = strings.TrimRight(text, "+#")
	return text == strings.TrimRight(n.SAN(p, m), "+#") || strings.ReplaceAll(text, "x", "") == p.UCI(m)
}

func TestEveryPairOfSquaresIsPlayedOrExplained(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomGame(t).Position()
		anySquare := chess.Square(rapid.IntRange(0, 63).Draw(t, "square"))
		for from := range (p.Board().Side(p.Turn()) | anySquare.Bitboard()).Squares() {
			for to := range chess.NoSquare {
				text := from.String() + to.String()
				r := typed.Read(p, text, typed.Options{})
				if err := checkReading(p, r); err != nil {
					t.Fatalf("%q in %s: %v", text, p, err)
				}
				m, err := p.ParseUCI(text)
				switch {
				case r.Verdict == typed.Ignore, r.Reason.Kind == typed.Unreadable,
					err == nil && r.Move != m,
					r.Verdict == typed.Play && r.Move.From() != from,
					err != nil && r.Verdict == typed.Play && !r.Move.IsCastling():
					t.Fatalf("%q in %s: got %s %q", text, p, outcome(p, r), r.Reason)
				}
			}
		}
	})
}

func TestSplitLinesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := randomGame(t)
		line = line.Undo(max(0, line.Len()-30))
		n := rapid.SampledFrom(typed.Notations()).Draw(t, "notation")
		var numbered, words []string
		for p, m := range line.Steps() {
			numbered = append(numbered, fmt.Sprintf("%d.%s", p.MoveNumber(), n.SAN(p, m)))
			words = append(words, typed.Describe(p, m))
		}
		for _, text := range []string{strings.Join(numbered, " "), strings.Join(words, ", ")} {
			texts := typed.Split(text)
			if len(texts) != line.Len() {
				t.Fatalf("%q splits into %q", text, texts)
			}
			for p, m := range line.Steps() {
				if r := typed.Read(p, texts[0], typed.Options{Notation: n}); r.Move != m {
					t.Fatalf("%q of %q: got %s", texts[0], text, outcome(p, r))
				}
				texts = texts[1:]
			}
		}
	})
}

// checkReading holds a reading to the promises that every reading keeps.
func checkReading(p chess.Position, r typed.Reading) error {
	sentence := r.Reason.String()
	switch {
	case (r.Verdict == typed.Play) != p.IsLegal(r.Move):
		return fmt.Errorf("%s with the move %s", r.Verdict, r.Move)
	case (r.Verdict == typed.Ask) != (len(r.Choices) > 0 && r.Question.String() != ""):
		return fmt.Errorf("%s with the choices %v and the question %q", r.Verdict, r.Choices, r.Question)
	case slices.ContainsFunc(r.Choices, func(m chess.Move) bool { return !p.IsLegal(m) }):
		return fmt.Errorf("illegal choice among %v", r.Choices)
	case (r.Verdict == typed.Refuse || r.Question == typed.OtherReading) != (sentence != ""):
		return fmt.Errorf("%s with the reason %q", r.Verdict, sentence)
	case strings.ContainsAny(sentence, "%@*_`<") || strings.Contains(sentence, " -") || strings.Contains(sentence, "nothing on"):
		return fmt.Errorf("a fact is missing or misprinted in %q", sentence)
	case r.Reason.Culprit.Role != chess.NoRole && p.Board().At(r.Reason.Culprit.Square) != r.Reason.Culprit.Piece:
		return fmt.Errorf("%q blames a piece that is not there", sentence)
	}
	return nil
}

func FuzzRead(f *testing.F) {
	var positions []chess.Position
	for i, c := range typedCases(f) {
		positions = append(positions, position(f, c.fen))
		f.Add(c.text, uint8(i), uint8(i))
	}
	f.Add("1. pawn on e5 takes the pawn on d6 en passant, then Kd7", uint8(0), uint8(0))
	for _, text := range []string{"4244", "1. P-QB4 Kt-KB3", "BPxQP e.p. ch", "ok I play knight to c three please", "promote to knight", "Cc3"} {
		f.Add(text, uint8(0), uint8(0))
	}
	notations := typed.Notations()
	f.Fuzz(func(t *testing.T, text string, which, notation uint8) {
		p := positions[int(which)%len(positions)]
		o := typed.Options{Notation: notations[int(notation)%len(notations)]}
		bare, looks := typed.Read(p, text, o), typed.LooksLikeMove(text, o)
		o.Explicit = true
		explicit := typed.Read(p, text, o)
		for _, r := range []typed.Reading{bare, explicit} {
			if err := checkReading(p, r); err != nil {
				t.Fatal(err)
			}
		}
		// Only the position tells a slip in numeric notation from any other number.
		answered := bare.Verdict == typed.Play || bare.Verdict == typed.Refuse && strings.ContainsFunc(text, unicode.IsLetter)
		if explicit.Verdict == typed.Ignore || answered && !looks || bare.Verdict == typed.Ignore && looks {
			t.Fatalf("bare %s, explicit %s, looks like a move %t", bare.Verdict, explicit.Verdict, looks)
		}
		for _, m := range typed.Complete(p, text, o) {
			if !p.IsLegal(m) {
				t.Fatalf("completes to the illegal %s", m)
			}
		}
		if slices.Contains(typed.Split(text), "") || slices.Contains(typed.SplitFrom(p, text, o.Notation), "") {
			t.Fatal("splits into an empty text")
		}
	})
}
