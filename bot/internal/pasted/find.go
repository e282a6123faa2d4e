package pasted

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/typed"
)

// MaxText is the most bytes that are searched. That is twice the longest message with its embeds.
const MaxText = 24 << 10

// The refusals of a text as a whole.
var (
	ErrNothing = errors.New("there is no position, and there are no moves")
	ErrMidGame = errors.New("the moves begin in the middle of a game, and there is no position")
	ErrTooLong = errors.New("the text is too long to search")
)

// Chess is a position with any moves from it.
type Chess struct {
	pgn.Game
	// Ply is where to open it: the end of the moves, or the ply that a link names.
	Ply int
	// Others and Assumed are for a file: how many games it has besides, and whether it was taken for Windows-1252.
	Others  int
	Assumed bool
}

// AtEnd returns a game that opens after its last move.
func AtEnd(g pgn.Game) Chess { return Chess{Game: g, Ply: g.Line.Len()} }

// Shown returns the moves up to Ply.
func (c Chess) Shown() chess.Line { return c.Line.Undo(c.Line.Len() - c.Ply) }

var (
	tag  = regexp.MustCompile(`\[\s*([A-Za-z]\w*)\s*["“”„']([^\]\n]*|[^"\n]*)["“”']\s*\]`)
	tags = regexp.MustCompile(`(?:` + tag.String() + `\s*)+`)
)

// Find returns the chess in a text, which may also have talk and markup: a PGN, or else a FEN or a
// link with any moves after it, or else the longest line of moves from the usual start.
//
// The error is a refusal of the text or of a link, a *Mismatch, a *chess.FENError, a *pgn.Error or a *BadMove.
// With the last come the moves before it.
func Find(text string, n typed.Notation) (Chess, error) { return FindIn(chess.Standard, text, n) }

// FindIn is Find for a variant that was asked for. Standard leaves it to the text: to a Variant tag, a link,
// a FEN's pockets or count of checks, or a drop among the moves.
func FindIn(asked chess.Variant, text string, n typed.Notation) (Chess, error) {
	found, err := find(asked, text, n)
	if asked != chess.Standard || !strings.Contains(text, "@") {
		return found, err
	}
	if further, err := find(chess.Crazyhouse, text, n); dropsBeyond(further.Line, found.Line) {
		return further, err
	}
	return found, err
}

// dropsBeyond reports whether a text's line in Crazyhouse has a drop, and goes further than in standard chess.
// Either may be the zero Line of a refusal.
func dropsBeyond(crazyhouse, standard chess.Line) bool {
	if crazyhouse == (chess.Line{}) || !slices.ContainsFunc(crazyhouse.Moves(), func(m chess.Move) bool { return m.Drop() != chess.NoRole }) {
		return false
	}
	return standard == (chess.Line{}) || standard.Start().Variant() == chess.Standard && crazyhouse.Len() > standard.Len()
}

func find(asked chess.Variant, text string, n typed.Notation) (Chess, error) {
	if len(text) > MaxText {
		return Chess{}, ErrTooLong
	}
	text = withoutMarkup(text)
	if at := tags.FindStringIndex(text); at != nil {
		header, err := withVariant(tag.ReplaceAllString(text[at[0]:at[1]], `[$1 "$2"]`), asked)
		if err != nil {
			return Chess{}, err
		}
		if found, err := tagged(header, text[at[1]:], n); !errors.Is(err, ErrNothing) {
			return found, err
		}
		asked = cmp.Or(asked, namedIn(header))
	}
	text, links := openLinks(text)
	if links.withMoves != "" && fenAmid(emphasis.Replace(text)) == nil {
		return gameInLink(links.withMoves, asked)
	}
	asked, err := agreed(asked, links.variant)
	if err != nil {
		return Chess{}, err
	}
	found, err := untagged(emphasis.Replace(text), asked, n)
	if errors.Is(err, ErrNothing) || errors.Is(links.refusal, ErrOtherVariant) {
		return Chess{}, cmp.Or(links.refusal, err)
	}
	return found, err
}

// tagged reads a PGN. If talk or other piece letters spoil it, its moves are searched for as in any text.
func tagged(header, rest string, n typed.Notation) (Chess, error) {
	g, err := firstGame(header + rest)
	if err == nil && g.Line.Len() > 0 {
		return AtEnd(g), nil
	}
	if g, err = firstGame(header); err != nil {
		return Chess{}, err
	}
	if next := tags.FindStringIndex(rest); next != nil {
		rest = rest[:next[0]]
	}
	if g.Tag("FEN") == "" && fenAmid(rest) != nil {
		return Chess{}, ErrNothing
	}
	found, err := movesAmid(g.Line.Start(), tokensOf(emphasis.Replace(rest)), n)
	if errors.Is(err, ErrNothing) && g.Tag("FEN") != "" {
		return AtEnd(g), nil
	}
	found.Tags, found.Result = g.Tags, cmp.Or(found.Result, g.Result)
	return found, err
}

func firstGame(text string) (pgn.Game, error) { return pgn.NewReader(strings.NewReader(text)).Next() }

func untagged(text string, asked chess.Variant, n typed.Notation) (Chess, error) {
	at := fenAmid(text)
	if at == nil {
		return movesAmid(asked.Start(), tokensOf(text), n)
	}
	before, after := text[:at[0]], text[at[1]:]
	start, err := startOf(text[at[0]:at[1]], before+" "+after, asked)
	if err != nil {
		return Chess{}, err
	}
	if next := fenAmid(after); next != nil {
		after = after[:next[0]]
	}
	if whole, passes := gameThrough(start, before+" : "+after, n); passes {
		return whole, nil
	}
	found, err := movesAmid(start, tokensOf(after), n)
	if errors.Is(err, ErrNothing) || errors.Is(err, ErrMidGame) {
		return AtEnd(pgn.Game{Line: chess.NewLine(start)}), nil
	}
	return found, err
}

// gameThrough returns the moves that lead to a position, if a text has those as well.
func gameThrough(p chess.Position, text string, n typed.Notation) (_ Chess, passes bool) {
	start := chess.Start()
	if !p.Variant().IsOrthodox() {
		start = p.Variant().Start()
	}
	whole, err := movesAmid(start, tokensOf(text), n)
	if err != nil {
		return whole, false
	}
	for line := whole.Line; line.Len() > 0; line = line.Undo(1) {
		if line.Position().Key() == p.Key() {
			return Chess{Game: whole.Game, Ply: line.Len()}, true
		}
	}
	return whole, false
}

// Then returns the moves up to Ply, followed by those of a line that starts there.
func (c Chess) Then(more Chess) Chess {
	g := pgn.Game{Tags: c.Tags, Line: c.Shown(), Result: more.Result}
	for ply := range c.Ply + 1 {
		g.Notes = append(g.Notes, c.Notes.At(ply))
	}
	for i, m := range more.Line.Moves() {
		g.Line, _ = g.Line.Play(m) // It was legal there.
		g.Notes = append(g.Notes, more.Notes.At(i+1))
	}
	return AtEnd(g)
}
