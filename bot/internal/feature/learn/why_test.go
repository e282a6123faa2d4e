package learn

import (
	"slices"
	"testing"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

func TestArrowsStartAtTheCulprit(t *testing.T) {
	bundle, err := i18n.Load(catalogue)
	if err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct{ fen, text, want string }{
		{"4k3/8/8/b7/8/2N5/8/4K3 w - -", "Nd5", "Warning arrows: a5 to e1."},
		{"4r1k1/8/8/8/8/8/P7/4K3 w - -", "a3", "Warning arrows: e8 to e1."},
		{"4r1k1/8/8/8/8/5n2/P7/4K3 w - -", "a3", "Warning arrows: f3 to e1, e8 to e1."},
		{"3r2k1/8/8/8/8/8/8/4K3 w - -", "Kd2", "Warning arrows: d8 to d2."},
		{"6k1/8/8/8/n7/8/8/R3K3 w - -", "Ra8", "Warning arrows: a4 to a1."},
		{"6k1/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O", "Warning arrows: b1 to e1."},
	} {
		p, err := chess.ParseFEN(tc.fen, chess.Standard)
		if err != nil {
			t.Fatal(err)
		}
		if d, _ := illustrate(chat.Voice{Printer: bundle.Printer(language.English)}, p, typed.Read(p, tc.text, typed.Options{}).Reason); !slices.Contains(d.Sentences(), tc.want) {
			t.Errorf("%s in %s: %q", tc.text, tc.fen, d.Sentences())
		}
	}
}

func TestARefusedDropBlamesNoInnocentSquare(t *testing.T) {
	p := chess.Crazyhouse.Start()
	if d, legend := illustrate(chat.Voice{}, p, typed.Read(p, "Q@e4", typed.Options{}).Reason); d.Crosses != 0 || legend != "" {
		t.Errorf("crosses %v, legend %q", d.Crosses, legend)
	}
}
