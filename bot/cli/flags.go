package cli

import (
	"errors"
	"fmt"
	"strings"

	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/charset"
)

// encodingFlag belongs to each command that reads a file from elsewhere.
type encodingFlag struct {
	Encoding namedEncoding `placeholder:"NAME" help:"The encoding of a file that is not Unicode, such as windows-1251."`
}

type namedEncoding struct{ charset.Encoding }

func (e *namedEncoding) UnmarshalText(name []byte) (err error) {
	e.Encoding, err = charset.Named(string(name))
	return err
}

type namedVariant struct{ chess.Variant }

func (v *namedVariant) UnmarshalText(name []byte) error {
	var known bool
	if v.Variant, known = chess.ParseVariant(string(name)); !known {
		return fmt.Errorf("%q is no variant: choose from %v", name, chess.Variants())
	}
	return nil
}

func (p *process) noteAssumed(file string, assumed bool) {
	if assumed {
		p.complain(fmt.Errorf("%s is not UTF-8, so Windows-1252 was assumed. If names look wrong, use --encoding, as in --encoding windows-1251", file))
	}
}

// fen is a FEN as it was pasted.
type fen string

func (f fen) position(variant chess.Variant) (chess.Position, error) {
	return pasted.Position(string(f), variant)
}

// pictured fills in the fields after the pieces where they are missing. That suits a
// picture, but would change which moves are legal.
func (f fen) pictured(variant chess.Variant) (chess.Position, error) {
	position, err := f.position(variant)
	if _, contradicts := errors.AsType[*pasted.Mismatch](err); err == nil || contradicts {
		return position, err
	}
	text, err := pasted.FEN(string(f))
	if err != nil {
		return chess.Position{}, err
	}
	fields := strings.Fields(text)
	if len(fields) > 0 && len(fields) < 4 {
		fields = append(fields, []string{"w", "-", "-"}[len(fields)-1:]...)
	}
	if variant == chess.Standard {
		variant = chess.Chess960 // Its castling rights include those of standard chess.
	}
	return fen(strings.Join(fields, " ")).position(variant)
}
