package chat

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/render"
)

func pickerOf(t *testing.T, p chess.Position, own int) Picker {
	t.Helper()
	bundle, err := i18n.Load(Catalogues(nil)...)
	if err != nil {
		t.Fatal(err)
	}
	picker := Picker{
		Looks: Looks{Voice: Voice{Printer: bundle.Printer(language.English)}}, Position: p, Diagram: render.Of(p, chess.NoMove),
		Control: func(step Step) Control { return Control{Verb: "step", Detail: string(step)} },
	}
	for i := range own {
		picker.Own = append(picker.Own, Button("Own", discord.Plain, Control{Verb: "own", Serial: uint32(i)}))
	}
	return picker
}

func positionOf(t *testing.T, fen string, variant chess.Variant) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// pressesFor presses every button of a picker, and returns how many presses each move takes.
func pressesFor(t *testing.T, p Picker) map[chess.Move]int {
	t.Helper()
	presses, depth := map[chess.Move]int{}, map[Step]int{"": 0}
	for queue := []Step{""}; len(queue) > 0; queue = queue[1:] {
		step := queue[0]
		if m, chosen := p.Chosen(step); chosen {
			presses[m] = depth[step]
			continue
		}
		rows, seen := p.At(step).Rows, map[discord.CustomID]bool{}
		for _, row := range rows {
			for _, b := range row.Buttons {
				c, _ := ParseControl(b.ID)
				if seen[b.ID] || len(rows) > 5 || len(row.Buttons) > 5 || len(c.Detail) > 5 || strings.ContainsAny(c.Detail, ":.") {
					t.Fatalf("%s at %q: Discord or a caller could not carry %s in %v", p.Position.FEN(), step, b.ID, rows)
				}
				seen[b.ID] = true
				if _, known := depth[Step(c.Detail)]; !known {
					depth[Step(c.Detail)], queue = depth[step]+1, append(queue, Step(c.Detail))
				}
			}
		}
		for _, own := range p.Own {
			if !seen[own.ID] {
				t.Fatalf("%s at %q lacks %s", p.Position.FEN(), step, own.ID)
			}
		}
	}
	return presses
}

func TestEveryMoveCanBePicked(t *testing.T) {
	positions := []chess.Position{
		positionOf(t, "8/7k/8/8/3Q4/8/8/1K6 w - -", chess.Standard),
		positionOf(t, "r1r3k1/1P6/8/3pP3/8/8/8/R3K2R w KQ d6", chess.Standard),
		// Castling that leaves the king where it is, and castling to a square that it can also step to.
		positionOf(t, "4k3/8/8/8/8/8/8/R5KR w HA -", chess.Chess960),
		positionOf(t, "4k3/8/8/8/8/8/8/R4K1R w HA -", chess.Chess960),
		positionOf(t, "4k3/8/8/8/PPPPPPPP/8/8/RNBQKBNR w - -", chess.Standard),
	}
	random := rand.New(rand.NewPCG(3, 4))
	for p := chess.Start(); len(positions) < 60 && len(p.LegalMoves()) > 0; {
		p, _ = p.Play(p.LegalMoves()[random.IntN(len(p.LegalMoves()))])
		positions = append(positions, p)
	}
	for own := range 5 {
		picker := pickerOf(t, chess.Start(), own)
		for _, picker.Position = range positions {
			presses := pressesFor(t, picker)
			for _, m := range picker.Position.LegalMoves() {
				crowded := len(MovesFrom(picker.Position, m.From()))+own >= maxButtons
				if presses[m] != 2 && (!crowded || presses[m] != 3) {
					t.Errorf("%s with %d more buttons: %s takes %d presses", picker.Position.FEN(), own, m, presses[m])
				}
			}
		}
	}
}

