package record

import (
	"errors"
	"fmt"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// start is a starting position. The zero value is the usual one.
type start struct {
	Variant string `json:"variant,omitzero"`
	FEN     string `json:"fen,omitzero"`
}

func storeStart(c *conversion, p chess.Position) start {
	switch p {
	case chess.Start():
		return start{}
	case chess.Position{}:
		c.fail(errors.New("it has no starting position"))
		return start{}
	}
	stored := start{Variant: variantNames.name(c, p.Variant()), FEN: p.FEN()}
	stored.load(c) // Play can take a position's counters past what a FEN may hold.
	return stored
}

func (s start) load(c *conversion) chess.Position {
	if s == (start{}) {
		return chess.Start()
	}
	p, err := chess.ParseFEN(s.FEN, variantNames.value(c, s.Variant))
	if err != nil {
		c.fail(err)
		return chess.Start()
	}
	return p
}

// storeMoves writes a line in UCI, with spaces between the moves.
func storeMoves(c *conversion, line chess.Line) string {
	var text strings.Builder
	text.Grow(5 * line.Len())
	for position, move := range line.Steps() {
		if move == chess.NoMove {
			c.fail(errors.New("it has a null move"))
		}
		if text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(position.UCI(move))
	}
	return text.String()
}

func loadMoves(c *conversion, start chess.Position, moves string) chess.Line {
	line := chess.NewLine(start)
	for text := range strings.FieldsSeq(moves) {
		move, err := line.Position().ParseUCI(text)
		if err == nil {
			line, err = line.Play(move)
		}
		if err != nil {
			c.fail(fmt.Errorf("ply %d: %w", line.Len()+1, err))
			break
		}
	}
	return line
}

// plan is a conditional line, played from the game's position after Ply plies.
type plan struct {
	Ply   int    `json:"ply,omitzero"`
	Moves string `json:"moves,omitzero"`
}

func storePlan(c *conversion, p game.Plan, played chess.Line) plan {
	line := chess.NewLine(positionAt(c, played, p.Ply))
	for _, move := range p.Moves {
		var err error
		if line, err = line.Play(move); err != nil {
			c.fail(fmt.Errorf("conditional line: %w", err))
			break
		}
	}
	return plan{Ply: p.Ply, Moves: storeMoves(c, line)}
}

func (p plan) load(c *conversion, played chess.Line) game.Plan {
	loaded := game.Plan{Ply: p.Ply}
	if line := loadMoves(c, positionAt(c, played, p.Ply), p.Moves); line.Len() > 0 {
		loaded.Moves = line.Moves()
	}
	return loaded
}

func positionAt(c *conversion, line chess.Line, ply int) chess.Position {
	if ply < 0 || ply > line.Len() {
		c.fail(fmt.Errorf("a conditional line starts at ply %d of %d", ply, line.Len()))
	}
	return line.Undo(line.Len() - ply).Position()
}
