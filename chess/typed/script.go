package typed

import (
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
)

// script is a way of writing moves. One that is not the member's own is only ever asked about.
type script uint8

const (
	ownScript         script = iota
	foreignScript            // another notation's piece letters: "Cf3"
	numericScript            // ICCF: "4244"
	descriptiveScript        // "P-Q4"
)

func isOwn(in intent) bool { return in.script == ownScript }

var (
	everyName    = allNames()
	otherScripts = either(descriptive(), numeric)
	grammars     = grammarsByNotation()
)

func grammarsByNotation() map[alphabet]step {
	all := map[alphabet]step{}
	for _, n := range Notations() {
		all[n.alphabet()] = grammar(n.names())
	}
	return all
}

// meanings returns everything that the message could mean in a variant, in any script.
func (m message) meanings(v chess.Variant, o Options) []intent {
	own := m.intents(grammars[o.Notation.alphabet()], o.Explicit)
	all := slices.Concat(own, m.foreignIntents(o, own), m.intents(otherScripts, o.Explicit))
	return slices.DeleteFunc(all, func(in intent) bool { return in.variant != chess.Standard && in.variant != v })
}

// foreignIntents reads the piece letters that the member's notation has no use for.
func (m message) foreignIntents(o Options, own []intent) (foreign []intent) {
	const longestMove = len("Krg1 x f3 = Kr")
	if len(m.body) > longestMove || slices.ContainsFunc(own, intent.isTwoSquares) || strings.EqualFold(m.body, "tf2") { // a video game
		return nil
	}
	mine := o.Notation.names()
	unused := filter(everyName, func(name pieceName) bool {
		return !slices.ContainsFunc(mine, func(used pieceName) bool { return used.text == name.text })
	})
	atEitherEnd := func(name pieceName) bool {
		body, letter := strings.ToLower(strings.TrimSuffix(m.body, ")")), strings.ToLower(name.text)
		return len(body) > len("e4") && (strings.HasPrefix(body, letter) || strings.HasSuffix(body, letter))
	}
	if unused = filter(unused, atEitherEnd); len(unused) == 0 {
		return nil
	}
	// A small letter is a file before it is a foreign piece: "cd4" is the pawn's capture.
	isPawnCapture := slices.ContainsFunc(own, func(in intent) bool {
		return in.role == chess.Pawn && filesApart(in.from.First(), in.to.First()) == 1
	})
	for _, in := range m.intents(grammar(append(mine, unused...)), o.Explicit) {
		if slices.Contains(own, in) || in.to.Count() != 1 || isPawnCapture && !in.named && in.promotion == chess.NoRole {
			continue
		}
		in.script, in.tone = foreignScript, max(in.tone, wordy)
		if !o.Explicit && (in.recased || strings.Contains(m.body, " ")) {
			in.tone = doubtful
		}
		foreign = append(foreign, in)
	}
	return foreign
}

var numericMove = regexp.MustCompile(`^(?:[1-9]\d{0,2}\. ?)?([1-8])([1-8])-?([1-8])([1-8])([1-4]?)$`)

// numeric reads ICCF notation: file and rank of both squares as digits, and a fifth for a promotion.
func numeric(d draft) []draft {
	digits := numericMove.FindStringSubmatch(d.rest)
	if digits == nil {
		return nil
	}
	at := func(file, rank string) chess.Bitboard {
		return chess.SquareAt(chess.File(file[0]-'1'), chess.Rank(rank[0]-'1')).Bitboard()
	}
	d.from, d.to, d.script, d.rest = at(digits[1], digits[2]), at(digits[3], digits[4]), numericScript, ""
	d.promotion = map[string]chess.Role{"1": chess.Queen, "2": chess.Rook, "3": chess.Bishop, "4": chess.Knight}[digits[5]]
	d.doubt() // ratings and years look the same
	return []draft{d}
}

// mayBeRating holds for the a- and b-files, since ratings and years begin with 1 or 2.
func mayBeRating(from chess.Square) bool { return from.File() < 2 }

// isNumericAttempt reports whether a number is a move that some piece could make, and unlike a rating or a score.
func (m message) isNumericAttempt(in intent) bool {
	from, to := in.from.First(), in.to.First()
	if in.script != numericScript || m.tone > wordy || mayBeRating(from) || strings.Contains(m.body, "-") {
		return false
	}
	files, ranks := filesApart(from, to), max(int(from.Rank())-int(to.Rank()), int(to.Rank())-int(from.Rank()))
	promotes := to.Rank() == chess.White.HomeRank() || to.Rank() == chess.Black.HomeRank()
	return from != to && (files == ranks || files*ranks == 0 || files*ranks == 2) && (in.promotion == chess.NoRole || promotes)
}

// numericSlip returns why a number is no legal move, if it is too near to one to be chance.
func numericSlip(p chess.Position, intents []intent) Reason {
	numbers := filter(intents, func(in intent) bool { return in.script == numericScript })
	if len(numbers) == 0 || p.Outcome().Ending == chess.VariantEnding {
		return Reason{}
	}
	r := explain(p, numbers)
	if progress := r.Kind.progress(); progress == unsafe || !mayBeRating(r.From) && (progress == obstructed || r.Kind == PawnTooFar || r.Kind == PawnDoubleStep) {
		return r
	}
	return Reason{}
}
