package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"pawnpost/chess/charset"
	"pawnpost/chess/pgn"
)

type replayCommand struct {
	File string `arg:"" help:"A PGN file, or - for standard input."`
	encodingFlag
}

func (c replayCommand) Run(p *process) error {
	return c.eachGame(p, c.File, true, func(out *bufio.Writer, number int, game pgn.Game) error {
		ending := cmp.Or(game.Line.Outcome().Ending, "-")
		_, err := fmt.Fprintf(out, "%d\t%d\t%s\t%s\n", number, game.Line.Len(), game.Line.Position().FEN(), ending)
		return err
	})
}

// badGame is an error that spoils one game of a file, and not the rest.
type badGame struct{ error }

// eachGame has use write about each game of a PGN file. It names the bad ones as it goes,
// and fails at the end if there were any.
func (f encodingFlag) eachGame(p *process, name string, dropNotes bool, use func(out *bufio.Writer, number int, game pgn.Game) error) error {
	input := p.stdin
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	text := charset.NewReader(input, f.Encoding.Encoding)
	defer func() { p.noteAssumed(name, text.Assumed()) }()
	games, out := pgn.NewReader(text), bufio.NewWriterSize(p.stdout, 64<<10)
	games.DropNotes = dropNotes
	for number, bad := 1, 0; ; number++ {
		game, err := games.Next()
		if err == nil {
			if err = use(out, number, game); err == nil {
				continue
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
		_, unfit := errors.AsType[badGame](err)
		switch _, unreadable := errors.AsType[*pgn.Error](err); {
		case unfit || unreadable:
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
