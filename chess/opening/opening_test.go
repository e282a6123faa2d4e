package opening

import (
	"maps"
	"strings"
	"testing"

	eco "github.com/corentings/chess/v2/opening"

	"pawnpost/chess"
)

func TestOf(t *testing.T) {
	usualInChess960, err := chess.StartChess960(518)
	if err != nil {
		t.Fatal(err)
	}
	afterE4, err := replay("e2e4")
	if err != nil {
		t.Fatal(err)
	}
	nimzo := Opening{"E20", "Nimzo-Indian Defense"}
	for _, c := range []struct {
		name  string
		start chess.Position
		moves string
		want  Opening
	}{
		{"the book's order", chess.Start(), "d4 Nf6 c4 e6 Nc3 Bb4", nimzo},
		{"a transposition", chess.Start(), "c4 e6 Nc3 Bb4 d4 Nf6", nimzo},
		{"out of book", chess.Start(), "d4 Nf6 c4 e6 Nc3 Bb4 h4 h5 Rh3", nimzo},
		{"no moves", chess.Start(), "", Opening{}},
		{"Chess960", usualInChess960, "e4 c5", Opening{}},
		{"a custom start", afterE4.Position(), "c5", Opening{}},
	} {
		line := chess.NewLine(c.start)
		for text := range strings.FieldsSeq(c.moves) {
			m, err := line.Position().ParseSAN(text)
			if err != nil {
				t.Fatal(err)
			}
			if line, err = line.Play(m); err != nil {
				t.Fatal(err)
			}
		}
		if got, ok := Of(line); got != c.want || ok != (c.want != Opening{}) {
			t.Errorf("%s: %v, %t, want %v", c.name, got, ok, c.want)
		}
	}
}

func TestEveryBookLineIsNamed(t *testing.T) {
	entries := eco.NewBookECO().Possible(nil)
	if len(entries) < 3000 {
		t.Errorf("the book has only %d lines", len(entries))
	}
	for _, entry := range entries {
		p, err := replay(entry.PGN())
		if got, _ := At(p.Position()); err != nil || got != (Opening{entry.Code(), entry.Title()}) {
			t.Errorf("%s: %v, %v, want %s", entry.PGN(), got, err, entry.Title())
		}
	}
}

func TestIndexIsTheSameEachTime(t *testing.T) {
	if !maps.Equal(index(), indexOf(readBook())) {
		t.Error("two builds of the index differ")
	}
}

func TestVariantsHaveNoOpenings(t *testing.T) {
	for _, variant := range chess.Variants() {
		line := chess.NewLine(variant.Start())
		if e4, err := line.Position().ParseSAN("e4"); err == nil {
			line, _ = line.Play(e4)
		}
		if name, named := Of(line); named != (variant == chess.Standard) {
			t.Errorf("1. e4 in %v is called %q", variant, name.Name)
		}
	}
}
