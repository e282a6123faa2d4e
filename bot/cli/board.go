package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pawnpost/chess"
	"pawnpost/render"
)

type boardCommand struct {
	FEN    fen    `name:"fen" required:"" placeholder:"FEN" help:"The position, in quotes."`
	Output string `short:"o" required:"" placeholder:"FILE" help:"The PNG file to write, or - for standard output."`
}

// Validate keeps a slip of the hand from overwriting a file of another kind.
func (c boardCommand) Validate() error {
	extension := filepath.Ext(c.Output)
	if extension != "" && !strings.EqualFold(extension, ".png") {
		return fmt.Errorf("the picture is a PNG, so --output must end in .png, not %s", extension)
	}
	return nil
}

func (c boardCommand) Run(p *process) error {
	// Chess960's castling rights include those of standard chess.
	position, err := c.FEN.padded().position(chess.Chess960)
	if err != nil {
		return err
	}
	picture, err := render.Of(position, chess.NoMove).PNG()
	if err != nil {
		return err
	}
	if c.Output == "-" {
		_, err = p.stdout.Write(picture)
		return err
	}
	return os.WriteFile(c.Output, picture, 0o666)
}
