package lesson

import (
	"slices"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
)

// Variants is the page that lists the variants. Theirs follow it.
const Variants Topic = "variants"

// Of returns the page of a variant that is not orthodox.
func Of(v chess.Variant) Topic { return Topic(v.String()) }

// Book returns the pages that a topic's is read with: those of standard chess, or those of the variants.
func (t Topic) Book() []Page {
	first := Variants.Index()
	if t.Index() < first {
		return Pages[:first]
	}
	return Pages[first:]
}

// differences has, for each of a variant's notes, the pages that would mislead its players without it.
var differences = map[chess.Variant]map[string][]Topic{
	chess.KingOfTheHill: {"goal": {Board, Centre, King, Checkmate}, "draws": {Draws, Clocks}},
	chess.ThreeCheck:    {"goal": {Board, Check, Checkmate}, "draws": {Draws, Clocks}},
	chess.Crazyhouse: {
		"pocket": {Capturing, Promotion, Notation}, "blocking": {Check, Checkmate, Stalemate}, "draws": {Draws, Clocks},
	},
	chess.Atomic: {
		"capturing": {Capturing, Rook, Bishop, Queen, Knight, Pawn, EnPassant, Values}, "king": {Board, King, Check, Pins, Checkmate, CastlingRules}, "draws": {Draws, Clocks},
	},
	chess.Antichess: {
		"goal": {Board, Checkmate, Stalemate, Values}, "king": {King, Check, Pins}, "capturing": {Capturing, Rook, Bishop, Queen, Knight, Pawn, EnPassant},
		"castling": {Castling, CastlingRules}, "promotion": {Promotion}, "draws": {Draws, Clocks},
	},
	chess.Horde: {
		"army": {Board, Setup, King, Check, Pins, Checkmate, Castling, CastlingRules}, "pawns": {Pawn, EnPassant}, "draws": {Draws, Clocks},
	},
	chess.RacingKings: {
		"goal": {Board, King, Check, Checkmate}, "army": {Setup, Pawn, EnPassant, Promotion, Castling, CastlingRules}, "draws": {Draws, Clocks},
	},
}

// DifferenceIn names the note that says how a variant departs from the topic's page, if it does.
func (t Topic) DifferenceIn(v chess.Variant) (note i18n.ID, differs bool) {
	for name, topics := range differences[v] {
		if slices.Contains(topics, t) {
			return Of(v).ID(Part("differs." + name)), true
		}
	}
	return "", false
}
