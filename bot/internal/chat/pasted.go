package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
)

// maxPastedOption is the most that Discord lets an option hold.
const maxPastedOption = 6000

// The options that ReadPasted reads, with EncodingOption.
var (
	PositionOption = TextOption("position", maxPastedOption)
	MovesOption    = TextOption("moves", maxPastedOption).Suggesting(suggestOpenings)
	FileOption     = KindOption(discord.FileOption, "file")
	NumberOption   = IntegerOption("number", 1, 100000)
)

// ReadPasted reads the options position, file, moves and variant, or all that a message command's target has. It needs
// a handler that runs slowly, and may end its step as Reserve does. given is false only if none of the options is
// there. Refusals are worded, and with a *BadLine come the moves before the bad one.
func (b *Shard) ReadPasted(ctx context.Context, c *Call) (found pasted.Chess, given bool, err error) {
	_, attached := c.File("file")
	position, moves := c.Text("position"), c.Text("moves")
	if c.Kind != discord.MessageCommand && !attached && position == "" && moves == "" {
		return found, false, nil
	}
	l, err := b.LooksOf(ctx, c)
	switch {
	case err != nil:
	case c.Kind == discord.MessageCommand:
		found, err = b.readTarget(ctx, c, l)
	case attached && position != "":
		err = c.Refuse("chat.position-or-file")
	case attached:
		file, _ := c.File("file")
		found, err = b.readFile(ctx, c, l, file)
		if errors.Is(err, pasted.ErrNothing) {
			err = c.Refuse("chat.file-without-chess")
		}
	case position != "":
		found, err = l.ReadPositionIn(c.Variant(), position)
	default:
		found = pasted.AtEnd(pgn.Game{Line: chess.NewLine(c.Variant().Start())})
	}
	if err == nil && moves != "" {
		found, err = l.ReadMovesAfter(found, moves)
	}
	if found.Line != (chess.Line{}) {
		err = cmp.Or(c.CheckVariant(found.Line.Start().Variant()), err)
	}
	return found, true, err
}

// CheckVariant refuses what was pasted if the option variant, even as standard, names other rules than it has.
func (c *Call) CheckVariant(found chess.Variant) error {
	if asked := c.Variant(); c.Text("variant") != "" && found != asked && (!found.IsOrthodox() || !asked.IsOrthodox()) {
		return c.ExplainMismatch(&pasted.Mismatch{Asked: asked, Found: found})
	}
	return nil
}

// ExplainMismatch words a paste's contradiction of its variant.
func (v Voice) ExplainMismatch(m *pasted.Mismatch) error {
	return v.Refuse("chat.variants-differ", "Asked", v.VariantName(m.Asked), "Found", v.VariantName(m.Found))
}

// ReadPosition reads an option that is meant to hold a FEN or a link, and may hold any pasted chess.
func (l Looks) ReadPosition(text string) (pasted.Chess, error) {
	return l.ReadPositionIn(chess.Standard, text)
}

// ReadPositionIn is ReadPosition for a variant that was asked for. Standard leaves it to the text.
func (l Looks) ReadPositionIn(variant chess.Variant, text string) (pasted.Chess, error) {
	found, err := pasted.FindIn(variant, text, l.Notation)
	if errors.Is(err, pasted.ErrNothing) {
		if _, err = pasted.Position(text, variant); err == nil || !strings.Contains(text, "/") {
			err = l.Refuse("chat.no-position")
		}
	}
	return found, l.explainPasted(err)
}

// TargetBoard returns the control that names the game and the turn, if a message command was
// used on one of the bot's own boards.
func (b *Shard) TargetBoard(c *Call) (Control, bool) {
	board, is := b.registry.boardOf(c.Target.Controls)
	return board, is && c.Target.Author == b.Session().Bot && board.Game != game.ID(0)
}

// readTarget takes a message's files before its text. Of its refusals, the first that says more than "nothing" is given.
func (b *Shard) readTarget(ctx context.Context, c *Call, l Looks) (pasted.Chess, error) {
	if found, err := l.postedDiagram(c.Target); !errors.Is(err, pasted.ErrNothing) {
		return found, err
	}
	files := slices.DeleteFunc(slices.Clone(c.Target.Files), func(f discord.Attachment) bool { return !mayHoldChess(f) })
	var partial pasted.Chess
	refusal := pasted.ErrNothing
	for _, file := range files {
		found, err := b.readFile(ctx, c, l, file)
		if _, worded := errors.AsType[Said](err); !worded && !errors.Is(err, pasted.ErrNothing) {
			return found, err
		} else if errors.Is(refusal, pasted.ErrNothing) {
			partial, refusal = found, err
		}
	}
	found, err := pasted.Find(strings.Join(c.Target.Texts, "\n"), l.Notation)
	switch {
	case err != nil && !errors.Is(refusal, pasted.ErrNothing):
		return partial, refusal
	case errors.Is(err, pasted.ErrNothing) && slices.ContainsFunc(c.Target.Files, isPicture):
		return found, c.Refuse("chat.only-a-picture")
	default:
		return found, l.explainPasted(err)
	}
}

// explainPasted puts any refusal of package pasted into words.
func (l Looks) explainPasted(err error) error {
	if bad, is := errors.AsType[*pasted.BadMove](err); is {
		return l.badLine(bad)
	}
	switch _, inPGN := errors.AsType[*pgn.Error](err); {
	case inPGN:
		return l.Refuse("chat.bad-pgn", "Cause", l.Cause(err, maxCause))
	case errors.Is(err, pasted.ErrNothing):
		return l.Refuse("chat.nothing-pasted")
	case errors.Is(err, pasted.ErrMidGame):
		return l.Refuse("chat.mid-game")
	case errors.Is(err, pasted.ErrTooLong):
		return l.Refuse("chat.pasted-too-long")
	default:
		return l.ExplainFEN(err)
	}
}
