// Package puzzle holds chess puzzles and the rules of solving them. Like the
// rules of a game, it is pure: it keeps nothing and never reads the time.
package puzzle

import (
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
)

// ID names a puzzle: up to [MaxIDLength] ASCII letters, digits, dashes and
// underscores. Members see it, so it must say nothing of the solution.
type ID string

// Theme is a motif or a kind of puzzle, by its Lichess name, such as
// "mateIn1", "fork" or "backRankMate".
type Theme string

// The limits of a valid puzzle.
const (
	MaxIDLength   = 24
	MaxPlies      = 99
	MaxRating     = 4000
	MaxThemes     = 32
	MaxVariations = 32
)

// ErrVariant refuses a position whose rules are not those of standard chess or Chess960.
var ErrVariant = cause.New("puzzle.variant", "it is from a variant, and puzzles are for standard chess and Chess960")

// Puzzle is a position with a line for the solver to find.
type Puzzle struct {
	ID ID
	// Before is the position in which Setup is played.
	Before chess.Position
	// Setup is the opponent's move, which is played for them. It is NoMove
	// if the solver is to move in Before.
	Setup chess.Move
	// Solution starts and ends with a move of the solver's, with the replies between.
	Solution []chess.Move
	// Alternatives are first moves as good as the solution's. Each ends the puzzle.
	Alternatives []chess.Move
	// Variations are other solutions, each whole from the solver's first move. They may
	// part at any depth. The reply to a move is that of the first line that has it.
	Variations [][]chess.Move
	Rating     int
	// Estimated says that Rating comes from the look of the puzzle, not from people solving it.
	Estimated bool
	Themes    []Theme
	// Title and Prompt are the author's words above the board, if any.
	Title, Prompt string
	Comments      []Comment
}

// Position returns the position that the solver is shown.
func (p Puzzle) Position() chess.Position {
	if p.Setup == chess.NoMove {
		return p.Before
	}
	after, err := p.Before.Play(p.Setup)
	if err != nil {
		return p.Before
	}
	return after
}

// Solver returns the side that the solver plays.
func (p Puzzle) Solver() chess.Color {
	if p.Setup == chess.NoMove {
		return p.Before.Turn()
	}
	return p.Before.Turn().Other()
}

// Solutions returns the solution and then its variations, which is how an Attempt numbers them.
func (p Puzzle) Solutions() [][]chess.Move {
	return append([][]chess.Move{p.Solution}, p.Variations...)
}

// Has reports whether the puzzle has a theme.
func (p Puzzle) Has(theme Theme) bool { return slices.Contains(p.Themes, theme) }

// Validate says why a puzzle cannot be solved as it stands, or returns nil.
// It checks that every move is legal, not that the moves are the best.
func (p Puzzle) Validate() error {
	switch {
	case !p.ID.Valid():
		return cause.New("puzzle.bad-id Most", "the ID must be 1 to %d letters, digits, dashes or underscores", MaxIDLength)
	case p.Before == chess.Position{}:
		return cause.New("puzzle.no-position", "there is no position")
	case !p.Before.Variant().IsOrthodox():
		return ErrVariant
	case p.Rating < 0 || p.Rating > MaxRating:
		return cause.New("puzzle.rating Rating Most", "the rating %d is not between 0 and %d", p.Rating, MaxRating)
	case len(p.Variations) > MaxVariations:
		return cause.New("puzzle.variations Count", "there are more than %d variations", MaxVariations)
	case len(p.Themes) > MaxThemes:
		return cause.New("puzzle.themes Count", "there are more than %d themes", MaxThemes)
	case slices.ContainsFunc(p.Themes, func(t Theme) bool { return !t.Valid() }):
		return cause.New("puzzle.bad-theme", "a theme must be one short word of letters and digits")
	case slices.ContainsFunc(p.Alternatives, func(m chess.Move) bool { return !p.Position().IsLegal(m) }):
		return cause.New("puzzle.bad-alternative", "an alternative first move is illegal")
	}
	for i, variation := range p.Variations {
		other := Puzzle{Before: p.Before, Setup: p.Setup, Solution: variation}
		if err := other.validateSolution(); err != nil {
			return cause.New("puzzle.in-variation Number Cause", "variation %d: %w", i+1, err)
		}
	}
	if err := p.validateSolution(); err != nil {
		return err
	}
	return p.validateWords()
}

func (p Puzzle) validateSolution() error {
	switch {
	case len(p.Solution) == 0:
		return cause.New("puzzle.no-solution", "there is no solution")
	case len(p.Solution) > MaxPlies:
		return cause.New("puzzle.too-long Count", "the solution is longer than %d half-moves", MaxPlies)
	case len(p.Solution)%2 == 0:
		return cause.New("puzzle.wrong-end", "the solution must end with a move of the solver's")
	}
	_, err := p.Line()
	return err
}

// Line returns the whole puzzle as played: the setup move, if any, and the solution.
func (p Puzzle) Line() (chess.Line, error) {
	moves := p.Solution
	if p.Setup != chess.NoMove {
		moves = append([]chess.Move{p.Setup}, moves...)
	}
	line := chess.NewLine(p.Before)
	for _, move := range moves {
		next, err := line.Play(move)
		if err != nil {
			return chess.Line{}, err
		}
		line = next
	}
	return line, nil
}

// Valid reports whether the ID is well formed.
func (id ID) Valid() bool {
	for _, c := range []byte(id) {
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (c < '0' || c > '9') && c != '-' && c != '_' {
			return false
		}
	}
	return id != "" && len(id) <= MaxIDLength
}

// IDOf returns an ID for a puzzle that came without one. It depends on the
// position alone, so it is the same in every file and cannot give away a move.
func IDOf(p chess.Position) ID {
	const length = 10
	fields := strings.Fields(p.FEN())
	sum := sha256.Sum256([]byte(strings.Join(fields[:4], " ")))
	return ID(strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length]))
}
