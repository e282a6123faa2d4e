package puzzlefile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
)

// commands are such as [%csl Gd4], which programs leave in comments.
var commands = regexp.MustCompile(`\[%[^\]]*\]`)

// prose joins texts on one line, without commands.
func prose(texts ...string) string {
	return strings.Join(strings.Fields(commands.ReplaceAllString(strings.Join(texts, " "), " ")), " ")
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// fitWords cuts an author's words down to what a puzzle may have.
func fitWords(p *puzzle.Puzzle) {
	p.Title, p.Prompt = clip(p.Title, puzzle.MaxTitleLength), clip(p.Prompt, puzzle.MaxTextLength)
	p.Comments = p.Comments[:min(len(p.Comments), puzzle.MaxComments)]
	for i, c := range p.Comments {
		p.Comments[i].Text = clip(c.Text, puzzle.MaxTextLength)
	}
}

func titleOf(g pgn.Game) string {
	if title := prose(cmp.Or(g.Tag("ChapterName"), g.Tag("Event"))); strings.Trim(title, "?-") != "" {
		return title
	}
	return ""
}

// addGameWords gives a puzzle what its game says. The solver's first move comes after so many plies of that.
func addGameWords(p *puzzle.Puzzle, g pgn.Game, setup int) {
	p.Title = titleOf(g)
	if p.Prompt = prose(g.Notes.At(0).Comment); setup > 0 {
		p.Prompt = prose(p.Prompt, g.Notes.At(setup).Comment)
	}
	if main := pathOf(g.Line, g.Notes); len(main) > setup {
		main[0].preface = ""
		p.Comments = commentsOn(main[setup:], 0)
	}
	fitWords(p)
}

// commentsOn returns the comments of a line from a ply on, and then those of its variations.
func commentsOn(line path, from int) (found []puzzle.Comment) {
	end := min(len(line), puzzle.MaxPlies)
	if pass := slices.Index(line[:end].moves(), chess.NoMove); pass >= 0 {
		end = pass
	}
	for i := from; i < end; i++ {
		if text := prose(line[i].preface, line[i].Comment); text != "" {
			found = append(found, puzzle.Comment{After: line[:i+1].moves(), Text: text})
		}
	}
	for i := from; i < end; i++ {
		for _, v := range line[i].Variations {
			if len(found) <= puzzle.MaxComments {
				found = append(found, commentsOn(slices.Concat(line[:i], pathOf(v.Line, v.Notes)), i)...)
			}
		}
	}
	return found
}

// addEPDWords takes id for the title and c0 for the prompt. Test suites also list their answers in c0,
// so one that names where the first move goes is kept for the end, with the other comments.
func addEPDWords(p *puzzle.Puzzle, operands map[string]string) {
	var said []string
	for i := range 10 {
		said = append(said, operands["c"+strconv.Itoa(i)])
	}
	tells := func(m chess.Move) bool {
		return strings.Contains(said[0], m.To().String()) || strings.Contains(said[0], "O-O")
	}
	if p.Title = prose(operands["id"]); !tells(p.Solution[0]) && !slices.ContainsFunc(p.Alternatives, tells) {
		p.Prompt, said = prose(said[0]), said[1:]
	}
	if text := prose(said...); text != "" {
		p.Comments = []puzzle.Comment{{After: p.Solution, Text: text}}
	}
	fitWords(p)
}
