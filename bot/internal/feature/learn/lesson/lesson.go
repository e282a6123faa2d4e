// Package lesson holds the pages that teach the rules, with their diagrams and
// exercises, and the knight's tour. It is data and pure functions: its tests hold
// every diagram and solution against package chess.
package lesson

import (
	"slices"
	"strings"
	"unicode"
)

// Topic names a page. Buttons carry it for ever, so it never changes.
type Topic string

// The topics.
const (
	Board         Topic = "board"
	Centre        Topic = "centre"
	Setup         Topic = "setup"
	Rook          Topic = "rook"
	Bishop        Topic = "bishop"
	Queen         Topic = "queen"
	King          Topic = "king"
	Knight        Topic = "knight"
	Pawn          Topic = "pawn"
	Capturing     Topic = "capturing"
	Check         Topic = "check"
	Pins          Topic = "pins"
	Checkmate     Topic = "checkmate"
	Castling      Topic = "castling"
	CastlingRules Topic = "castling-rules"
	EnPassant     Topic = "en-passant"
	Promotion     Topic = "promotion"
	Stalemate     Topic = "stalemate"
	Draws         Topic = "draws"
	Values        Topic = "values"
	PawnNames     Topic = "pawn-names"
	Notation      Topic = "notation"
	Clocks        Topic = "clocks"
	Manners       Topic = "manners"
)

// Page is one short lesson. In all its texts, and its exercise's, whatever stands in
// backticks is algebraic notation with English letters, to be shown in the reader's.
type Page struct {
	Topic Topic
	Title string
	// Aliases are other words for what it teaches, with commas between them.
	Aliases string
	Text    string
	Figure  Figure
	// Caption says what the figure shows.
	Caption string
	// Exercise is nil on a page that teaches no move.
	Exercise *Exercise
}

// Pages returns every page, in the order for a first reading.
func Pages() []Page {
	return slices.Concat(boardPages(), piecePages(), kingSafetyPages(), specialMovePages(), drawPages(), lorePages())
}

// Index returns a topic's place in Pages.
func Index(t Topic) (index int, known bool) {
	index = slices.IndexFunc(Pages(), func(p Page) bool { return p.Topic == t })
	return index, index >= 0
}

// Find returns the page of a topic.
func Find(t Topic) (Page, bool) {
	if index, known := Index(t); known {
		return Pages()[index], true
	}
	return Page{}, false
}

// Search returns the pages that fit a word or a question, best first: those that it
// names, those whose name it begins, the one that answers it, and those whose name it
// contains, the longest name first. Empty text fits all.
func Search(text string) []Page {
	const names, begins, answers = 3000, 2000, 1000
	query := folded(text)
	fit := func(p Page) (best int) {
		for _, name := range append(strings.Split(p.Aliases, ","), string(p.Topic), p.Title) {
			switch name = folded(name); {
			case name == query:
				return names
			case strings.HasPrefix(name, query):
				best = begins
			case strings.Contains(" "+query+" ", " "+name+" "), strings.Contains(" "+query+" ", " "+name+"s "):
				best = max(best, len(name))
			}
		}
		return best
	}
	pages, fits := Pages(), map[Topic]int{}
	for _, p := range pages {
		fits[p.Topic] = fit(p)
	}
	if topic, found := asked(query); found {
		fits[topic] = max(fits[topic], answers)
	}
	pages = slices.DeleteFunc(pages, func(p Page) bool { return fits[p.Topic] == 0 })
	slices.SortStableFunc(pages, func(a, b Page) int { return fits[b.Topic] - fits[a.Topic] })
	return pages
}

// folded keeps the words of a text, in lower case and without "the".
func folded(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "the" }), " ")
}

func paragraphs(lines ...string) string { return strings.Join(lines, "\n") }
