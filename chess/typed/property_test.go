package typed_test

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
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

// inEveryVariant checks a property of random games: a few of each variant, and more of standard chess and Chess960.
func inEveryVariant(t *testing.T, property func(*rapid.T, chess.Line)) {
	t.Helper()
	if testing.Short() {
		t.Skip("reads thousands of texts")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // The heap is tiny, and would be collected all the time.
	rapid.Check(t, func(t *rapid.T) { property(t, randomGame(t, orthodoxStart(t))) })
	checks := flag.Lookup("rapid.checks").Value
	all, _ := strconv.Atoi(checks.String())
	defer checks.Set(strconv.Itoa(all)) //nolint:errcheck // It is a number.
	if err := checks.Set(strconv.Itoa(max(all/10, 1))); err != nil {
		t.Fatal(err)
	}
	for _, v := range chess.Variants() {
		if !v.IsOrthodox() {
			t.Run(v.String(), rapid.MakeCheck(func(t *rapid.T) { property(t, randomGame(t, v.Start())) }))
		}
	}
}

// orthodoxStart is the usual start, a Chess960 one, or one rich in special moves.
func orthodoxStart(t *rapid.T) chess.Position {
	p, err := chess.StartChess960(rapid.IntRange(0, chess.Chess960Starts-1).Draw(t, "number"))
	if fen := rapid.SampledFrom([]string{
		"", "", start, "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1",
		"r3k2r/1P4P1/8/2pP4/1b3B2/2N3n1/1p4p1/R3K2R w KQkq c6 0 1",
	}).Draw(t, "fen"); strings.Contains(fen, "GAga") {
		p, err = chess.ParseFEN(fen, chess.Chess960)
	} else if fen != "" {
		p, err = chess.ParseFEN(fen, chess.Standard)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func randomGame(t *rapid.T, from chess.Position) chess.Line {
	var err error
	line, plies := chess.NewLine(from), rapid.IntRange(0, 120).Draw(t, "plies")
	if !from.Variant().IsOrthodox() {
		plies = 120 - plies // Draws lean to small numbers, and a variant shows only after some captures.
	}
	for ; err == nil && plies > 0 && !line.Outcome().Over(); plies-- {
		line, err = line.Play(rapid.SampledFrom(line.Position().LegalMoves()).Draw(t, "move"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestEveryLegalMoveReadsBack(t *testing.T) {
	inEveryVariant(t, func(t *rapid.T, line chess.Line) {
		p := line.Position()
		for i, m := range p.LegalMoves() {
			notations := typed.Notations()
			if !p.Variant().IsOrthodox() {
				notations = notations[i%len(notations):][:1]
			}
			for _, n := range notations {
				o, texts := typed.Options{Notation: n}, []string{n.SAN(p, m), typed.Describe(p, m)}
				// The member's own letters come first: P is a knight in Dutch, and K in Russian.
				if n == typed.English || m.Drop() == chess.NoRole && m.Promotion() != chess.King {
					texts = append(texts, p.UCI(m))
				}
				for _, text := range texts {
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
	inEveryVariant(t, func(t *rapid.T, line chess.Line) {
		p := line.Position()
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

func TestEveryDropAndCastlingIsPlayedOrExplained(t *testing.T) {
	inEveryVariant(t, func(t *rapid.T, line chess.Line) {
		p, texts := line.Position(), []string{"O-O", "O-O-O", "N@e4"}
		for i := 0; i < 6*64 && p.Variant() == chess.Crazyhouse; i++ {
			texts = append(texts, chess.Role(1+i/64).Letter()+"@"+chess.Square(i%64).String())
		}
		for _, text := range texts {
			r := typed.Read(p, text, typed.Options{})
			m, illegal := p.ParseSAN(text)
			if err := checkReading(p, r); err != nil || r.Move != m || illegal != nil && (r.Verdict != typed.Refuse || r.Reason.Kind == typed.Unreadable) {
				t.Fatalf("%q in %s: got %s %q (%v)", text, p, outcome(p, r), r.Reason, err)
			}
		}
	})
}

func TestSplitLinesReadBack(t *testing.T) {
	inEveryVariant(t, func(t *rapid.T, line chess.Line) {
		line = line.Undo(max(0, line.Len()-12))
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
	return checkTruth(p, r.Reason)
}

func FuzzRead(f *testing.F) {
	var positions []chess.Position
	for i, c := range typedCases(f) {
		positions = append(positions, position(f, c.fen))
		f.Add(c.text, uint8(i), uint8(i))
	}
	for _, c := range variantCases {
		text, _, _ := strings.Cut(c.texts, "|")
		f.Add(text, uint8(len(positions)), uint8(0))
		positions = append(positions, position(f, c.fen))
	}
	if len(positions) > 256 {
		f.Fatal("a byte cannot choose among the positions")
	}
	f.Add("1. pawn on e5 takes the pawn on d6 en passant, then Kd7", uint8(0), uint8(0))
	for _, text := range []string{"4244", "1. P-QB4 Kt-KB3", "BPxQP e.p. ch", "ok I play knight to c three please", "promote to knight", "Cc3"} {
		f.Add(text, uint8(0), uint8(0))
	}
	notations := typed.Notations()
	f.Fuzz(func(t *testing.T, text string, which, notation uint8) {
		p := positions[int(which)%len(positions)]
		o := typed.Options{Notation: notations[int(notation)%len(notations)]}
		bare, looks := typed.Read(p, text, o), typed.LooksLikeMoveIn(p.Variant(), text, o)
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
