package typed

import (
	"slices"
	"strings"

	"pawnpost/chess"
)

// Complete returns the legal moves that fit what has been typed so far, best
// first: those the text already names, those whose SAN it begins, those it begins
// in another spelling, and those that land on the square it names. Within each
// group, and for empty text, moves are ordered by piece and square, so the order
// gives no hint of which is good.
func Complete(p chess.Position, partial string, o Options) []chess.Move {
	legal := p.LegalMoves()
	sortMoves(p, legal)
	if strings.TrimSpace(partial) == "" {
		return legal
	}
	if begun, starred := strings.CutSuffix(partial, "*"); starred && !strings.Contains(begun, "*") && p.Variant() == chess.Crazyhouse {
		partial = begun + "@"
	}
	body := peel(partial).body
	begun := squeeze(body)
	if begun == "" {
		return nil
	}
	o.Explicit = true
	reading, names := Read(p, partial, o), offeredNames(o.Notation, begun)
	begins := func(spelling string) bool { return strings.HasPrefix(squeeze(spelling), begun) }

	var moves []chess.Move
	for _, fits := range []func(chess.Move) bool{
		func(m chess.Move) bool { return m == reading.Move || slices.Contains(reading.Choices, m) },
		func(m chess.Move) bool { return strings.HasPrefix(o.Notation.SAN(p, m), body) },
		func(m chess.Move) bool { return slices.ContainsFunc(spellings(p, m, o.Notation, names), begins) },
		func(m chess.Move) bool { return m.To().String() == begun },
	} {
		moves = append(moves, filter(legal, func(m chess.Move) bool { return !slices.Contains(moves, m) && fits(m) })...)
	}
	return moves
}

// offeredNames leaves out the words that would crowd the list: "e" begins a
// pawn's move, not "elephant", and "castle" begins castling, not a rook's move.
func offeredNames(n Notation, begun string) []pieceName {
	return filter(n.names(), func(name pieceName) bool {
		return name.letter || len(begun) > 1 && !strings.HasPrefix("castle", begun)
	})
}

// spellings returns the common ways to write a move.
func spellings(p chess.Position, m chess.Move, n Notation, names []pieceName) []string {
	san := n.SAN(p, m)
	all := []string{san, strings.ReplaceAll(san, "x", ""), p.UCI(m), Describe(p, m)}
	if m.IsCastling() {
		wing := wingOf(m)
		length := [...]string{chess.Kingside: "short", chess.Queenside: "long"}[wing]
		for _, side := range []string{wing.String(), length} {
			all = append(all, "castle"+side, "castles"+side, "castling"+side, side+"castle")
		}
		return all
	}
	if role := m.Drop(); role != chess.NoRole {
		return append([]string{san, Describe(p, m)}, dropSpellings(role, m.To().String(), names)...)
	}
	links := []string{"", "to"}
	if victim := p.Captured(m); victim != chess.NoRole {
		links = append(links, "x", "takes", "takes"+victim.String()+"on")
	}
	from, to := m.From().String(), m.To().String()
	subjects := []string{from}
	for _, name := range names {
		if name.role != p.Board().At(m.From()).Role {
			continue
		}
		subjects = append(subjects, name.text, name.text+from)
		if !name.letter {
			subjects = append(subjects, name.text+"from"+from, name.text+"on"+from)
		}
	}
	for _, subject := range subjects {
		for _, link := range links {
			all = append(all, subject+link+to)
		}
	}
	return all
}

func dropSpellings(role chess.Role, to string, names []pieceName) (all []string) {
	for _, name := range names {
		if name.role == role {
			all = append(all, name.text+"@"+to, name.text+to, name.text+"drop"+to, "drop"+name.text+to, "dropa"+name.text+"on"+to)
		}
	}
	return append(all, "@"+to)
}

// squeeze drops the differences between spellings that do not matter to a prefix.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '-', '=', ',':
			return -1
		case '0':
			return 'o'
		case ':':
			return 'x'
		default:
			return r
		}
	}, strings.ToLower(text))
}
