package bolt

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// A puzzle is a row of its own, or in a pack. Everyone's shelf also has the packs in the library's folder.
// Where an ID is in several places, a row comes first, then the packs in the file, and then the others.
const (
	packs   bucket = "packs"           // guild, name -> a bucket with packKey
	dropped bucket = "puzzles.dropped" // shelf, puzzle: packs never change, so this hides one in them
)

// packKey is alone in its bucket, so that no other change rewrites its pages.
var packKey = []byte("pack")

// nameOf names a pack by its content.
func nameOf(data []byte) string {
	const size = 12
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:size])
}

func putPack(tx *bbolt.Tx, guild ids.Guild, name string, data []byte) error {
	own, err := packs.in(tx).CreateBucketIfNotExists(shelvesOf(guild).named(name))
	if err != nil {
		return err
	}
	return own.Put(packKey, data)
}

// packKeys lists the keys in packs that begin with a prefix.
func packKeys(tx *bbolt.Tx, prefix key) (found []key) {
	if packs.newerThan(tx) {
		return nil
	}
	cursor := packs.in(tx).Cursor()
	for k, _ := cursor.Seek(prefix); k != nil && bytes.HasPrefix(k, prefix); k, _ = cursor.Next() {
		found = append(found, k)
	}
	return found
}

// placed is a pack, and where it is.
type placed struct {
	pack.Pack
	// key is set for a pack in the store's file, and path for any other.
	key  key
	path string
}

const mendPack = "no game is affected, so delete that pack and import its puzzles again"

// blame turns the pack's damage into the store's.
func (p placed) blame(err error) error {
	switch {
	case !errors.Is(err, pack.ErrDamaged):
		return err
	case p.path == "":
		return packs.damagedBy(p.key, err)
	default:
		return &damage{p.path + ": " + err.Error(), mendPack}
	}
}

func openPack(tx *bbolt.Tx, k key) (p placed, err error) {
	p.key = k
	p.Pack, err = pack.Open(pack.InMemory(packs.in(tx).Bucket(k).Get(packKey)))
	return p, p.blame(err)
}

// shelf is one shelf in a transaction.
type shelf struct {
	storage.Shelf
	tx    *bbolt.Tx
	packs []placed
}

func (s *Store) shelf(tx *bbolt.Tx, of storage.Shelf) (shelf, error) {
	found := shelf{Shelf: of, tx: tx}
	if of.Member != 0 || packs.newerThan(tx) {
		return found, nil
	}
	for _, k := range packKeys(tx, shelvesOf(of.Guild)) {
		p, err := openPack(tx, k)
		if err != nil {
			return found, err
		}
		found.packs = append(found.packs, p)
	}
	if of.Guild != 0 {
		return found, nil
	}
	outside, err := s.library.open()
	found.packs = append(found.packs, outside...)
	return found, err
}

func (s shelf) key(id puzzle.ID) key { return shelfKey(s.Shelf).named(string(id)) }

func (s shelf) hasRow(id puzzle.ID) bool { return puzzles.in(s.tx).Get(s.key(id)) != nil }

func (s shelf) hasDropped(id puzzle.ID) bool { return dropped.in(s.tx).Get(s.key(id)) != nil }

// packed returns the record of a puzzle that has no row, or nil.
func (s shelf) packed(id puzzle.ID) ([]byte, error) {
	if len(s.packs) == 0 || s.hasDropped(id) {
		return nil, nil
	}
	return lookIn(s.packs...).body(id)
}

// lookup finds IDs in the first of some packs that has them. It is quick for IDs that come in order, and for one goroutine.
type lookup []packFinder

type packFinder struct {
	*pack.Finder
	in placed
}

func lookIn(all ...placed) lookup {
	l := make(lookup, len(all))
	for i, p := range all {
		l[i] = packFinder{p.Finder(), p}
	}
	return l
}

// body returns a puzzle's record, or nil.
func (l lookup) body(id puzzle.ID) ([]byte, error) {
	for _, f := range l {
		if body, err := f.Body(id); body != nil || err != nil {
			return body, f.in.blame(err)
		}
	}
	return nil, nil
}

