package bot

import (
	"context"
	"errors"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/charset"
)

// explainFEN puts the refusal of a pasted position into words.
func explainFEN(err error) error {
	switch bad, isBad := errors.AsType[*chess.FENError](err); {
	case isBad:
		return said(view.BadFEN(bad.Cause))
	case errors.Is(err, pasted.ErrNoPosition):
		return said(view.LinkWithoutPosition())
	case errors.Is(err, pasted.ErrBadMoves):
		return said(view.LinkWithBadMoves())
	case errors.Is(err, pasted.ErrOtherVariant):
		return said(view.LinkToOtherVariant())
	default:
		return err
	}
}

// encodingOption stands beside each file option.
func encodingOption() option {
	return textOption("encoding", "For a file that is not Unicode, such as windows-1251", 40).suggesting(suggestEncodings)
}

func suggestEncodings(_ context.Context, c *call) ([]discord.Choice, error) {
	return view.EncodingChoices(c.Text("encoding")), nil
}

func (c *call) encoding() (charset.Encoding, error) {
	encoding, err := charset.Named(c.Text("encoding"))
	if err != nil {
		err = said(view.UnknownEncoding())
	}
	return encoding, err
}
