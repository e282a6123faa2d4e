package lesson

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
)

var pictures = flag.String("pictures", "", "a folder to draw each page's diagram and exercise into")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func page(t *testing.T, topic Topic) Page {
	t.Helper()
	p, known := Find(topic)
	if !known {
		t.Fatalf("no page for %s", topic)
	}
	return p
}

// legalTargets asks the move generator where a piece can go. A board without both kings
// gets them wherever they leave the piece most moves.
func legalTargets(f Figure, from chess.Square) (best chess.Bitboard) {
	targets := func(p chess.Position) (set chess.Bitboard) {
		for _, m := range p.LegalMoves() {
			if m.From() == from {
				set |= m.To().Bitboard()
			}
		}
		return set
	}
	if f.isPosition() {
		return targets(must(f.line()).Position())
	}
	board, king := must(chess.ParseBoard(f.FEN)), chess.Piece{Role: chess.King}
	for s := range (board.Pieces(chess.White, chess.King) | board.Pieces(chess.Black, chess.King)).Squares() {
		if s != from {
			board = board.With(s, chess.Piece{})
		}
	}
	for white := range (^board.Occupied()).Squares() {
		for _, black := range []chess.Square{chess.B8, chess.G8} {
			b := board.With(black, chess.Piece{Color: chess.Black, Role: chess.King})
			if board.At(from) != king {
				b = b.With(white, king)
			}
			if p, err := chess.ParseFEN(b.String()+" w - -", chess.Standard); err == nil && targets(p).Count() > best.Count() {
				best = targets(p)
			}
		}
	}
	return best
}

func TestMarksAgreeWithTheRules(t *testing.T) {
	for _, p := range Pages() {
		f, d := p.Figure, must(p.Figure.Diagram())
		var reach chess.Bitboard
		for from := range squares(f.Reach).Squares() {
			reach |= legalTargets(f, from)
		}
		if occupied := d.Board.Occupied(); d.Dots != reach&^occupied || d.Rings != reach&occupied || (reach == 0) != (f.Reach == "") {
			t.Errorf("%s: dots %x and rings %x, but the legal moves are %x", p.Topic, d.Dots, d.Rings, reach)
		}
		for _, a := range d.Arrows {
			switch piece := d.Board.At(a.From); {
			case !a.Warning && !legalTargets(f, a.From).Has(a.To):
				t.Errorf("%s: %v to %v is not legal", p.Topic, a.From, a.To)
			case a.Warning && p.Topic == Pins:
				if shield := chess.Between(a.From, a.To) & d.Board.Occupied(); shield.Count() != 1 || legalTargets(f, shield.First()) != 0 {
					t.Errorf("%s: %v pins nothing", p.Topic, a.From)
				}
			case a.Warning && !d.Board.Attackers(a.To, piece.Color).Has(a.From):
				t.Errorf("%s: %v does not attack %v", p.Topic, a.From, a.To)
			}
		}
		for move := range strings.FieldsSeq(f.Barred) {
			from, to, position := squares(move[:2]).First(), squares(move[2:]).First(), must(f.line()).Position()
			if !d.Board.Side(position.Turn()).Has(from) || !d.Crosses.Has(to) || legalTargets(f, from).Has(to) {
				t.Errorf("%s: %s is not barred", p.Topic, move)
			}
		}
	}
}

func TestCaptionsTellTheTruth(t *testing.T) {
	for _, tc := range []struct {
		topic Topic
		from  chess.Square
		moves int
	}{{Rook, chess.E4, 14}, {Bishop, chess.D4, 13}, {Queen, chess.D4, 27}, {Knight, chess.E5, 8}, {King, chess.D5, 8}, {King, chess.H4, 5}, {King, chess.A1, 3}} {
		if got := legalTargets(page(t, tc.topic).Figure, tc.from).Count(); got != tc.moves {
			t.Errorf("%s on %v has %d moves, want %d", tc.topic, tc.from, got, tc.moves)
		}
	}
	shown := func(topic Topic) chess.Position { return must(page(t, topic).Figure.line()).Position() }
	for topic, want := range map[Topic]chess.Ending{Checkmate: chess.Checkmate, Stalemate: chess.Stalemate, Draws: chess.InsufficientMaterial} {
		if got := shown(topic).Outcome().Ending; got != want {
			t.Errorf("%s shows %q", topic, got)
		}
	}
	if p := shown(Clocks); !p.HasMatingMaterial(chess.White) || p.HasMatingMaterial(chess.Black) {
		t.Error("the flags do not fall as the caption says")
	}
	if shown(EnPassant).EnPassant() != chess.F6 || !shown(Check).InCheck() {
		t.Error("no en passant on f6, or no check")
	}
}

type goal func(before chess.Position, m chess.Move, after chess.Position) bool

func takesWith(role chess.Role) goal {
	return func(p chess.Position, m chess.Move, _ chess.Position) bool {
		return p.Board().At(m.From()).Role == role && p.Captured(m) != chess.NoRole
	}
}

func mates(_ chess.Position, _ chess.Move, after chess.Position) bool {
	return after.Outcome().Ending == chess.Checkmate
}

