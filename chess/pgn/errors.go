package pgn

import (
	"errors"
	"fmt"

	"pawnpost/chess/internal/cause"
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
	errGameSize    = cause.Under(ErrLimit, "pgn.game-size Most", "over the limit of %d MiB in a game", maxGameBytes>>20)
	errPlies       = cause.Under(ErrLimit, "pgn.plies Count", "over the limit of %d plies in a game", maxPlies)
	errDepth       = cause.Under(ErrLimit, "pgn.depth Count", "over the limit of %d nested variations", maxDepth)
	errTagCount    = cause.Under(ErrLimit, "pgn.tag-count Count", "over the limit of %d tags in a game", maxTags)
	errTagSize     = cause.Under(ErrLimit, "pgn.tag-size Most", "over the limit of %d KiB in a tag", maxTagBytes>>10)
	errCommentSize = cause.Under(ErrLimit, "pgn.comment-size Most", "over the limit of %d KiB of comment on a move", maxCommentBytes>>10)
	errWordSize    = cause.Under(ErrLimit, "pgn.word-size Count", "over the limit of %d bytes in a word", maxWordBytes)

	errOpenComment   = cause.Under(ErrSyntax, "pgn.open-comment", "malformed PGN: the comment has no closing }")
	errOpenVariation = cause.Under(ErrSyntax, "pgn.open-variation", "malformed PGN: the variation has no closing )")
	errStrayClose    = cause.Under(ErrSyntax, "pgn.stray-close", "malformed PGN: a ) closes no variation")
	errOnlyNumbers   = cause.Under(ErrSyntax, "pgn.only-numbers", "malformed PGN: there are numbers where the moves should be")
	errBrokenTag     = cause.Under(ErrSyntax, "pgn.broken-tag", `malformed PGN: a tag must look like [Name "value"]`)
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
