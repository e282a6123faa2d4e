package opening

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"pawnpost/chess"
)

// maxQueryWords is more than any name has.
const maxQueryWords = 24

// Search returns the openings that have a word for each word of a text, or a word that begins so, with the
// likeliest first. An empty text gives them all. Case, accents, punctuation and British spelling
// make no difference, and an ECO code counts as a word.
func Search(text string) []Opening {
	var found []Opening
	for _, m := range matches(text) {
		found = append(found, m.Opening)
	}
	return found
}

// Named returns the likeliest opening that has all the words of a text, such as "najdorf", and
// the shortest line that has its name. The words are compared as by [Search], but must be whole.
func Named(text string) (Opening, chess.Line, bool) {
	found := matches(text)
	if len(found) == 0 || found[0].fit == begun || !slices.ContainsFunc(wordsOf(text), isTelling) {
		return Opening{}, chess.Line{}, false
	}
	line, err := replay(found[0].moves)
	return found[0].Opening, line, err == nil
}

// name is the first entry of the book that has some name.
type name struct {
	entry
	words []string
	// branches counts the entries whose names go on from it, which tells how well known it is.
	branches int
}

var names = sync.OnceValue(func() (all []name) {
	branches, listed := map[string]int{}, map[string]bool{}
	for _, e := range book() {
		for i, r := range e.Name + "," {
			if r == ':' || r == ',' {
				branches[e.Name[:i]]++
			}
		}
	}
	for _, e := range book() {
		if !listed[e.Name] {
			listed[e.Name], all = true, append(all, name{e, wordsOf(e.Name), branches[e.Name]})
		}
	}
	slices.SortStableFunc(all, func(a, b name) int { return cmp.Compare(b.branches, a.branches) })
	return all
})

// fit says how well a name fits a text. Less is better.
type fit uint8

const (
	verbatim fit = iota
	same
	// sameButKind lacks only words such as "Defense".
	sameButKind
	contained
	begun
	unfit
)

type match struct {
	*name
	fit fit
}

func matches(text string) (found []match) {
	asked, all := unaliased(wordsOf(text)), names()
	if len(asked) > maxQueryWords {
		return nil
	}
	for i := range all {
		if all[i].Name == text {
			found = append(found, match{&all[i], verbatim})
		} else if fit := all[i].fits(asked); fit != unfit {
			found = append(found, match{&all[i], fit})
		}
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(a.fit, b.fit) })
	return found
}

func (n *name) fits(asked []string) fit {
	if slices.Equal(asked, n.words) {
		return same
	}
	worst := sameButKind
	for _, word := range asked {
		switch {
		case slices.Contains(n.words, word), strings.EqualFold(word, n.ECO):
		case word == "the", word == "opening", word == "variation":
			// People add these to any name.
		case slices.ContainsFunc(n.words, func(own string) bool { return strings.HasPrefix(own, word) }):
			worst = begun
		default:
			return unfit
		}
	}
	if slices.ContainsFunc(n.words, func(own string) bool { return isTelling(own) && !slices.Contains(asked, own) }) {
		return max(worst, contained)
	}
	return worst
}

// aliases are what players call some openings that the book calls otherwise.
var aliases = map[string]string{
	"spanish": "ruy lopez", "petroff": "russian game", "petrov": "russian game", "scandi": "scandinavian",
	"qgd": "queen gambit declined", "qga": "queen gambit accepted", "kid": "king indian defense", "kia": "king indian attack",
}

// unaliased replaces an alias that a name begins with, and the word such as "defense" after it.
func unaliased(words []string) []string {
	first := slices.IndexFunc(words, isTelling)
	if first < 0 || aliases[words[first]] == "" {
		return words
	}
	rest := words[first+1:]
	if len(rest) > 0 && !isTelling(rest[0]) {
		rest = rest[1:]
	}
	return append(wordsOf(aliases[words[first]]), rest...)
}

func isTelling(word string) bool {
	return !slices.Contains([]string{"the", "defense", "opening", "game", "variation", "system"}, word)
}

var respelled = strings.NewReplacer("defenc", "defens", "centre", "center", "ue", "u", "oe", "o", "ae", "a", "ø", "o", "ł", "l", "ß", "ss")

// wordsOf spells the words of a name in one way, so that "Grünfeld", "Gruenfeld" and "grunfeld" are the
// same, and so are "King's", "kings" and "king".
func wordsOf(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || strings.ContainsRune("'’‘`´", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	words := strings.FieldsFunc(respelled.Replace(plain), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if len(word) > len("its") {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}
