package puzzlefile

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pawnpost/chess/internal/cause"
	"pawnpost/chess/puzzle"
)

const (
	// maxPreamble is how many lines of titles may stand above a table.
	maxPreamble = 50
	// maxCellLines is how many lines a quoted cell may run over.
	maxCellLines = 10

	lichessIDLength = 5
)

// columns says where a table has each field, or -1.
type columns struct{ id, fen, moves, rating, popularity, themes, url int }

// table is a CSV file in the manner of the Lichess puzzle database.
type table struct {
	lines     *lines
	separator rune
	columns
}

var fenCell = regexp.MustCompile(`^(\w+/){7}\w+\s+[wb](\s+[\w-]+)*$`)

// newTable finds the header, or else the first row, and with it the separator.
func newTable(l *lines) (*table, error) {
	for skip := range maxPreamble {
		line, err := l.peek(skip)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, separator := range ",;\t|" {
			t := &table{lines: l, separator: separator}
			cells := t.split(line)
			if t.readHeader(cells) {
				for range skip + 1 {
					_, _ = l.take()
				}
				return t, nil
			}
			if fen := slices.IndexFunc(cells, fenCell.MatchString); fen >= 0 && fen+1 < len(cells) {
				t.columns = columns{id: fen - 1, fen: fen, moves: fen + 1, rating: fen + 2, popularity: fen + 4, themes: fen + 6, url: fen + 7}
				t.skipTitles(skip)
				return t, nil
			}
		}
	}
	return nil, ErrFormat
}

// skipTitles stops at a line that may be a damaged row, so that it gets reported.
func (t *table) skipTitles(count int) {
	for range count {
		if line, _ := t.lines.peek(0); strings.Count(line, "/") >= 7 {
			return
		}
		_, _ = t.lines.take()
	}
}

// readHeader takes the columns from a row that names them.
func (t *table) readHeader(cells []string) bool {
	headings := make([]string, len(cells))
	for i, cell := range cells {
		headings[i] = strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, cell)
	}
	find := func(names ...string) int {
		for _, name := range names {
			if i := slices.Index(headings, name); i >= 0 {
				return i
			}
		}
		return -1
	}
	found := columns{
		id: find("puzzleid", "id"), fen: find("fen"), moves: find("moves"), rating: find("rating"),
		popularity: find("popularity"), themes: find("themes"), url: find("gameurl"),
	}
	if found.fen < 0 || found.moves < 0 {
		return false
	}
	t.columns = found
	return true
}

func (t *table) split(line string) []string {
	cells := strings.Split(line, string(t.separator))
	if strings.Contains(line, `"`) {
		quoted := csv.NewReader(strings.NewReader(line))
		quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = t.separator, true, t.separator != '\t'
		cells, _ = quoted.Read()
		// A spreadsheet that expected another separator saves each row as one cell.
		if len(cells) == 1 && len(cells[0]) < len(line) {
			return t.split(cells[0])
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// row returns the next line, joined with those that its quoted cells run over. A
// quote that is never closed spoils its own line only.
func (t *table) row() (string, error) {
	line, err := t.lines.take()
	if strings.Count(line, `"`)%2 == 0 {
		return line, err
	}
	joined := line
	for skip := range maxCellLines {
		more, err := t.lines.peek(skip)
		if err != nil || slices.ContainsFunc(t.split(more), fenCell.MatchString) {
			break
		}
		if joined += " " + more; strings.Count(more, `"`)%2 == 1 {
			for range skip + 1 {
				_, _ = t.lines.take()
			}
			return joined, nil
		}
	}
	return line, nil
}

func (t *table) next() (Entry, error) {
	for {
		number := t.lines.taken + 1
		line, err := t.row()
		if err != nil {
			return Entry{}, err
		}
		cells := t.split(line)
		e, err := t.read(cells)
		switch {
		case err == nil:
			return e, nil
		case strings.Join(cells, "") == "", strings.HasPrefix(line, "#"), t.readHeader(cells):
		default:
			return Entry{}, &Error{Line: number, Err: err}
		}
	}
}

func (t *table) read(cells []string) (e Entry, err error) {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	if len(cells) <= max(t.fen, t.moves) {
		return e, cause.New("file.few-columns", "the row has too few columns")
	}
	if e.Before, err = readPosition(cell(t.fen)); err != nil {
		return e, err
	}
	moves, err := readMoves(e.Before, words(cell(t.moves)))
	if err != nil {
		return e, err
	}
	if len(moves) == 0 || len(moves)%2 == 1 {
		return e, cause.New("file.odd-moves Moves", "the moves must begin with the opponent's and end with the solver's, but there are %d", len(moves))
	}
	e.Setup, e.Solution, e.Themes, e.Popularity = moves[0], moves[1:], readThemes(cell(t.themes)), fullPopularity
	e.ID = readID(cell(t.id), cell(t.url))
	if text := cell(t.popularity); text != "" {
		if e.Popularity, err = readNumber("file.bad-popularity Text", "the popularity %s is not a number", text); err != nil {
			return e, err
		}
	}
	if err := e.rate(cell(t.rating)); err != nil {
		return e, err
	}
	return finish(e)
}

// readID undoes what a spreadsheet does to a Lichess ID that looks like a number.
func readID(text, url string) puzzle.ID {
	text = strings.Trim(text, `='"`)
	if text != "" && len(text) < lichessIDLength && strings.Trim(text, "0123456789") == "" && strings.Contains(url, "lichess.org") {
		text = strings.Repeat("0", lichessIDLength-len(text)) + text
	}
	return puzzle.ID(text)
}
