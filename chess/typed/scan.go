package typed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pawnpost/chess"
)

// draft is an intent being read, with the text that is still to come.
type draft struct {
	intent
	rest     string
	byLetter bool // the moving piece was named by its initial
	capital  bool // the piece just read was a capital initial
}

// step returns every way to read one part of a move, and none if it is not there.
type step func(draft) []draft

// sequence reads each step in turn.
func sequence(steps ...step) step {
	return func(d draft) []draft {
		drafts := steps[0](d)
		for _, s := range steps[1:] {
			var next []draft
			for _, d := range drafts {
				next = join(next, s(d))
			}
			drafts = next
		}
		return drafts
	}
}

// either reads every one of the steps that fits.
func either(steps ...step) step {
	return func(d draft) (drafts []draft) {
		for _, s := range steps {
			drafts = join(drafts, s(d))
		}
		return drafts
	}
}

// join is append, but spares the copy in the usual case of one reading.
func join(drafts, more []draft) []draft {
	if len(drafts) == 0 {
		return more
	}
	return append(drafts, more...)
}

// optional reads the steps in turn, or nothing.
func optional(steps ...step) step {
	all := sequence(steps...)
	return func(d draft) []draft { return append(all(d), d) }
}

// note records something about the draft and reads nothing.
func note(change func(*draft)) step {
	return func(d draft) []draft {
		changed := []draft{d}
		change(&changed[0])
		return changed
	}
}

// only drops the drafts for which the condition fails.
func only(condition func(draft) bool) step {
	return func(d draft) []draft {
		if !condition(d) {
			return nil
		}
		return []draft{d}
	}
}

// onlyIn keeps a spelling to one variant.
func onlyIn(v chess.Variant) step { return note(func(d *draft) { d.variant = v }) }

// word reads any of the words, in any case.
func word(words ...string) step {
	return func(d draft) (drafts []draft) {
		for _, w := range words {
			if next, _, ok := d.take(w); ok {
				drafts = append(drafts, next)
			}
		}
		return drafts
	}
}

// take reads a word in any case, and reports whether it began with a capital.
func (d draft) take(w string) (next draft, capital, ok bool) {
	rest := strings.TrimPrefix(d.rest, " ")
	if len(rest) < len(w) || !strings.EqualFold(rest[:len(w)], w) {
		return d, false, false
	}
	first, _ := utf8.DecodeRuneInString(rest)
	d.rest = rest[len(w):]
	return d, unicode.IsUpper(first), true
}

// piece reads any of the names and hands it to record.
func piece(names []pieceName, record func(*draft, pieceName)) step {
	return func(d draft) (drafts []draft) {
		for _, name := range names {
			if next, capital, ok := d.take(name.text); ok {
				next.recased = next.recased || name.letter && !capital
				next.capital = name.letter && capital
				record(&next, name)
				drafts = append(drafts, next)
			}
		}
		return drafts
	}
}

// end picks the origin or the target of a draft.
type end func(*draft) *chess.Bitboard

func origin(d *draft) *chess.Bitboard { return &d.from }
func target(d *draft) *chess.Bitboard { return &d.to }

func narrowed(d draft, of end, to chess.Bitboard) []draft {
	drafts := []draft{d}
	*of(&drafts[0]) &= to
	return drafts
}

// file reads a file's letter and narrows one end of the move to it.
func file(of end) step {
	return func(d draft) []draft {
		rest := strings.TrimPrefix(d.rest, " ")
		typed, size := utf8.DecodeRuneInString(rest)
		letter := unicode.ToLower(typed)
		if letter == 'с' { // Cyrillic
			letter = 'c'
		}
		if letter < 'a' || letter > 'h' {
			return nil
		}
		d.rest, d.recased = rest[size:], d.recased || unicode.IsUpper(typed)
		return narrowed(d, of, chess.File(letter-'a').Bitboard())
	}
}

// rank reads a rank's digit and narrows one end of the move to it.
func rank(of end) step {
	return func(d draft) []draft {
		rest, spaced := strings.CutPrefix(d.rest, " ")
		// A word needs a gap before it, or "done" would be d1.
		if spaced || strings.HasPrefix(rest, "-") {
			if digits, ok := rankInWords(strings.TrimPrefix(rest, "-")); ok {
				rest, spaced, d.tone = digits, true, max(d.tone, wordy)
			}
		}
		if rest == "" || rest[0] < '1' || rest[0] > '8' {
			return nil
		}
		if spaced && (d.role == chess.NoRole || d.byLetter) {
			d.doubt() // "a 4" and "be 5" are as likely chat
		}
		d.rest = rest[1:]
		return narrowed(d, of, chess.Rank(rest[0]-'1').Bitboard())
	}
}

// rankInWords turns a leading "three" into "3".
func rankInWords(text string) (digits string, ok bool) {
	for i, number := range [...]string{"one", "two", "three", "four", "five", "six", "seven", "eight"} {
		if len(text) >= len(number) && strings.EqualFold(text[:len(number)], number) {
			return chess.Rank(i).String() + text[len(number):], true
		}
	}
	return text, false
}

func square(of end) step { return sequence(file(of), rank(of)) }

func (d *draft) spellOut() { d.tone = max(d.tone, wordy) }

func (d *draft) doubt() { d.tone = max(d.tone, doubtful) }
