package cli

import (
	"fmt"

	"pawnpost/chess"
)

const maxPerftDepth = 20

type perftCommand struct {
	FEN      *fen         `name:"fen" placeholder:"FEN" help:"The position, in quotes. The default is the variant's start."`
	Chess960 bool         `name:"chess960" xor:"rules" help:"Castle by the rules of Chess960."`
	Variant  namedVariant `placeholder:"NAME" xor:"rules" help:"The rules, such as crazyhouse or atomic."`
	Depth    int          `required:"" placeholder:"N" help:"How many plies to look ahead."`
}

func (c perftCommand) Validate() error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return fmt.Errorf("--depth must be from 0 to %d", maxPerftDepth)
	}
	return nil
}

func (c perftCommand) Run(p *process) error {
	start, variant := fen(c.Variant.Start().FEN()), c.Variant.Variant
	if c.FEN != nil {
		start = *c.FEN
	}
	if c.Chess960 {
		variant = chess.Chess960
	}
	position, err := start.position(variant)
	if err != nil {
		if _, err960 := start.position(chess.Chess960); err960 == nil && variant == chess.Standard {
			return fmt.Errorf("%w; add --chess960 if it is a Chess960 position", err)
		}
		return err
	}
	_, err = fmt.Fprintln(p.stdout, position.Perft(c.Depth))
	return err
}
