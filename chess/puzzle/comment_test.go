package puzzle_test

import (
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
)

func TestCommentsComeWhenReached(t *testing.T) {
	p := compose(t, battery, "Qe8+ Rxe8 Rxe8+ Rxe8 Rxe8#")
	for i, text := range []string{"1", "2", "3", "4", "5"} {
		p.Comments = append(p.Comments, puzzle.Comment{After: p.Solution[:i+1], Text: text})
	}
	for line, text := range map[string]string{"Qe7": "try", "Qe7 h6": "later", "h3 h6": "refuted", "Qe8+ Rxe8 h3": "second try"} {
		moves, _ := puzzle.ReadLine(p.Before, line, typed.English)
		p.Comments = append(p.Comments, puzzle.Comment{After: moves, Text: text})
	}
	for _, test := range []struct{ before, answer, want string }{
		{"", "", ""},
		{"", "Qe9", ""},
		{"", "g3", ""},
		{"", "Qe7", "try"},
		{"", "h3", "refuted"},
		{"", "Qe8", "1,2"},
		{"", "Qe8 Rxe8 Rxe8", "1,2,3,4"},
		{"", "Qe8 Rxe8 Rxe8 Rxe8 Rxe8#", "1,2,3,4,5"},
		{"Qe8", "", "1,2"},
		{"Qe8", "h3", "second try"},
		{"Qe8", "g3", ""},
		{"Qe8", "give up", "3,4,5"},
		{"Qe8 Rxe8 Rxe8", "Rxe8#", "5"},
		{"Qe8 Rxe8 Rxe8 Rxe8 Rxe8#", "", "5"},
	} {
		a := p.Answer(puzzle.Attempt{}, test.before, typed.English).Attempt
		step := p.Answer(a, test.answer, typed.English)
		if test.answer == "give up" {
			step = puzzle.Step{Attempt: a.GivenUp()}
		}
		var got []string
		for _, c := range p.Reached(step.Attempt, step) {
			got = append(got, c.Text)
		}
		if strings.Join(got, ",") != test.want {
			t.Errorf("%q after %q reached %q, want %q", test.answer, test.before, got, test.want)
		}
	}
}

func TestWordsAreBounded(t *testing.T) {
	valid := compose(t, battery, "Qe8+ Rxe8 Rxe8+ Rxe8 Rxe8#")
	most := strings.Repeat("é", puzzle.MaxTextLength)
	said := puzzle.Comment{After: valid.Solution, Text: most}
	valid.Title, valid.Prompt, valid.Comments = most[:2*puzzle.MaxTitleLength], most, slices.Repeat([]puzzle.Comment{said}, puzzle.MaxComments)
	if err := valid.Validate(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*puzzle.Puzzle){
		"title is longer":   func(p *puzzle.Puzzle) { p.Title += "!" },
		"prompt is longer":  func(p *puzzle.Puzzle) { p.Prompt += "!" },
		"64 comments":       func(p *puzzle.Puzzle) { p.Comments = append(p.Comments, said) },
		"comment is longer": func(p *puzzle.Puzzle) { p.Comments = []puzzle.Comment{{After: said.After, Text: most + "!"}} },
		"must follow":       func(p *puzzle.Puzzle) { p.Comments = []puzzle.Comment{{Text: "Nowhere"}} },
		"legal half-moves":  func(p *puzzle.Puzzle) { p.Comments = []puzzle.Comment{{After: []chess.Move{p.Solution[1]}}} },
	} {
		p := valid
		spoil(&p)
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
