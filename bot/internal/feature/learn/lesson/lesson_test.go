package lesson

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
)

var pictures = flag.String("pictures", "", "a folder to draw each page's diagram and exercise into")

var (
	catalogue = os.DirFS("..")
	english   = must(i18n.Load(catalogue)).Printer(language.English)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func page(t *testing.T, topic Topic) Page {
	t.Helper()
	if topic.Index() < 0 {
		t.Fatalf("no page for %s", topic)
	}
	return Pages[topic.Index()]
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
	for _, p := range Pages {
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

func wins(_ chess.Position, _ chess.Move, after chess.Position) bool {
	return after.Outcome() == chess.Outcome{Result: chess.WhiteWins, Ending: chess.VariantEnding}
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

	Of(chess.KingOfTheHill): wins, Of(chess.ThreeCheck): wins, Of(chess.Crazyhouse): mates, Of(chess.Atomic): wins, Of(chess.RacingKings): wins,
	Of(chess.Horde): func(_ chess.Position, m chess.Move, after chess.Position) bool {
		return m.From().Rank() == 0 && after.InCheck()
	},
	Of(chess.Antichess): func(_ chess.Position, _ chess.Move, after chess.Position) bool {
		return !slices.ContainsFunc(after.LegalMoves(), func(m chess.Move) bool { return !wins(after, m, must(after.Play(m))) })
	},
}

func TestExercisesAcceptExactlyWhatTheyAsk(t *testing.T) {
	for _, lesson := range Pages {
		e, has := Exercises[lesson.Topic]
		meets := goals[lesson.Topic]
		if has != (meets != nil) {
			t.Fatalf("%s needs both an exercise and a goal, or neither", lesson.Topic)
		} else if !has {
			continue
		}
		p, solutions := must(e.Line()).Position(), 0
		for _, m := range p.LegalMoves() {
			solved, comment := lesson.Topic.Judge(p, m)
			if solved != meets(p, m, must(p.Play(m))) || !english.Has(comment) {
				t.Errorf("%s: %s is judged %v: %q", lesson.Topic, p.SAN(m), solved, comment)
			} else if solved {
				solutions++
			}
		}
		if solutions == 0 || solutions != len(strings.Fields(e.Solutions)) || p.Turn() != chess.White || p.Outcome().Over() || !english.Has(lesson.Topic.ID(Hint)) {
			t.Errorf("%s has %d solutions, %v to move, outcome %v", lesson.Topic, solutions, p.Turn(), p.Outcome())
		}
		for san := range strings.FieldsSeq(e.Slips) {
			if m, err := p.ParseSAN(san); err != nil || p.SAN(m) != san {
				t.Errorf("%s explains %s, which cannot be played", lesson.Topic, san)
			}
		}
	}
}

func TestEveryMissOfTheMateIsExplainedTruly(t *testing.T) {
	p := must(Exercises[Stalemate].Line()).Position()
	for _, m := range p.LegalMoves() {
		after := must(p.Play(m))
		_, comment := Stalemate.Judge(p, m)
		if (comment == Stalemate.ID("miss")) != (len(after.LegalMoves()) > 0) || strings.HasPrefix(english.T(comment), "That's stalemate") != (after.Outcome().Ending == chess.Stalemate) {
			t.Errorf("%s: %q", p.SAN(m), comment)
		}
	}
}

func TestTheCatalogueHasExactlyWhatThePagesUse(t *testing.T) {
	used := map[i18n.ID]bool{}
	for _, p := range Pages {
		parts := []Part{Title, Keywords, Text, Caption}
		if e, has := Exercises[p.Topic]; has {
			parts = append(parts, Task, Hint)
			position := must(e.Line()).Position()
			for _, m := range position.LegalMoves() {
				_, comment := p.Topic.Judge(position, m)
				used[comment] = true
			}
		}
		for _, part := range parts {
			used[p.Topic.ID(part)] = true
		}
		for _, v := range chess.Variants() {
			if note, differs := p.Topic.DifferenceIn(v); differs {
				used[note] = true
			}
		}
	}
	for id := range used {
		if !english.Has(id) {
			t.Errorf("the catalogue lacks %s", id)
		}
	}
	for _, id := range regexp.MustCompile(`learn\.page\.[^"]+`).FindAllString(string(must(fs.ReadFile(catalogue, "en.toml"))), -1) {
		if !used[i18n.ID(id)] {
			t.Errorf("nothing shows %s", id)
		}
	}
}

func TestDiagramsCanBeDrawn(t *testing.T) {
	for _, p := range Pages {
		figures := map[string]Figure{"page-": p.Figure}
		if e, has := Exercises[p.Topic]; has {
			figures["exercise-"] = e.figure()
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

func TestEachVariantIsTaughtByItsOwnRules(t *testing.T) {
	for _, v := range chess.Variants()[chess.KingOfTheHill:] {
		shown, posed := must(page(t, Of(v)).Figure.line()).Position(), must(Exercises[Of(v)].Line()).Position()
		if shown.Variant() != v || posed.Variant() != v {
			t.Errorf("%s is shown as %s and posed as %s", v, shown.Variant(), posed.Variant())
		}
		noted := map[Topic]bool{}
		for _, topics := range differences[v] {
			for _, topic := range topics {
				if noted[topic] {
					t.Errorf("%s has two notes on %s", v, topic)
				}
				noted[topic] = true
			}
		}
		if !noted[Checkmate] || !noted[Draws] {
			t.Errorf("%s lacks a note on how games end", v)
		}
	}
}
