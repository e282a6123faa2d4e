package pgn

import (
	"errors"
	"fmt"
)

// The limits on one game, for reading and writing alike.
const (
	maxGameBytes    = 8 << 20
	maxPlies        = 20_000 // The longest possible game has 17,697.
	maxDepth        = 64
	maxTags         = 256
	maxTagBytes     = 4 << 10
	maxCommentBytes = 32 << 10
	maxWordBytes    = 255
)

// Causes of a bad game, besides *chess.FENError and package chess's move errors.
var (
	ErrSyntax  = errors.New("malformed PGN")
	ErrVariant = errors.New("unsupported variant")
	ErrLimit   = errors.New("over the limit")
)

var (
	errGameSize    = fmt.Errorf("%w of %d MiB in a game", ErrLimit, maxGameBytes>>20)
	errPlies       = fmt.Errorf("%w of %d plies in a game", ErrLimit, maxPlies)
	errDepth       = fmt.Errorf("%w of %d nested variations", ErrLimit, maxDepth)
	errTagCount    = fmt.Errorf("%w of %d tags in a game", ErrLimit, maxTags)
	errTagSize     = fmt.Errorf("%w of %d KiB in a tag", ErrLimit, maxTagBytes>>10)
	errCommentSize = fmt.Errorf("%w of %d KiB of comment on a move", ErrLimit, maxCommentBytes>>10)
	errWordSize    = fmt.Errorf("%w of %d bytes in a word", ErrLimit, maxWordBytes)

	errOpenComment   = fmt.Errorf("%w: the comment has no closing }", ErrSyntax)
	errOpenVariation = fmt.Errorf("%w: the variation has no closing )", ErrSyntax)
	errStrayClose    = fmt.Errorf("%w: a ) closes no variation", ErrSyntax)
	errOnlyNumbers   = fmt.Errorf("%w: there are numbers where the moves should be", ErrSyntax)
	errBrokenTag     = fmt.Errorf(`%w: a tag must look like [Name "value"]`, ErrSyntax)
)

// Error says why one game could not be read. Later games still can be.
type Error struct {
	// Game and Line count from 1, from the start of the input.
	Game int
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
