package puzzlefile

import (
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/puzzle"
)

// epd is a file with a position and its operations on each line.
type epd struct {
	lines *lines
	notes bool
}

var (
	epdPosition = regexp.MustCompile(`^\s*((?:\S+\s+){3}[\w-]+(?:\s+\d+\s+\d+)?)(.*)$`)
	// asTyped undoes what word processors and web pages do to text.
	asTyped = strings.NewReplacer("\u00a0", " ", "–", "-", "—", "-", "“", `"`, "”", `"`)
	// checkCount follows a position of Three-check.
	checkCount   = regexp.MustCompile(`^\s*\+?\d\+\d`)
	epdOperation = regexp.MustCompile(`(\w+)\s+((?:"[^"]*"|[^;])*)`)
)

const epdFields = `^\s*(\w+/){7}\w+\s+[wb]\s+[\w-]+\s+[\w-]+`

var (
	withBestMove = regexp.MustCompile(`(?m)` + epdFields + `\s([^\n]*[\s;])?bm\s`)
	// withoutCells is a position followed by an operation or by nothing, and so no row of a table.
	withoutCells  = regexp.MustCompile(epdFields + `( +\d+ +\d+)?( *;? *$| +([A-Za-z]{2,}|[cv]\d)[ ;]| +;?D1 | *; *(am|dm|id|pv|c\d) )`)
	firstPosition = regexp.MustCompile(`(?m)^.*(\w+/){7}\w+\s+[wb]\s.*$`)
)

// isEPD judges a file by its beginning.
func isEPD(head []byte) bool {
	text := strings.ReplaceAll(asTyped.Replace(string(head)), "\r", "\n")
	return withBestMove.MatchString(text) || withoutCells.MatchString(firstPosition.FindString(text))
}

func (f epd) next() (Entry, error) {
	for {
		line, err := f.lines.take()
		if err != nil {
			return Entry{}, err
		}
		if line = strings.TrimSpace(line); line == "" || strings.ContainsAny(line[:1], "#;%") {
			continue
		}
		e, err := readEPD(line, f.notes)
		if err != nil {
			return Entry{}, &Error{Line: f.lines.taken, Err: err}
		}
		return e, nil
	}
}

// readEPD accepts each of several best moves. A pv that begins with one is the solution,
// and so is that of a direct mate (dm) without best moves.
func readEPD(line string, notes bool) (e Entry, err error) {
	parts := epdPosition.FindStringSubmatch(asTyped.Replace(line))
	if parts == nil {
		return e, cause.New("file.no-position", "it does not begin with a position")
	}
	if checkCount.MatchString(parts[2]) {
		return e, puzzle.ErrVariant
	}
	if e.Before, err = readPosition(parts[1]); err != nil {
		return e, err
	}
	operands := map[string]string{}
	for _, operation := range epdOperation.FindAllStringSubmatch(parts[2], -1) {
		operands[operation[1]] = strings.Trim(operation[2], "\"“” \t")
	}
	named := words(operands["bm"])
	if line := words(operands["pv"]); len(named) == 0 && len(line) > 0 && operands["dm"] != "" {
		named = line[:1]
	}
	var best []chess.Move
	for _, text := range named {
		m, err := readMove(e.Before, text)
		if err != nil {
			return e, err
		}
		best = append(best, m)
	}
	if len(best) == 0 {
		return e, cause.New("file.no-best-move", "it has no best move (bm)")
	}
	e.Solution = best[:1]
	if line, err := readMoves(e.Before, words(operands["pv"])); err == nil && len(line) > 0 && slices.Contains(best, line[0]) {
		e.Solution = line[:len(line)-(len(line)+1)%2]
	}
	for _, m := range best {
		if m != e.Solution[0] {
			e.Alternatives = append(e.Alternatives, m)
		}
	}
	if notes {
		addEPDWords(&e.Puzzle, operands)
	}
	e.ID, e.Popularity = puzzle.ID(strings.ReplaceAll(operands["id"], ".", "-")), fullPopularity
	return finish(e)
}
