package pasted

import (
	"cmp"
	"errors"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"pawnpost/chess"
)

// The refusals of a link.
var (
	ErrNoPosition   = errors.New("that link has no position in it, and links are not opened; copy the FEN from the page")
	ErrBadMoves     = errors.New("the moves in that link cannot be played; copy the FEN from the page")
	ErrOtherVariant = errors.New("that link is for a variant that Pawnpost does not play")
)

var (
	linkStart = regexp.MustCompile(`(?i)https?://|\b(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[/?]|$)`)
	linkAmid  = regexp.MustCompile(`(?i)(?:https?://|\b(?:[a-z0-9-]+\.)+[a-z]{2,}/)[^\s<>{}|` + "`" + `]*`)
	chessSite = regexp.MustCompile(`(?i)^(?:https?://)?[^/]*chess[^/]*/.`)
	// fenWithin finds the pieces and the fields after them, once those are apart by spaces.
	fenWithin    = regexp.MustCompile(`[/=]((?:[1-8pnbrqkPNBRQK~]+/){7}[1-8pnbrqkPNBRQK~]+(?:` + pockets + `|/[pnbrqPNBRQ]*)?(?: +[\w-]+){0,3}(?: +\d\+\d)?(?: +[\w-]+){0,2}(?: +\+\d\+\d)?)`)
	otherVariant = regexp.MustCompile(`(?i)[/=](?:bughouse|duck-?chess|fog-?of-?war|giveaway|4-?player-?chess)\b`)
	// joinedChecks is a count of checks whose plus signs are no spaces, since those are written otherwise.
	joinedChecks = regexp.MustCompile(`(?:_|%20| )\+?\d\+\d`)
	movesWithin  = regexp.MustCompile(`(?s)(?:/analysis/pgn/|[?&]pgn=)([^?&]*)`)
	plyWithin    = regexp.MustCompile(`#(\d+)$`)
)

// fenInLink reads the FEN in a link's path or query, or plays the moves there.
func fenInLink(link string) (string, error) {
	link = keepingPocket(strings.TrimRight(link, wrapping), link)
	if otherVariant.MatchString(link) {
		return "", ErrOtherVariant
	}
	if fen := fenWithin.FindStringSubmatch(unescaped(link)); fen != nil {
		return fen[1], nil
	}
	found, err := gameInLink(link, chess.Standard)
	if err != nil {
		return "", err
	}
	return found.Shown().Position().FEN(), nil
}

func unescaped(part string) string {
	part = joinedChecks.ReplaceAllStringFunc(part, func(count string) string { return strings.ReplaceAll(count, "+", "%2B") })
	if plain, err := url.QueryUnescape(part); err == nil {
		part = plain
	}
	return underscores.Replace(part)
}

// gameInLink plays the moves in a link, and opens them at the ply that it names.
func gameInLink(link string, asked chess.Variant) (Chess, error) {
	moves := movesWithin.FindStringSubmatch(link)
	if moves == nil {
		return Chess{}, ErrNoPosition
	}
	text := strings.ReplaceAll(unescaped(plyWithin.ReplaceAllString(moves[1], "")), "#", "")
	if strings.TrimSpace(text) == "" {
		return Chess{}, ErrNoPosition
	}
	asked, err := agreed(asked, namedIn(link))
	if err != nil {
		return Chess{}, err
	}
	own := tags.FindString(text)
	header, err := withVariant(own, asked)
	if _, differs := errors.AsType[*Mismatch](err); differs {
		return Chess{}, err
	} else if err != nil {
		return Chess{}, ErrOtherVariant
	}
	g, err := firstGame(strings.Replace(text, own, header, 1))
	if errors.Is(err, io.EOF) {
		return Chess{}, ErrNoPosition
	} else if err != nil {
		return Chess{}, ErrBadMoves
	}
	found := AtEnd(g)
	if ply := plyWithin.FindStringSubmatch(link); ply != nil {
		if n, err := strconv.Atoi(ply[1]); err == nil {
			found.Ply = min(n, found.Ply)
		}
	}
	return found, nil
}

// links is what the links in a text say.
type links struct {
	// withMoves is the first that holds moves.
	withMoves string
	// variant is what one with a FEN names.
	variant chess.Variant
	// refusal is why a link to a chess site is of no use.
	refusal error
}

// openLinks puts the FEN that a link holds in its place, and takes out every other link.
func openLinks(text string) (_ string, found links) {
	return linkAmid.ReplaceAllStringFunc(text, func(link string) string {
		link = keepingPocket(strings.TrimRight(link, wrapping+"!?"), link)
		fen, holdsMoves := fenWithin.FindStringSubmatch(unescaped(link)), movesWithin.MatchString(link)
		switch {
		case (fen != nil || holdsMoves) && otherVariant.MatchString(link):
			found.refusal = ErrOtherVariant
		case fen != nil:
			found.variant = cmp.Or(found.variant, namedIn(link))
			return " " + fen[1] + " "
		case holdsMoves:
			found.withMoves = cmp.Or(found.withMoves, link)
		case chessSite.MatchString(link):
			found.refusal = cmp.Or(found.refusal, ErrNoPosition)
		}
		return " "
	}), found
}
