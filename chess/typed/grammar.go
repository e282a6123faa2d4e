package typed

import (
	"slices"
	"strings"

	"pawnpost/chess"
)

// grammar reads every spelling of a move with the given piece names.
func grammar(names []pieceName) step {
	words := slices.DeleteFunc(slices.Clone(names), func(n pieceName) bool { return n.letter })
	return either(
		castling(),
		sequence(mover(names, words), destination(names, words), promotion(names, words), optional(enPassant()), optional(capturer(words)), optional(explosion()), settle),
		dropping(names),
		promotionAlone(names),
		sequence(optional(word("take", "takes", "pawn takes")), enPassant(), note((*draft).doubt)),
	)
}

// intents returns everything that the whole message could mean.
func (m message) intents(moves step, explicit bool) []intent {
	var intents []intent
	for _, d := range moves(draft{intent: intent{from: anywhere, to: anywhere, tone: m.tone}, rest: m.body}) {
		if explicit {
			d.tone = sure
		}
		if d.rest == "" && d.tone != chatty && !slices.Contains(intents, d.intent) {
			intents = append(intents, d.intent)
		}
	}
	return intents
}

// mover reads who moves: "N", "Ng", "N1", "g1", "knight on g1", "e-pawn", or nothing.
func mover(names, words []pieceName) step {
	role := func(d *draft, name pieceName) { d.role, d.byLetter, d.named = name.role, name.letter, d.capital }
	place := sequence(file(origin), optional(rank(origin)))
	return optional(either(
		sequence(piece(names, role), optional(optional(word("from", "on", "at")), either(place, rank(origin)))),
		sequence(optional(word("from")), place, optional(optional(word("-")), piece(words, role))),
	))
}

// destination reads where to: "f3", "to f3", "xe5", "takes the pawn on e5", "xP",
// or the second letter of "ef".
func destination(names, words []pieceName) step {
	named := func(d draft) bool { return d.role != chess.NoRole || d.from != anywhere }
	captures := note(func(d *draft) { d.captures = true })
	victim := func(d *draft, name pieceName) { d.victim = name.role }
	way := sequence(word("up", "out", "back", "forward", "over"), note((*draft).spellOut))
	goes := sequence(only(named), either(word("-", "--", ">", "->", "=>"), sequence(optional(word("moves", "goes")), optional(way), word("to"))))
	takes := sequence(either(word("x", "takes", "take", "captures", "capture"), sequence(only(named), word(":"))), captures)
	prey := either(
		sequence(optional(word("the", "your")), piece(words, victim)),
		sequence(only(func(d draft) bool { return d.byLetter }), piece(names, victim)),
	)
	return either(
		sequence(optional(goes), square(target), optional(word(":", "x"), captures)),
		sequence(takes, optional(prey), optional(word("on", "at")), square(target)),
		sequence(takes, prey, note((*draft).doubt)),
		sequence(optional(takes), file(target), only(isShortCapture)),
	)
}

// isShortCapture holds for two neighbouring files, as in "ef" or "exf".
func isShortCapture(d draft) bool {
	isFile := d.from == d.from.First().File().Bitboard()
	byPawn := d.role == chess.NoRole || d.role == chess.Pawn && d.captures
	return isFile && byPawn && filesApart(d.from.First(), d.to.First()) == 1
}

// promotion reads what a pawn becomes, if anything, and notes the spellings that
// are also chat: "bc", "bad", "b2b".
func promotion(names, words []pieceName) step {
	verb := sequence(
		optional(word(",")), optional(word("and")),
		word("promote", "promotes", "promoting", "promoted", "promotion", "becomes", "becoming"),
		optional(word("to", "into")), optional(word("a")),
	)
	marked := either(
		sequence(either(word("=", "/"), verb), piece(names, becomes)),
		sequence(word("(", "=("), piece(names, becomes), word(")")),
	)
	// Coordinates are English everywhere, so "e7e8r" is a rook even where R is the king, and "e7e8k" a king where it may be.
	uci := func(letter string, role chess.Role) step {
		return sequence(
			only(func(d draft) bool { return d.isCoordinates() && d.rest == letter }),
			word(letter), note(func(d *draft) { d.promotion = role }),
		)
	}
	uciKing := sequence(uci("k", chess.King), onlyIn(chess.Antichess))
	unmarked := sequence(either(uci("r", chess.Rook), uciKing, piece(names, becomes)), note(func(d *draft) {
		switch {
		case d.to.Count() > 1 && d.recased:
			d.tone = chatty
		case d.to.Count() > 1 || d.to&backRanks == 0:
			d.unusual = true
			d.doubt()
		}
	}))
	// Where no pawn promotes, "f3 knight" can only name the piece that moves.
	moverLast := sequence(
		only(func(d draft) bool { return d.role == chess.NoRole && d.to&backRanks == 0 }),
		piece(words, func(d *draft, name pieceName) { d.role = name.role; d.doubt() }),
	)
	none := note(func(d *draft) {
		if d.to.Count() > 1 && !d.captures {
			d.doubt()
		}
	})
	return either(none, moverLast, marked, sequence(only(mayBePawn), unmarked))
}