func TestEveryMoveOfAVariantCanBePicked(t *testing.T) {
	for own := range 5 {
		picker := pickerOf(t, chess.Start(), own)
		for _, picker.Position = range []chess.Position{
			positionOf(t, "7k/8/8/8/8/8/8/K7[PNBRQ] w - -", chess.Crazyhouse),
			positionOf(t, "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPP1/RNBQKBNR[Pn] b KQkq -", chess.Crazyhouse),
			positionOf(t, "4k3/PP6/8/PPPPPPPP/8/PPPPPPPP/8/PPPPPPPP w - -", chess.Horde),
			positionOf(t, "8/P7/8/8/8/8/7k/K1K1K3 w - -", chess.Antichess),
			chess.RacingKings.Start(), chess.Horde.Start(),
			positionOf(t, "6rk/6pp/8/8/3Q4/8/8/K7[PNBRQ] w - -", chess.Crazyhouse),
		} {
			presses := pressesFor(t, picker)
			for _, m := range picker.Position.LegalMoves() {
				if presses[m] < 2 || presses[m] > 3 {
					t.Errorf("%s with %d more buttons: %s takes %d presses", picker.Position.FEN(), own, m, presses[m])
				}
			}
		}
	}
}

func TestAStaleStepOffersThePiecesAgain(t *testing.T) {
	p := pickerOf(t, positionOf(t, "7k/8/8/8/8/8/8/K7[N] w - -", chess.Crazyhouse), 0)
	for _, step := range []Step{"Q@", "Q@e", "Q@e4", "K@", "@", "@@", "e4@", "e4"} {
		if _, chosen := p.Chosen(step); chosen || p.At(step).Picked {
			t.Errorf("%q picks something", step)
		}
	}
}

func TestNoButtonEscapesATouchedPiece(t *testing.T) {
	p := pickerOf(t, positionOf(t, "8/7k/8/8/3Q4/8/8/1K6 w - -", chess.Standard), 0)
	p.Touched = Step("d4").From().Bitboard()
	if _, chosen := p.Chosen("b1b2"); chosen || p.At("b1").From.String() != "d4" {
		t.Error("the king can be picked")
	}
	if presses := pressesFor(t, p); len(presses) != 27 {
		t.Errorf("%d moves can be picked, want the queen's 27", len(presses))
	}
}

func TestButtonsReadAsTheBoardDoes(t *testing.T) {
	black := positionOf(t, "rn2k3/p6p/8/8/8/8/8/4K3 b - -", chess.Standard)
	pocket := positionOf(t, "7k/8/8/8/8/8/8/K7[pn] b - -", chess.Crazyhouse)
	checked := positionOf(t, "7k/8/8/8/8/8/8/K2r4[PN] w - -", chess.Crazyhouse)
	for _, c := range []struct {
		p    chess.Position
		step Step
		want string
	}{
		{chess.Start(), "", "♙ a2,♙ b2,♙ c2,♙ d2,♙ e2,♙ f2,♙ g2,♙ h2,♘ b1,♘ g1"},
		{chess.Start(), "e2", "e4,e3,Back"},
		{black, "", "♟ h7,♟ a7,♚ e8,♞ b8"},
		{black, "b8", "Nc6,Na6,Nd7,Back"},
		{black, "b8+99", "Nc6,Na6,Nd7,Back"},
		{black, "a8", "♟ h7,♟ a7,♚ e8,♞ b8"},
		{black, "é+-1", "♟ h7,♟ a7,♚ e8,♞ b8"},
		{positionOf(t, "8/4P3/8/8/8/k7/8/K7 w - -", chess.Standard), "e7", "e8=Q,e8=R,e8=B,e8=N,Back"},
		{positionOf(t, "8/4P3/8/8/8/k7/8/8 w - -", chess.Antichess), "e7", "e8=Q,e8=R,e8=B,e8=N,e8=K,Back"},
		{pocket, "", "Drop ♟,Drop ♞,♚ h8"},
		{pocket, "e4", "Drop ♟,Drop ♞,♚ h8"},
		{pocket, "Q@", "Drop ♟,Drop ♞,♚ h8"},
		{pocket, "N@", "h,g,f,e,d,c,b,a,Back"},
		{pocket, "N@z", "h,g,f,e,d,c,b,a,Back"},
		{pocket, "N@b", "N@b1,N@b2,N@b3+,N@b4,N@b5,N@b6,N@b7,N@b8,Back"},
		{checked, "", "Drop ♘,♔ a1"},
		{checked, "N@", "N@b1,N@c1,Back"},
	} {
		var labels []string
		for _, row := range pickerOf(t, c.p, 0).At(c.step).Rows {
			for _, b := range row.Buttons {
				labels = append(labels, b.Label)
			}
		}
		if !slices.Equal(labels, strings.Split(c.want, ",")) {
			t.Errorf("%s at %q: got %q, want %s", c.p.FEN(), c.step, labels, c.want)
		}
	}
}
