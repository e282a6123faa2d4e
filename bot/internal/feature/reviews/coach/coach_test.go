package coach

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/review"
)

func lineOf(t *testing.T, start chess.Position, moves string) chess.Line {
	t.Helper()
	line := chess.NewLine(start)
	for san := range strings.FieldsSeq(moves) {
		m, err := line.Position().ParseSAN(san)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			t.Fatalf("%s in %q: %v", san, moves, err)
		}
	}
	return line
}

func gameOf(t *testing.T, fen, moves string) chess.Line {
	t.Helper()
	start, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return lineOf(t, start, moves)
}

// seen is what an engine says of a position: its line in SAN, and a score for the side to move.
type seen struct {
	line string
	review.Evaluation
}

func cp(line string, score engine.Centipawns) seen {
	return seen{line, review.Evaluation{Centipawns: score}}
}

func mate(line string, moves int) seen { return seen{line, review.Evaluation{Mate: moves}} }

func (s seen) at(t *testing.T, p chess.Position) review.Evaluation {
	var words []string
	for p, m := range lineOf(t, p, s.line).Steps() {
		words = append(words, p.UCI(m))
	}
	s.Best = strings.Join(words, " ")
	return s.Evaluation
}

func TestExplain(t *testing.T) {
	wins := func(motif Motif, victim chess.Role, square string, price chess.Role) Tactic {
		s, _ := chess.ParseSquare(square)
		return Tactic{Motif: motif, Victim: victim, Square: s, Price: price}
	}
	const none = chess.NoRole
	for _, c := range []struct {
		name, fen, moves string
		before, after    seen
		want             Fault
	}{
		{"a queen left hanging", "6k1/5ppp/5n2/8/8/8/5PPP/3Q2K1 w - -", "Qh5", cp("h3 h6", 600), cp("Nxh5 g3", 400),
			Fault{Allowed: wins(FreePiece, chess.Queen, "h5", none)}},
		{"a record with one move for the reply", "r5k1/5ppp/5n2/8/8/8/5PPP/3Q2K1 w - -", "Qh5", cp("h3 h6", 50), cp("Nxh5", 900),
			Fault{Allowed: wins(FreePiece, chess.Queen, "h5", none)}},
		{"a defender that is pinned", "4r1k1/5ppp/1b6/8/8/8/2N1N1PP/4K2R w - -", "Ncd4", cp("Kd1 h6", 0), cp("Bxd4 Kd1", 350),
			Fault{Allowed: wins(FreePiece, chess.Knight, "d4", none)}},
		{"a rook for a bishop", "r5k1/5ppp/1b6/8/8/2P2N2/5PPP/3R2K1 w - -", "Rd4", cp("h3 h6", 0), cp("Bxd4 Nxd4 h6", 250),
			Fault{Allowed: wins(Capture, chess.Rook, "d4", chess.Bishop)}},
		{"a queen for a pawn", "3q2k1/5pp1/7p/8/8/8/3Q1PPP/6K1 w - -", "Qxh6", cp("Qe1 Qd5", 0), cp("gxh6 h3", 900),
			Fault{Allowed: wins(Recapture, chess.Queen, "h6", chess.Pawn)}},
		{"a fair trade that is bad", "3rk3/5ppp/8/8/8/8/5PPP/3R1K2 w - -", "Rxd8", cp("Re1 Kf8", 0), cp("Kxd8 Ke2", 300), Fault{}},
		{"a fork", "1r2k3/p7/8/3N4/8/8/6PP/6K1 b - -", "Ra8", cp("Kd7 h4", 100), cp("Nc7 Kd7 Nxa8 Kc6", 300),
			Fault{Allowed: wins(Fork, chess.Rook, "a8", none)}},
		{"a fork that is missed", "r3k3/p7/8/3N4/8/8/6PP/6K1 w - -", "h3", cp("Nc7 Kd7 Nxa8 Kc6", 300), cp("Kd7 h4", 100),
			Fault{Missed: wins(Fork, chess.Rook, "a8", none)}},
		{"a fork that the score does not bear out", "1r2k3/p7/8/3N4/8/8/6PP/6K1 b - -", "Ra8", cp("Kd7 h4", 0), cp("Nc7 Kd7 Nxa8 Kc6", 80), Fault{}},
		{"a skewer", "r7/8/3k4/8/8/8/6PP/2B3K1 b - -", "Rb8", cp("Kd5 h4", 100), cp("Bf4 Kd5 Bxb8 Ke4", 500),
			Fault{Allowed: wins(Skewer, chess.Rook, "b8", none)}},
		{"a pin", "4k3/p7/5n2/8/4P3/8/P5PP/R5K1 b - -", "Nxe4", cp("Kf7 e5", -300), cp("Re1 Kd7 Rxe4 Kd6", 800),
			Fault{Allowed: wins(Pin, chess.Knight, "e4", none)}},
		{"a discovered check", "4k3/8/q7/8/4N3/8/5PPP/4R1K1 b - -", "Qb7", cp("Kf8 h3", 0), cp("Nc5 Kf7 Nxb7 Kf6", 900),
			Fault{Allowed: wins(Discovery, chess.Queen, "b7", none)}},
		{"a pawn let through", "8/8/3k4/P7/8/8/8/6K1 b - -", "Ke5", cp("Kc5 Kf2", 0), cp("a6 Kd6 a7 Kc7 a8=Q Kd6", 900),
			Fault{Allowed: wins(Promotion, none, "a8", none)}},
		{"a piece that is lost either way", "r3k3/p1N5/8/8/8/8/6PP/6K1 b - -", "Kf7", cp("Kd7 Nxa8 Kc6 h4", -100), cp("Nxa8 Ke6 h4 Kd6", 500), Fault{}},
		{"a pawn", "6k1/5ppp/5n2/8/8/4P3/5PPP/1B4K1 w - -", "e4 h6 Ba2", cp("f3 g6", 100), cp("Nxe4 f3", 0),
			Fault{Allowed: wins(FreePiece, chess.Pawn, "e4", none)}},
		{"a pawn that is not the reason", "6k1/5ppp/5n2/8/8/4P3/5PPP/1B4K1 w - -", "e4 h6 Ba2", cp("f3 g6", 100), cp("Nxe4 f3", 500), Fault{}},
		{"no recapture", "6k1/5ppp/5n2/6B1/8/8/5PPP/6K1 w - -", "Bxf6 h6", cp("gxf6 g3", 0), cp("Bd4 g6", 400),
			Fault{Missed: wins(Recapture, chess.Bishop, "f6", chess.Knight)}},
		{"a free queen, passed over far ahead", "6k1/5ppp/8/3q4/8/2N5/1B3PPP/R2R2K1 w - -", "h3", cp("Nxd5", 2000), cp("Qe6", -1200),
			Fault{Missed: wins(FreePiece, chess.Queen, "d5", none)}},
		{"a free queen before a distant mate", "6k1/5pp1/7p/3q4/8/2N5/1B3PPP/R2R2K1 w - -", "h3", mate("Nxd5 Kh7", 9), cp("Qe6 Ra7", -600),
			Fault{Missed: wins(FreePiece, chess.Queen, "d5", none)}},
		{"mate in two", "3r2k1/5ppp/8/8/8/8/r3R3/4R1K1 b - -", "Ra3", cp("Rxe2 Rxe2", 300), mate("Re8 Rxe8 Rxe8", 2),
			Fault{Allowed: Tactic{Motif: Mate, Moves: 2}}},
		{"a mate too far off to count", "3r2k1/5ppp/8/8/8/8/r3R3/4R1K1 w - -", "Kh1", mate("Re8", 12), cp("Kf8", 0), Fault{Missed: Tactic{Motif: Mate}}},
		{"a stalemate in place of mate", "7k/8/5K2/8/8/8/8/6Q1 w - -", "Qg6", mate("Qg7", 1), seen{}, Fault{MateInOne, Tactic{Motif: Stalemate}}},
		{"a slower mate", "7k/8/5K2/8/8/8/8/6Q1 w - -", "Kf7", mate("Qg7", 1), mate("Kh7", -1), Fault{Missed: MateInOne}},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := gameOf(t, c.fen, c.moves)
			var record review.Record
			for p, m := range game.Undo(1).Steps() {
				record.Positions = append(record.Positions, review.Evaluation{Best: p.UCI(m)})
			}
			record.Positions = append(record.Positions, c.before.at(t, game.Undo(1).Position()), c.after.at(t, game.Position()))
			r, err := review.New(game, record)
			if err != nil {
				t.Fatal(err)
			}
			last := r.Moves[game.Len()-1]
			if c.want == (Fault{}) && last.Verdict == review.Fine {
				t.Fatal("the move is no error, so the case shows nothing")
			}
			if got := Explain(r, last); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
