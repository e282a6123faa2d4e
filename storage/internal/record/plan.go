package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pawnpost/storage"
)

// Write stores a row or drops it. It is a conflict unless the stored row has the Expected
// version, where zero means that there is none, or AnyVersion is set.
type Write struct {
	Row
	Drop       bool
	Expected   storage.Version
	AnyVersion bool
	// place is the row's name.
	place string
}

// Plan returns the writes of a change's records, or why it is malformed. They are in one
// order that all plans keep to, so that commits which lock their rows cannot deadlock.
// The receipt, new notices and an erasure are left to the store.
func Plan(change storage.Change) ([]Write, error) {
	var p planner
	add(&p, Games.Put, change.Games)
	add(&p, Challenges.Put, change.Challenges)
	add(&p, Members.Put, change.Members)
	add(&p, Shards.Put, change.Shards)
	add(&p, Servers.Put, change.Servers)
	add(&p, Puzzles.Put, change.Puzzles)
	add(&p, Attempts.Put, change.Attempts)
	add(&p, Posts.Put, change.PuzzlePosts)
	add(&p, Tournaments.Put, change.Tournaments)
	add(&p, Records.Put, change.Records)
	add(&p, Rulings.Put, change.Rulings)
	add(&p, Reviews.Put, change.Reviews)
	add(&p, Rulings.replace, change.Redacted)
	add(&p, Puzzles.drop, change.DropPuzzles)
	add(&p, Attempts.drop, change.DropAttempts)
	add(&p, Challenges.drop, change.DropChallenges)
	add(&p, Members.drop, change.DropMembers)
	add(&p, Records.drop, change.DropRecords)
	add(&p, Notices.drop, change.DropNotices)
	if change.EraseServer != 0 && len(p.writes)+len(change.Notices) > 0 {
		return nil, errors.New("a change that erases a server can hold no other record")
	}
	slices.SortFunc(p.writes, func(a, b Write) int { return cmp.Compare(a.place, b.place) })
	for i, w := range p.writes {
		if i > 0 && w.place == p.writes[i-1].place && w.Table != Notices.Name {
			return nil, fmt.Errorf("%s appears twice in one change", w.place)
		}
	}
	return p.writes, p.err
}

type planner struct {
	writes []Write
	err    error
}

func add[T any](p *planner, toWrite func(T) (Write, error), records []T) {
	for _, record := range records {
		w, err := toWrite(record)
		w.place = w.String()
		p.writes, p.err = append(p.writes, w), cmp.Or(p.err, err)
	}
}

// Put returns the write that stores a record with its next version.
func (t Table[T]) Put(record T) (w Write, err error) {
	key, version := t.identify(&record)
	if version != nil {
		w.Expected = *version
		*version++
	}
	w.Row = Row{Table: t.Name, Key: key, Version: w.Expected + 1, Record: record}
	if w.Body, err = t.Encode(record); err != nil {
		err = fmt.Errorf("cannot store %s: %w", w.Row, err)
	}
	return w, err
}

// replace returns the write that overwrites a stored record that has no version.
func (t Table[T]) replace(record T) (Write, error) {
	w, err := t.Put(record)
	w.Expected = w.Version
	return w, err
}

func (t Table[T]) drop(record T) (Write, error) {
	key, version := t.identify(&record)
	w := Write{Row: Row{Table: t.Name, Key: key}, Drop: true, AnyVersion: version == nil}
	if version != nil {
		w.Expected = *version
	}
	return w, nil
}