func (l lookup) has(id puzzle.ID) (bool, error) {
	for _, f := range l {
		if has, err := f.Has(id); has || err != nil {
			return has, f.in.blame(err)
		}
	}
	return false, nil
}

// eachIn visits the puzzles of the shelf's i-th pack that nothing hides, in order of ID.
func (s shelf) eachIn(i int, visit func(id puzzle.ID, body []byte) error) error {
	earlier := lookIn(s.packs[:i]...)
	return s.packs[i].blame(s.packs[i].Each(func(id puzzle.ID, body []byte) error {
		if hidden, err := earlier.has(id); hidden || err != nil || s.hasRow(id) || s.hasDropped(id) {
			return err
		}
		return visit(id, body)
	}))
}

// packedShelves lists everyone's shelf, and those of the servers that have a pack.
func packedShelves(tx *bbolt.Tx) []storage.Shelf {
	shelves := []storage.Shelf{{}}
	for _, k := range packKeys(tx, nil) {
		shelves = append(shelves, storage.Shelf{Guild: guildOf(k)})
	}
	return slices.Compact(shelves)
}

// eachPacked visits the record of every puzzle that has no row.
func (s *Store) eachPacked(tx *bbolt.Tx, visit func(body []byte) error) error {
	for _, of := range packedShelves(tx) {
		on, err := s.shelf(tx, of)
		for i := 0; i < len(on.packs) && err == nil; i++ {
			err = on.eachIn(i, func(_ puzzle.ID, body []byte) error { return visit(body) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findPuzzles is Store.find for puzzles.
func (s *Store) findPuzzles(tx *bbolt.Tx, search record.Search, load func(body []byte) error) error {
	of := storage.Shelf{Guild: ids.Guild(search.Key.IDs[0]), Member: ids.Member(search.Key.IDs[1])}
	k := puzzles.keyFor(search.Key)
	if !search.Prefix && puzzles.in(tx).Get(k) != nil {
		return findRows(tx, search, load)
	}
	on, err := s.shelf(tx, of)
	if err != nil || len(on.packs) == 0 {
		return cmp.Or(err, findRows(tx, search, load))
	}
	if search.Prefix {
		return on.list(search.Limit, load)
	}
	body, err := on.packed(puzzle.ID(search.Key.Names[0]))
	if body == nil {
		return err
	}
	return puzzles.damagedBy(k, load(body))
}

var errEnough = errors.New("enough")

// list loads the shelf's first puzzles in order of ID, or all if the limit is zero.
func (s shelf) list(limit int, load func(body []byte) error) error {
	prefix := shelfKey(s.Shelf)
	found, err := collect(s.tx, scan{bucket: puzzles, prefix: prefix, limit: limit}, func(k key, data []byte) (pack.Entry, error) {
		return pack.Entry{ID: puzzle.ID(k[len(prefix):]), Body: unmarshalRow(data).body}, nil
	})
	for i := 0; i < len(s.packs) && (err == nil || errors.Is(err, errEnough)); i++ {
		before := len(found)
		err = s.eachIn(i, func(id puzzle.ID, body []byte) error {
			if found = append(found, pack.Entry{ID: id, Body: body}); len(found)-before == limit {
				return errEnough
			}
			return nil
		})
	}
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	if slices.SortFunc(found, byID); limit > 0 {
		found = found[:min(len(found), limit)]
	}
	for _, e := range found {
		if err := load(e.Body); err != nil {
			return puzzles.damagedBy(s.key(e.ID), err)
		}
	}
	return nil
}

func byID(a, b pack.Entry) int { return cmp.Compare(a.ID, b.ID) }

func packEntry(row record.Row) pack.Entry {
	p, _ := row.Record.(storage.Puzzle)
	return pack.Entry{ID: p.ID, Rating: p.Rating, Themes: record.PickedBy(p), Body: row.Body}
}
