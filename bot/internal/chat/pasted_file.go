package chat

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess/charset"
	"pawnpost/chess/pgn"
)

const (
	maxGameFile discord.Bytes = 2 << 20
	maxCause                  = 300
)

// FileGame is one game of a member's file.
type FileGame = pasted.Chess

// RoomToRead covers a file and the game that is read from it.
func RoomToRead(file discord.Attachment) fair.Bytes {
	return 2 * fair.Bytes(min(file.Size, maxGameFile))
}

// AttachedGame reads the game that the options file, number and encoding name. It needs a handler
// that runs slowly, and may end its step as Reserve does. Refusals are worded.
func (b *Shard) AttachedGame(ctx context.Context, c *Call) (pasted.Chess, error) {
	file, _ := c.File("file")
	open, err := b.download(ctx, c, file)
	if err != nil {
		return pasted.Chess{}, err
	}
	return nthGame(c, open())
}

// download returns a way to read a file's text, as often as needed.
func (b *Shard) download(ctx context.Context, c *Call, file discord.Attachment) (open func() *charset.Reader, err error) {
	encoding, err := c.Encoding()
	if err != nil {
		return nil, err
	}
	if err := c.Reserve(RoomToRead(file)); err != nil {
		return nil, err
	}
	var data []byte
	err = c.Job.Aside(ctx, func() (err error) {
		data, err = b.Discord.Download(ctx, file, maxGameFile)
		return err
	})
	if errors.Is(err, discord.ErrTooLarge) {
		err = c.Refuse("chat.file-too-large", "Most", strconv.Itoa(int(maxGameFile>>20)))
	}
	return func() *charset.Reader { return charset.NewReader(bytes.NewReader(data), encoding) }, err
}

// nthGame returns the game that the option number names, or else the first.
func nthGame(c *Call, text *charset.Reader) (found pasted.Chess, _ error) {
	number, _ := c.Int("number")
	number = max(number, 1)
	games := pgn.NewReader(text)
	for read := 0; ; read++ {
		games.DropNotes = read+1 != number
		g, err := games.Next()
		var fault discord.Message
		switch _, oneGame := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF) && read == 0:
			fault = c.Say("chat.file-empty")
		case errors.Is(err, io.EOF) && read < number:
			fault = c.Say("chat.file-too-short", "Last", strconv.Itoa(read))
		case errors.Is(err, io.EOF):
			found.Others, found.Assumed = read-1, text.Assumed()
			return found, nil
		case err != nil && (!oneGame || read+1 == number):
			fault = c.Say("chat.bad-file", "Cause", c.Cause(err, maxCause))
		case read+1 == number:
			found = pasted.AtEnd(g)
		}
		if fault.Text != "" {
			return pasted.Chess{}, Said(c.WithAssumedEncoding(fault, text.Assumed()))
		}
	}
}

// readFile reads a game of a PGN file, or else searches the file, or one of its positions, as a message is searched.
// Its refusals are worded, except pasted.ErrNothing.
func (b *Shard) readFile(ctx context.Context, c *Call, l Looks, file discord.Attachment) (pasted.Chess, error) {
	open, err := b.download(ctx, c, file)
	if err != nil {
		return pasted.Chess{}, err
	}
	g, refusal := nthGame(c, open())
	if refusal == nil && (g.Line.Len() > 0 || g.Tag("FEN") != "") && (c.Variant().IsOrthodox() || g.Tag("Variant") != "") {
		return g, nil
	}
	decoded := open()
	text, err := io.ReadAll(decoded)
	if err != nil {
		return pasted.Chess{}, err
	}
	parts := pasted.Positions(string(text))
	number, _ := c.Int("number")
	if number = max(number, 1); number > len(parts) && len(parts) == 1 {
		return g, refusal
	} else if number > len(parts) {
		return pasted.Chess{}, c.Refuse("chat.file-too-few-positions", "Last", strconv.Itoa(len(parts)))
	}
	part := parts[number-1]
	found, err := pasted.FindIn(c.Variant(), part[:min(len(part), pasted.MaxText)], l.Notation)
	switch found.Others, found.Assumed = len(parts)-1, decoded.Assumed(); {
	case !errors.Is(err, pasted.ErrNothing):
		return found, l.explainPasted(err)
	case refusal != nil && strings.EqualFold(path.Ext(file.Name), ".pgn"):
		return found, refusal
	default:
		return found, err
	}
}

// AboutFile is small print on what a file has besides the game that was read, and on its encoding. It may be empty.
func (v Voice) AboutFile(found pasted.Chess) string {
	var others string
	if found.Others > 0 && found.Line.Len() == 0 {
		others = Small(v.N("chat.file-has-more-positions", found.Others))
	} else if found.Others > 0 {
		others = Small(v.N("chat.file-has-more", found.Others))
	}
	return v.WithAssumedEncoding(discord.Message{Text: others}, found.Assumed).Text
}

func mayHoldChess(file discord.Attachment) bool {
	return slices.Contains([]string{".pgn", ".fen", ".epd", ".txt", ""}, strings.ToLower(path.Ext(file.Name))) || strings.HasPrefix(file.MediaType, "text/")
}

func isPicture(file discord.Attachment) bool { return strings.HasPrefix(file.MediaType, "image/") }