// goals states each task again, in terms of the rules.
var goals = map[Topic]goal{
	Rook: takesWith(chess.Rook), Bishop: takesWith(chess.Bishop), Queen: takesWith(chess.Queen), King: takesWith(chess.King),
	Knight: takesWith(chess.Knight), Pawn: takesWith(chess.Pawn), Pins: takesWith(chess.Rook), Checkmate: mates, Stalemate: mates,
	Capturing: func(p chess.Position, m chess.Move, after chess.Position) bool {
		return p.Captured(m) != chess.NoRole && after.Board().Attackers(m.To(), chess.Black) == 0
	},
	Check:         func(p chess.Position, _ chess.Move, _ chess.Position) bool { return p.InCheck() },
	Castling:      func(_ chess.Position, m chess.Move, _ chess.Position) bool { return m.CastlingRook() == chess.A1 },
	CastlingRules: func(_ chess.Position, m chess.Move, _ chess.Position) bool { return m.IsCastling() },
	EnPassant:     func(_ chess.Position, m chess.Move, _ chess.Position) bool { return m.IsEnPassant() },
	Promotion: func(_ chess.Position, m chess.Move, after chess.Position) bool {
		b := after.Board()
		return m.Promotion() != chess.NoRole && after.InCheck() && b.Attackers(b.Pieces(chess.Black, chess.Queen).First(), chess.White).Has(m.To())
	},
	Values: func(p chess.Position, m chess.Move, _ chess.Position) bool {
		return !slices.ContainsFunc(p.LegalMoves(), func(other chess.Move) bool { return p.Captured(other).Value() > p.Captured(m).Value() })
	},
	Notation: func(p chess.Position, m chess.Move, _ chess.Position) bool { return m.String() == "f1b5" },
}

func TestExercisesAcceptExactlyWhatTheyAsk(t *testing.T) {
	for _, lesson := range Pages() {
		e, meets := lesson.Exercise, goals[lesson.Topic]
		if (e == nil) != (meets == nil) {
			t.Fatalf("%s needs both an exercise and a goal, or neither", lesson.Topic)
		} else if e == nil {
			continue
		}
		p, solutions := must(e.Line()).Position(), 0
		for _, m := range p.LegalMoves() {
			solved, comment := e.Judge(p, m)
			if solved != meets(p, m, must(p.Play(m))) || comment == "" {
				t.Errorf("%s: %s is judged %v: %q", lesson.Topic, p.SAN(m), solved, comment)
			} else if solved {
				solutions++
			}
		}
		if solutions == 0 || solutions != len(strings.Fields(e.Solutions)) || p.Turn() != chess.White || p.Outcome().Over() || e.Hint == "" {
			t.Errorf("%s has %d solutions, %v to move, outcome %v", lesson.Topic, solutions, p.Turn(), p.Outcome())
		}
		for san := range e.Slips {
			if m, err := p.ParseSAN(san); err != nil || p.SAN(m) != san {
				t.Errorf("%s explains %s, which cannot be played", lesson.Topic, san)
			}
		}
	}
}

func TestEveryMissOfTheMateIsExplainedTruly(t *testing.T) {
	e := page(t, Stalemate).Exercise
	p := must(e.Line()).Position()
	for _, m := range p.LegalMoves() {
		after := must(p.Play(m))
		_, comment := e.Judge(p, m)
		if (comment == e.Miss) != (len(after.LegalMoves()) > 0) || strings.HasPrefix(comment, "That's stalemate") != (after.Outcome().Ending == chess.Stalemate) {
			t.Errorf("%s: %q", p.SAN(m), comment)
		}
	}
}

func TestSearch(t *testing.T) {
	for text, want := range map[string]Topic{
		"horse": Knight, "Elephant": Bishop, "tower": Rook, "pat": Stalemate, "shah": Check, "check": Check, "mate": Checkmate,
		"castle": Castling, "0-0": Castling, "En-Passant": EnPassant, "en pa": EnPassant, "pawn": Pawn, "king": King,
		"how does the horse move?": Knight, "knights": Knight, "j’adoube": Manners, "blitz": Clocks, "50": Draws, "center": Centre,
	} {
		if found := Search(text); len(found) == 0 || found[0].Topic != want {
			t.Errorf("%q does not find %s first", text, want)
		}
	}
	for _, p := range Pages() {
		for _, name := range append(strings.Split(p.Aliases, ","), p.Title, string(p.Topic)) {
			if got := Search(name)[0].Topic; got != p.Topic {
				t.Errorf("%q finds %s, want %s", name, got, p.Topic)
			}
		}
	}
	if len(Search("")) != len(Pages()) || len(Search("poker")) != 0 {
		t.Error("want all pages for no text, and none for poker")
	}
}

func TestDiagramsCanBeDrawn(t *testing.T) {
	for _, p := range Pages() {
		figures := map[string]Figure{"page-": p.Figure}
		if p.Exercise != nil {
			figures["exercise-"] = Figure{FEN: p.Exercise.FEN, Played: p.Exercise.Played}
		}
		for kind, f := range figures {
			picture, err := must(f.Diagram()).PNG()
			if err == nil && *pictures != "" {
				err = os.WriteFile(filepath.Join(*pictures, kind+string(p.Topic)+".png"), picture, 0o600)
			}
			if err != nil {
				t.Errorf("%s: %v", p.Topic, err)
			}
		}
	}
}
