package typed

import (
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
)

const (
	maxLineBytes = 4000
	maxLineWords = 400
	maxMoveWords = 12
)

var (
	lineAsides  = regexp.MustCompile(`\{[^}]*\}|\$\d+|\n|;`)
	lineNumbers = regexp.MustCompile(`(^|\s)([1-9]\d*\s?\.+|[1-9]\d*\)|\.{2,})`)
	separator   = regexp.MustCompile(`(?i)^([,;/]|\.+|if|then|and|[1-9]\d{0,2}|1-0|0-1|1[/⁄]2-1[/⁄]2|-+|[-=]?>)$`)
	captureWord = regexp.MustCompile(`(?i)^(x|takes?|captures?)$`)
)

// Split cuts a typed line such as "1. e4 e5 2. Nf3" or "knight to f3 then e5" into
// the texts of its moves, each to be given to [Read] in turn. It drops move
// numbers, comments in braces and a result. Words that are no move stay, as a text
// that Read refuses; so does a whole line of more than 4000 bytes or 400 words.
//
// With no position to go by, "e4 e5" is two moves. Two squares are one move if a
// piece could go between them and the first is on rank 1, 2, 7 or 8, as in "e2 e4";
// or if the line is all such pairs and one of them starts there.
func Split(text string) []string { return textsOf(pairSquares(partsOf(text))) }

// SplitFrom is [Split] for a line that starts in a position. That decides whether "e7 f6" is
// one move or two, for as long as the line's moves are legal and beyond doubt.
func SplitFrom(p chess.Position, text string, n Notation) []string {
	o, parts := Options{Explicit: true, Notation: n}, partsOf(text)
	var texts []string
	for len(parts) > 0 {
		if parts[0].separates {
			parts = parts[1:]
			continue
		}
		move, used := textsOf(parts[:1])[0], 1
		reading := Read(p, move, o)
		if next := partner(parts, 0); reading.Verdict == Refuse && next < len(parts) && !parts[next].separates {
			move, used = move+" "+parts[next].text, next+1
			reading = Read(p, move, o)
		}
		if reading.Verdict == Refuse {
			break
		}
		texts, parts = append(texts, move), parts[used:]
		var err error
		if p, err = p.Play(reading.Move); err != nil {
			break
		}
	}
	return append(texts, textsOf(pairSquares(parts))...)
}

// partsOf cuts a line into parts, with every lone square on its own.
func partsOf(text string) []part {
	whole := []part{{text: text, unreadable: true}}
	if len(text) > maxLineBytes {
		return whole
	}
	text = dropEmphasis(codeFence.ReplaceAllString(fold(text), ""))
	text = strings.ReplaceAll(lineAsides.ReplaceAllString(text, " ; "), ",", " , ")
	words := strings.Fields(lineNumbers.ReplaceAllString(text, " ; "))
	if len(words) > maxLineWords {
		return whole
	}
	return partition(words)
}

func textsOf(parts []part) (texts []string) {
	for _, part := range parts {
		if !part.separates {
			texts = append(texts, strings.ReplaceAll(part.text, " ,", ","))
		}
	}
	return texts
}

// part is a run of words: a move, a separator, or something unreadable.
type part struct {
	text                  string
	words                 int
	separates, unreadable bool
}

// partition groups words into as many sure moves as it can, and where that leaves
// a choice, gives a word to the earlier move.
func partition(words []string) []part {
	const sureMove, strayWord = 2, -3
	moves := either(grammar(everyName), otherScripts)
	first, score := make([]part, len(words)), make([]int, len(words)+1)
	for i := len(words) - 1; i >= 0; i-- {
		if separator.MatchString(words[i]) {
			first[i], score[i] = part{text: words[i], words: 1, separates: true}, score[i+1]
			continue
		}
		first[i], score[i] = part{text: words[i], words: 1, unreadable: true}, score[i+1]+strayWord
		for end := i + 1; end <= min(i+maxMoveWords, len(words)) && words[end-1] != ";"; end++ {
			if end > i+1 && words[end-1] == "," || strings.Trim(words[end-1], ".") == "" {
				continue
			}
			text := strings.Join(words[i:end], " ")
			intents := peel(text).intents(moves, false)
			total := score[end] + sureMove*count(slices.ContainsFunc(intents, isSure) && !captureWord.MatchString(words[i]))
			if len(intents) > 0 && total >= score[i] {
				first[i], score[i] = part{text: text, words: end - i}, total
			}
		}
	}
	var parts []part
	for i := 0; i < len(words); i += first[i].words {
		if last := len(parts) - 1; last >= 0 && parts[last].unreadable && first[i].unreadable {
			parts[last].text += " " + first[i].text
		} else {
			parts = append(parts, first[i])
		}
	}
	return parts
}

// pairSquares joins the lone squares that are the two ends of one move.
func pairSquares(parts []part) []part {
	all, allPaired, anyFromHome := joinPairs(parts, false)
	if allPaired && anyFromHome {
		return all
	}
	some, _, _ := joinPairs(parts, true)
	return some
}

// joinPairs joins squares a move apart, even across a dash or an arrow.
func joinPairs(parts []part, onlyFromHome bool) (joined []part, allPaired, anyFromHome bool) {
	allPaired = true
	for i := 0; i < len(parts); i++ {
		if next := partner(parts, i); next < len(parts) {
			pair, fromHome := isPair(parts[i].text, parts[next].text)
			if pair && (fromHome || !onlyFromHome) {
				joined = append(joined, part{text: parts[i].text + " " + parts[next].text})
				anyFromHome = anyFromHome || fromHome
				i = next
				continue
			}
		}
		joined = append(joined, parts[i])
		allPaired = allPaired && parts[i].separates
	}
	return joined, allPaired, anyFromHome
}

// partner returns the place of the part after parts[i], past any dash or arrow.
func partner(parts []part, i int) int {
	if next := i + 1; next < len(parts) && parts[next].separates && strings.ContainsAny(parts[next].text[:1], "-=>") {
		return next + 1
	}
	return i + 1
}

// isPair reports whether two texts are squares a move apart, and whether the first
// lies where pieces start.
func isPair(first, second string) (pair, fromHome bool) {
	from, errFrom := chess.ParseSquare(strings.ToLower(first))
	to, errTo := chess.ParseSquare(strings.ToLower(second[:min(2, len(second))]))
	if errFrom != nil || errTo != nil || strings.ContainsAny(second[2:], "12345678") {
		return false, false
	}
	reach := chess.Piece{Role: chess.Queen}.Attacks(from, 0) | chess.Piece{Role: chess.Knight}.Attacks(from, 0)
	return reach.Has(to), from.Rank() < 2 || from.Rank() > 5
}
