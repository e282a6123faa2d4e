package cli

import (
	"fmt"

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

func (p *process) noteAssumed(file string, assumed bool) {
	if assumed {
		p.complain(fmt.Errorf("%s is not UTF-8, so Windows-1252 was assumed. If names look wrong, use --encoding, as in --encoding windows-1251", file))
	}
}
