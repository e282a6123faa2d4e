package view

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/pgn"
	"pawnpost/storage"
)

const (
	// maxPlainFile and maxPart keep a file under Discord's 10 MB: PGN packs to less than a third.
	maxPlainFile = 8 << 20
	maxPart      = 24 << 20
)

// Archive gathers games as one PGN file, which is zipped if it is large and split if it is huge.
type Archive struct {
	// Day and Subject name the file.
	Day     time.Time
	Subject string
	// Intro is the message that carries the first file.
	Intro discord.Message
	// Send is given each message as it is ready.
	Send func(discord.Message) error

	text  bytes.Buffer
	parts int
}

// Add appends a game.
func (a *Archive) Add(g storage.Game) error {
	if a.text.Len() >= maxPart {
		if err := a.Flush(); err != nil {
			return err
		}
	}
	return pgn.Write(&a.text, Record(g))
}

// Flush sends what has been added, or the Intro alone if there is nothing.
func (a *Archive) Flush() error {
	m, file := a.Intro, discord.File{Name: datedName(a.Day, a.Subject), Data: bytes.Clone(a.text.Bytes())}
	if a.parts++; a.parts > 1 {
		m, file.Name = say("The games go on in this file."), fmt.Sprintf("%s-%d", file.Name, a.parts)
	}
	file.Name += ".pgn"
	a.text.Reset()
	var err error
	if len(file.Data) > maxPlainFile {
		file, err = zipped(file)
	}
	if len(file.Data) > 0 {
		m.Files = []discord.File{file}
	}
	if err != nil {
		return err
	}
	return a.Send(m)
}

func zipped(file discord.File) (discord.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.Create(file.Name)
	if err == nil {
		_, err = entry.Write(file.Data)
	}
	err = errors.Join(err, archive.Close())
	return discord.File{Name: file.Name + ".zip", Data: packed.Bytes()}, err
}
