package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/render"
)

type boardCommand struct {
	FEN     fen          `name:"fen" required:"" placeholder:"FEN" help:"The position, in quotes."`
	Variant namedVariant `placeholder:"NAME" help:"The rules, such as crazyhouse or atomic."`
	Output  string       `short:"o" required:"" placeholder:"FILE" help:"The PNG file to write, or - for standard output."`
	Theme   render.Theme `default:"walnut" help:"The colours: walnut, meadow, ocean, dusk or contrast."`
	Pieces  string       `placeholder:"FOLDER" help:"A folder of twelve PNGs, wK.png to bP.png, to draw the pieces with."`
	Arrows  string       `placeholder:"LIST" help:"Arrows to draw, such as e2e4,g1f3."`
}

// Validate keeps a slip of the hand from overwriting a file of another kind.
func (c boardCommand) Validate() error {
	extension := filepath.Ext(c.Output)
	if extension != "" && !strings.EqualFold(extension, ".png") {
		return fmt.Errorf("the picture is a PNG, so --output must end in .png, not %s", extension)
	}
	if !slices.Contains(render.Themes(), c.Theme) {
		return fmt.Errorf("--theme must be one of %v", render.Themes())
	}
	if _, err := render.ParseArrows(c.Arrows); err != nil {
		return fmt.Errorf("--arrows: %w", err)
	}
	return nil
}

// loadPieces returns nil, which is the built-in set, if no folder is named.
func loadPieces(folder string) (*render.PieceSet, error) {
	if folder == "" {
		return nil, nil
	}
	pieces, err := render.LoadPieces(os.DirFS(folder))
	if err != nil {
		return nil, fmt.Errorf("cannot use the pieces in %s: %w", folder, err)
	}
	return pieces, nil
}

func (c boardCommand) Run(p *process) error {
	position, err := c.FEN.pictured(c.Variant.Variant)
	if err != nil {
		return err
	}
	diagram := render.Of(position, chess.NoMove)
	diagram.Theme = c.Theme
	if diagram.Arrows, err = render.ParseArrows(c.Arrows); err != nil {
		return err
	}
	if diagram.Pieces, err = loadPieces(c.Pieces); err != nil {
		return err
	}
	picture, err := diagram.PNG()
	if err != nil {
		return err
	}
	if c.Output == "-" {
		_, err = p.stdout.Write(picture)
		return err
	}
	return os.WriteFile(c.Output, picture, 0o666)
}
