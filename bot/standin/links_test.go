package standin

import (
	"fmt"
	"testing"
)

func TestMaskedLinksThatShowWrongly(t *testing.T) {
	r := newRig(t, Options{})
	for text, faults := range map[string]struct{ inContent, inEmbed int }{
		`⚪ a\_b ([open](<https://a.example>))`:               {0, 0},
		`[Zoë · 王 ♘](https://a.example)`:                     {0, 0},
		`\[a\_b ⚪\](https://a.example)`:                      {0, 0},
		"`[⚪](https://a.example)`":                           {0, 0},
		`[⚪ Ann](<https://a.example>)`:                       {1, 0},
		`[1️⃣](https://a.example)`:                           {1, 0},
		`[<:rook:1>](https://a.example)`:                     {1, 0},
		`[vs a\_b](<https://a.example>)`:                     {1, 1},
		`[a\]](https://a.example) or [🐴](https://a.example)`: {2, 1},
	} {
		r.do(create(r.lobby), fmt.Sprintf(`{"content":%s}`, encode(text))).ok()
		r.wantViolations(faults.inContent)
		r.do(create(r.lobby), fmt.Sprintf(`{"embeds":[{"description":%s,"fields":[{"name":"n","value":%[1]s}]}]}`, encode(text))).ok()
		r.wantViolations(2 * faults.inEmbed)
	}
}
