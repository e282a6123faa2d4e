package opening

import (
	"strings"
	"testing"
)

func TestNamed(t *testing.T) {
	for text, want := range map[string]string{
		"najdorf":                "Sicilian Defense: Najdorf Variation",
		"the Sicilian":           "Sicilian Defense",
		"SICILIAN DEFENCE":       "Sicilian Defense",
		"dragon":                 "Sicilian Defense: Dragon Variation",
		"gruenfeld":              "Grünfeld Defense",
		"grunfeld":               "Grünfeld Defense",
		"caro kann advance":      "Caro-Kann Defense: Advance Variation",
		"queen’s gambit":         "Queen's Gambit",
		"queens gambit declined": "Queen's Gambit Declined",
		"kings indian":           "King's Indian Defense",
		"english":                "English Opening",
		"italian opening":        "Italian Game",
		"berlin":                 "Ruy Lopez: Berlin Defense",
		"evans gambit":           "Italian Game: Evans Gambit",
		"petroff":                "Russian Game",
		"spanish":                "Ruy Lopez",
		"qgd":                    "Queen's Gambit Declined",
		"b90":                    "Sicilian Defense: Najdorf Variation",
		"najd":                   "",
		"defence":                "",
		"french najdorf":         "",
		"":                       "",
	} {
		if got, _, known := Named(text); got.Name != want || known != (want != "") {
			t.Errorf("%q gives %q, want %q", text, got.Name, want)
		}
	}
}

func TestEveryNameLeadsToItsPosition(t *testing.T) {
	for i, o := range Search("") {
		if testing.Short() && i%20 != 0 {
			continue
		}
		got, line, _ := Named(o.Name)
		if at, _ := At(line.Position()); got != o || at.Name != o.Name {
			t.Errorf("%q gives %q, which reaches %q", o.Name, got.Name, at.Name)
		}
	}
}

func TestSearchTakesWordsThatAreBegun(t *testing.T) {
	found := Search("sic najd")
	if len(found) < 10 || found[0].Name != "Sicilian Defense: Najdorf Variation" {
		t.Fatalf("got %v", found)
	}
	for _, o := range found {
		if !strings.Contains(o.Name, "Najdorf") {
			t.Errorf("got %q", o.Name)
		}
	}
}
