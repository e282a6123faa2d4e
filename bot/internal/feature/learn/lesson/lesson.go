// Package lesson holds the pages that teach the rules, with their diagrams and
// exercises, and the knight's tour. It is data and pure functions: its tests hold
// every diagram and solution against package chess. The words are in learn's catalogue.
package lesson

import (
	"slices"
	"strings"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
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

// Part is one of the texts of a page.
type Part string

// Every page has these parts, but for Task and Hint, which go with an exercise.
const (
	Title    Part = "title"
	Keywords Part = "keywords"
	Text     Part = "text"
	Caption  Part = "caption"
	Task     Part = "task"
	Hint     Part = "hint"
)

// ID names a part of the topic's page in the catalogue.
func (t Topic) ID(part Part) i18n.ID { return i18n.ID("learn.page." + string(t) + "." + string(part)) }

// Index returns the topic's place in Pages, or -1.
func (t Topic) Index() int { return slices.IndexFunc(Pages, func(p Page) bool { return p.Topic == t }) }

// Page is one short lesson.
type Page struct {
	Topic  Topic
	Figure Figure
}

// Exercise asks for one move by White.
type Exercise struct {
	// Variant, FEN and Played lead to the position, as in a Figure.
	Variant     chess.Variant
	FEN, Played string
	// Solutions lists every right move, and Slips the wrong ones that have comments of their own, in SAN.
	Solutions, Slips string
}

// Line returns the position to solve, with the move that led to it.
func (e Exercise) Line() (chess.Line, error) { return e.figure().line() }

func (e Exercise) figure() Figure { return Figure{Variant: e.Variant, FEN: e.FEN, Played: e.Played} }

// Judge says whether a legal move in the position of the topic's exercise solves it, and why.
func (t Topic) Judge(p chess.Position, m chess.Move) (solved bool, comment i18n.ID) {
	e, san := Exercises[t], p.SAN(m)
	after, _ := p.Play(m)
	switch {
	case slices.Contains(strings.Fields(e.Solutions), san):
		return true, t.ID("praise")
	case slices.Contains(strings.Fields(e.Slips), san):
		return false, t.ID(Part("slip." + san))
	case after.Outcome().Ending == chess.Stalemate:
		return false, "learn.exercise.stalemate"
	default:
		return false, t.ID("miss")
	}
}
