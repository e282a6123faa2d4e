package miner

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/minedcsv"
)

const (
	idFormat           = "pp%d-%d-%d"
	maxCollectionBytes = 256 << 20
)

// gameName tells self-played games apart. A puzzle's ID holds it, so the file alone says
// where a run has to go on.
type gameName struct {
	seed   uint32
	number int
}

func (g gameName) puzzleID(ply int) puzzle.ID {
	return puzzle.ID(fmt.Sprintf(idFormat, g.seed, g.number, ply))
}

// collection is a file of mined puzzles, open for adding.
type collection struct {
	file      *os.File
	count     int
	ids       map[puzzle.ID]bool
	positions map[chess.Key]bool
	openers   map[opener]bool
	lastGame  map[uint32]int
}

// opener is the solution of an opening trap. Many games fall into the same one, from
// positions that differ only in what does not matter.
type opener string

func openerOf(p puzzle.Puzzle) (opener, bool) {
	return opener(fmt.Sprint(p.Solution)), p.Before.MoveNumber() <= openingMoves
}

func openCollection(path string) (*collection, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxCollectionBytes) {
		return nil, fmt.Errorf("cannot add to %s: it is not a plain file of at most %d MB", path, maxCollectionBytes>>20)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	c := &collection{
		file: file, ids: map[puzzle.ID]bool{}, positions: map[chess.Key]bool{},
		openers: map[opener]bool{}, lastGame: map[uint32]int{},
	}
	if err := c.load(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot add to %s: %w", path, err), file.Close())
	}
	return c, nil
}

// load reads the file and drops a last row that was cut short. A file with any other
// fault is left as it is.
func (c *collection) load() error {
	text, err := io.ReadAll(c.file)
	if err != nil {
		return err
	}
	if bytes.HasPrefix([]byte(minedcsv.Header), text) {
		_, err := c.file.WriteString(minedcsv.Header[len(text):])
		return err
	}
	whole := bytes.LastIndexByte(text, '\n') + 1
	puzzles, err := minedcsv.Parse(text)
	if err == nil && whole < len(text) {
		_, err = c.file.WriteString("\n") // Only the line break was missing.
	} else if err != nil && whole < len(text) {
		if puzzles, err = minedcsv.Parse(text[:whole]); err == nil {
			err = os.Truncate(c.file.Name(), int64(whole))
		}
	}
	for _, p := range puzzles {
		c.note(p)
	}
	return err
}

func (c *collection) note(p puzzle.Puzzle) {
	c.count++
	c.ids[p.ID], c.positions[p.Position().Key()] = true, true
	if trap, ok := openerOf(p); ok {
		c.openers[trap] = true
	}
	var game gameName
	var ply int
	if _, err := fmt.Sscanf(string(p.ID), idFormat, &game.seed, &game.number, &ply); err == nil {
		c.lastGame[game.seed] = max(c.lastGame[game.seed], game.number)
	}
}

func (c *collection) has(p puzzle.Puzzle) bool {
	trap, ok := openerOf(p)
	return c.ids[p.ID] || c.positions[p.Position().Key()] || ok && c.openers[trap]
}

func (c *collection) add(p puzzle.Puzzle) error {
	if _, err := c.file.WriteString(minedcsv.Row(p)); err != nil {
		return err
	}
	c.note(p)
	return nil
}

func (c *collection) close() error { return errors.Join(c.file.Sync(), c.file.Close()) }
