package pasted

import (
	"errors"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"pawnpost/chess/pgn"
)

// The refusals of a link.
var (
	ErrNoPosition   = errors.New("that link has no position in it, and links are not opened; copy the FEN from the page")
	ErrBadMoves     = errors.New("the moves in that link cannot be played; copy the FEN from the page")
	ErrOtherVariant = errors.New("that link is for a variant other than standard chess and Chess960")
)

var (
	linkStart = regexp.MustCompile(`(?i)https?://|\b(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[/?]|$)`)
	// fenWithin finds the pieces and the fields after them, once those are apart by spaces.
	fenWithin    = regexp.MustCompile(`[/=]((?:[1-8pnbrqkPNBRQK]+/){7}[1-8pnbrqkPNBRQK]+(?: +[\w-]+){0,5})`)
	otherVariant = regexp.MustCompile(`(?i)[/=](?:crazyhouse|atomic|antichess|horde|three-?check|3-?check|king-?of-?the-?hill|racing-?kings|bughouse)\b`)
	movesWithin  = regexp.MustCompile(`(?s)(?:/analysis/pgn/|[?&]pgn=)([^?&]*)`)
	plyWithin    = regexp.MustCompile(`#(\d+)$`)
)

// fenInLink reads the FEN in a link's path or query, or plays the moves there.
func fenInLink(link string) (string, error) {
	link = strings.TrimRight(link, wrapping)
	if otherVariant.MatchString(link) {
		return "", ErrOtherVariant
	}
	if fen := fenWithin.FindStringSubmatch(unescaped(link)); fen != nil {
		return fen[1], nil
	}
	if moves := movesWithin.FindStringSubmatch(link); moves != nil {
		return fenAfter(unescaped(plyWithin.ReplaceAllString(moves[1], "")), plyWithin.FindStringSubmatch(link))
	}
	return "", ErrNoPosition
}

func unescaped(part string) string {
	if plain, err := url.QueryUnescape(part); err == nil {
		part = plain
	}
	return underscores.Replace(part)
}

// fenAfter plays a game to its end, or to the ply that its link names.
func fenAfter(moves string, ply []string) (string, error) {
	game, err := pgn.NewReader(strings.NewReader(strings.ReplaceAll(moves, "#", ""))).Next()
	if errors.Is(err, io.EOF) {
		return "", ErrNoPosition
	} else if err != nil {
		return "", ErrBadMoves
	}
	if ply != nil {
		if n, err := strconv.Atoi(ply[1]); err == nil && n < game.Line.Len() {
			game.Line = game.Line.Undo(game.Line.Len() - n)
		}
	}
	return game.Line.Position().FEN(), nil
}
