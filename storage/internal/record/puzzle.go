package record

import (
	"errors"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// storedPuzzle is brief, as a store may hold millions. An even number of moves
// begins with the opponent's.
type storedPuzzle struct {
	ID     string `json:"id"`
	Guild  uint64 `json:"guild,string,omitzero"`
	Member uint64 `json:"member,string,omitzero"`
	start
	Moves        string `json:"moves"`
	Alternatives string `json:"alternatives,omitzero"`
	// Variations start from the solver's position.
	Variations []string `json:"variations,omitzero"`
	Rating     int      `json:"rating,omitzero"`
	Estimated  bool     `json:"estimated,omitzero"`
	Themes     string   `json:"themes,omitzero"`
	Unlisted   bool     `json:"unlisted,omitzero"`

	Title    string          `json:"title,omitzero"`
	Prompt   string          `json:"prompt,omitzero"`
	Comments []storedComment `json:"comments,omitzero"`
}

type storedComment struct {
	After string `json:"after"`
	Text  string `json:"text"`
}

func storePuzzle(c *conversion, p storage.Puzzle) storedPuzzle {
	if err := p.Validate(); err != nil {
		c.fail(err)
		return storedPuzzle{}
	}
	line, err := p.Line()
	c.fail(err)
	fromSolver := func(moves []chess.Move) string {
		line, err := puzzle.Puzzle{Before: p.Position(), Solution: moves}.Line()
		c.fail(err)
		return storeMoves(c, line)
	}
	return storedPuzzle{
		ID: string(p.ID), Guild: uint64(p.Shelf.Guild), Member: uint64(p.Shelf.Member),
		start: storeStart(c, p.Before), Moves: storeMoves(c, line),
		Alternatives: strings.Join(each(p.Alternatives, p.Position().UCI), " "),
		Variations:   each(p.Variations, fromSolver),
		Title:        p.Title, Prompt: p.Prompt,
		Comments: each(p.Comments, func(said puzzle.Comment) storedComment { return storedComment{fromSolver(said.After), said.Text} }),
		Rating:   p.Rating, Estimated: p.Estimated, Unlisted: p.Unlisted,
		Themes: strings.Join(each(p.Themes, func(t puzzle.Theme) string { return string(t) }), " "),
	}
}

func (s storedPuzzle) load(c *conversion) storage.Puzzle {
	p := puzzle.Puzzle{
		ID: puzzle.ID(s.ID), Before: s.start.load(c), Rating: s.Rating, Estimated: s.Estimated, Title: s.Title, Prompt: s.Prompt,
		Themes: each(strings.Fields(s.Themes), func(t string) puzzle.Theme { return puzzle.Theme(t) }),
	}
	switch moves := slices.Clip(loadMoves(c, p.Before, s.Moves).Moves()); {
	case len(moves) == 0:
		c.fail(errors.New("it has no solution"))
	case len(moves)%2 == 0:
		p.Setup, p.Solution = moves[0], moves[1:]
	default:
		p.Solution = moves
	}
	p.Alternatives = each(strings.Fields(s.Alternatives), func(text string) chess.Move {
		move, err := p.Position().ParseUCI(text)
		c.fail(err)
		return move
	})
	fromSolver := func(moves string) []chess.Move { return loadMoves(c, p.Position(), moves).Moves() }
	p.Variations = each(s.Variations, fromSolver)
	p.Comments = each(s.Comments, func(said storedComment) puzzle.Comment {
		return puzzle.Comment{After: fromSolver(said.After), Text: said.Text}
	})
	return storage.Puzzle{Puzzle: p, Shelf: storage.Shelf{Guild: ids.Guild(s.Guild), Member: ids.Member(s.Member)}, Unlisted: s.Unlisted}
}
