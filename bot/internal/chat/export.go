package chat

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/flate"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/chess/pgn"
	"pawnpost/storage"
)

// gatherer adds games to a file. It may be run again from the start.
type gatherer func(ctx context.Context, add func(storage.Game) error) error

// Export ends a step of a slow call with a file of games. It is a step of its own, so that only
// the gathering is repeated if the file turns out large and has to wait for room.
func (b *Shard) Export(subject string, intro discord.Message, gather gatherer) (Answer, error) {
	step := func(ctx context.Context, c *Call) (Answer, error) {
		archive := Archive{Voice: c.Voice, Day: c.ID.Time(), Subject: subject, Intro: intro, Send: func(part discord.Message) error {
			return c.Job.Aside(ctx, func() error {
				if err := c.Reply(ctx, part); err != nil {
					return err
				}
				return c.Job.ShareRoom(ctx)
			})
		}}
		err := gather(ctx, func(g storage.Game) error {
			if err := c.Reserve(roomToGrow(archive.Size())); err != nil {
				return err
			}
			return archive.Add(g)
		})
		if err != nil {
			return nil, err
		}
		return c.ReplyWithFiles(archive.Rest())
	}
	return atBench(step), nil
}

// roomToGrow rounds up to the next size of file, so that a modest export waits for no large one.
func roomToGrow(size int) fair.Bytes {
	switch {
	case size <= SmallFile:
		return SmallFile
	case size <= mediumFile:
		return mediumFile
	default:
		return largeFile
	}
}

const (
	// maxPlainFile and maxPart keep a file under Discord's 10 MB: PGN packs to less than a third.
	maxPlainFile = 8 << 20
	maxPart      = 24 << 20
)

// Archive gathers games as one PGN file, which is zipped if it is large and split if it is huge.
// It keeps them zipped meanwhile, to save memory.
type Archive struct {
	Voice Voice
	// Day and Subject name the file.
	Day     time.Time
	Subject string
	// Intro is the message that carries the first file.
	Intro discord.Message
	// Send is given each message but the last, as it is ready.
	Send func(discord.Message) error

	part *part
	sent int
}

// part is one file while it is written.
type part struct {
	name   string
	size   int
	packed bytes.Buffer
	zip    *zip.Writer
	entry  io.Writer
}

func newPart(name string) (p *part, err error) {
	p = &part{name: name}
	p.zip = zip.NewWriter(&p.packed)
	p.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	p.entry, err = p.zip.Create(name)
	return p, err
}

func (p *part) Write(text []byte) (int, error) {
	p.size += len(text)
	return p.entry.Write(text)
}

func (p *part) file() (discord.File, error) {
	if err := p.zip.Close(); err != nil || p.size > maxPlainFile {
		return discord.File{Name: p.name + ".zip", Data: p.packed.Bytes()}, err
	}
	file := discord.File{Name: p.name, Data: make([]byte, p.size)}
	packed, err := zip.NewReader(bytes.NewReader(p.packed.Bytes()), int64(p.packed.Len()))
	if err != nil {
		return file, err
	}
	text, err := packed.File[0].Open()
	if err == nil {
		_, err = io.ReadFull(text, file.Data)
	}
	return file, err
}

// Size is the length of the PGN that has been added and not sent.
func (a *Archive) Size() int {
	if a.part == nil {
		return 0
	}
	return a.part.size
}

// Add appends a game.
func (a *Archive) Add(g storage.Game) (err error) {
	if a.Size() >= maxPart {
		full, err := a.Rest()
		if err != nil {
			return err
		}
		if err := a.Send(full); err != nil {
			return err
		}
	}
	if a.part == nil {
		name := DatedName(a.Day, a.Subject)
		if a.sent > 0 {
			name = fmt.Sprintf("%s-%d", name, a.sent+1)
		}
		if a.part, err = newPart(name + ".pgn"); err != nil {
			return err
		}
	}
	return pgn.Write(a.part, a.Voice.PGNRecord(g))
}

// Rest takes out what has not been sent, or the Intro alone if nothing was added.
func (a *Archive) Rest() (discord.Message, error) {
	m := a.Intro
	if a.sent++; a.sent > 1 {
		m = a.Voice.Say("chat.games-go-on")
	}
	if a.part == nil {
		return m, nil
	}
	file, err := a.part.file()
	m.Files, a.part = []discord.File{file}, nil
	return m, err
}
