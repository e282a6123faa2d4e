package puzzlefile

import "testing"

func TestASemicolonAfterThePositionMakesNoTableOfAnEPD(t *testing.T) {
	const position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
	for rest, want := range map[string]bool{"; dm 1; pv Ra8#;": true, `;id "one";`: true, " 0 1 ; dm 1;": true, ";a1a8;1500": false, " 0 1;Ra8#;mate in one": false} {
		if got := isEPD([]byte(position + rest + "\n")); got != want {
			t.Errorf("with %q it is EPD: %v", rest, got)
		}
	}
}