func becomes(d *draft, name pieceName) { d.promotion = name.role }

// promotionAlone reads "promote to knight", "promote on e8 to a queen", "knight promotion" and "=N".
func promotionAlone(names []pieceName) step {
	article := optional(word("a", "my", "the"))
	verb := sequence(optional(word("pawn")), word("promote", "promotes", "promotion", "underpromote", "under-promote"))
	where := sequence(optional(article, word("pawn", "it")), optional(optional(word("on", "at")), square(target)))
	return sequence(
		note(func(d *draft) { d.role, d.to, d.tone = chess.Pawn, backRanks, max(d.tone, wordy) }),
		either(
			sequence(verb, where, optional(word("to", "into", "=")), article, piece(names, becomes)),
			sequence(verb, where, note((*draft).doubt)),
			sequence(either(word("="), sequence(word("make", "get"), word("a"))), piece(names, becomes), note((*draft).doubt)),
			sequence(piece(names, becomes), word("promotion"), note((*draft).doubt)),
		),
		only(func(d draft) bool { return d.to != 0 }),
		note(func(d *draft) { d.promotes = d.to == backRanks }),
	)
}

// capturer reads the end of "take on d5 with the queen".
func capturer(words []pieceName) step {
	return sequence(
		only(func(d draft) bool { return d.role == chess.NoRole && d.from == anywhere }),
		word("with"), optional(word("my", "the", "a")),
		piece(words, func(d *draft, name pieceName) { d.role, d.tone = name.role, max(d.tone, wordy) }),
	)
}

// explosion reads the end of "rook on d1 takes d4 and explodes".
func explosion() step {
	return sequence(only(func(d draft) bool { return d.captures }), word("and explodes"), onlyIn(chess.Atomic))
}

func mayBePawn(d draft) bool { return d.role == chess.NoRole || d.role == chess.Pawn }

func enPassant() step {
	return sequence(
		only(mayBePawn),
		word("ep", "e.p", "e. p", "(ep)", "(e.p.)", "en passant", "en-passant", "enpassant", "en passent"),
		note(func(d *draft) { d.role, d.captures, d.enPassant = chess.Pawn, true, true }),
	)
}

// settle supplies the pawn that algebraic notation leaves unsaid.
func settle(d draft) []draft {
	switch {
	case d.role != chess.NoRole || d.from.Count() == 1:
	case d.from == d.to.First().File().Bitboard():
		return nil // "Bb4" is never the pawn's push
	case d.from != anywhere:
		d.role = chess.Pawn
		d.unusual = d.unusual || !d.captures
		if !d.captures && filesApart(d.from.First(), d.to.First()) > 1 {
			d.doubt()
		}
	case !d.captures:
		d.role, d.straight, d.from = chess.Pawn, true, d.to.First().File().Bitboard()
	}
	return []draft{d}
}

// castling reads "O-O", "castle", "short castle", "castles queenside" and the like.
func castling() step {
	on := func(w chess.Wing) step { return note(func(d *draft) { d.castles, d.wing = true, w }) }
	side := sequence(optional(word("'s", "s")), optional(word("-")), word("side"))
	wing := either(
		sequence(either(word("short"), sequence(word("king", "k"), side)), on(chess.Kingside)),
		sequence(either(word("long"), sequence(word("queen", "q"), side)), on(chess.Queenside)),
	)
	// "castle to g1" may also be a rook's move, which the other rules read.
	landing := func(w chess.Wing, squares chess.Bitboard) step {
		return sequence(square(target), only(func(d draft) bool { return d.to&squares != 0 }), on(w))
	}
	verb := sequence(word("castle", "castles", "castling"), optional(word("my king", "the king"), note((*draft).spellOut)))
	return either(
		rings,
		sequence(wing, verb),
		sequence(verb, either(on(chess.Kingside), on(chess.Queenside))),
		sequence(verb, optional(word("on", "to")), optional(word("the")), either(
			wing,
			landing(chess.Kingside, chess.G1.Bitboard()|chess.G8.Bitboard()),
			landing(chess.Queenside, chess.C1.Bitboard()|chess.C8.Bitboard()),
		)),
	)
}

// rings reads castling written with letters O or zeros.
func rings(d draft) []draft {
	typed := strings.ReplaceAll(d.rest, " ", "")
	switch strings.ReplaceAll(strings.ToLower(typed), "0", "o") {
	case "oo", "o-o", "o--o":
		d.wing = chess.Kingside
	case "ooo", "o-o-o", "o--o--o":
		d.wing = chess.Queenside
	default:
		return nil
	}
	if strings.Contains(typed, "o") && !strings.Contains(typed, "-") {
		d.doubt()
	}
	d.castles, d.rest = true, ""
	return []draft{d}
}
