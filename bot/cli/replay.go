package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"pawnpost/chess/pgn"
)

type replayCommand struct {
	File string `arg:"" help:"A PGN file, or - for standard input."`
}

func (c replayCommand) Run(p *process) error {
	if c.File == "-" {
		return replay(p, "standard input", p.stdin)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return replay(p, c.File, file)
}

func replay(p *process, name string, input io.Reader) error {
	games, out := pgn.NewReader(input), bufio.NewWriterSize(p.stdout, 64<<10)
	games.DropNotes = true
	for number, bad := 1, 0; ; number++ {
		game, err := games.Next()
		if err == nil {
			ending := cmp.Or(game.Line.Outcome().Ending, "-")
			if _, err := fmt.Fprintf(out, "%d\t%d\t%s\t%s\n", number, game.Line.Len(), game.Line.Position().FEN(), ending); err != nil {
				return err
			}
			continue
		}
		if err := out.Flush(); err != nil {
			return err
		}
		switch _, oneGame := errors.AsType[*pgn.Error](err); {
		case oneGame:
			bad++
			p.complain(fmt.Errorf("%s: %w", name, err))
		case !errors.Is(err, io.EOF):
			return err
		case number == 1:
			return fmt.Errorf("%s holds no games", name)
		case bad > 0:
			return fmt.Errorf("%s: %d of %d games could not be read", name, bad, number-1)
		default:
			return nil
		}
	}
}
