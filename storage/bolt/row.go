package bolt

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// bucket is the stored name of a table or an index.
type bucket string

func (b bucket) in(tx *bbolt.Tx) *bbolt.Bucket { return tx.Bucket([]byte(b)) }

func checksum(k key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(k), crc32.IEEETable, value)
}

// seal adds a checksum of the key and the value. bbolt keeps none of its own.
func seal(k key, value []byte) []byte {
	sealed := append(make([]byte, 0, len(value)+crc32.Size), value...)
	return binary.BigEndian.AppendUint32(sealed, checksum(k, value))
}

func (b bucket) unseal(k key, sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(sealed[end:]) != checksum(k, sealed[:end]) {
		return nil, b.damaged(k, "its checksum is wrong")
	}
	return sealed[:end], nil
}

func (b bucket) damaged(k key, cause string) error { return damaged("%s: %s", b.at(k), cause) }

// damagedBy is damage with an error as its cause, if there is one.
func (b bucket) damagedBy(k key, err error) error {
	if err == nil {
		return nil
	}
	return b.damaged(k, err.Error())
}

// at names a place in the bucket, for an error.
func (b bucket) at(k key) string {
	if len(k) == numberSize {
		return fmt.Sprintf("%s %d", b, k.number(0))
	}
	return fmt.Sprintf("%s %.48x", b, []byte(k))
}

// entry is a record's place in an index. Its key must identify the record.
type entry struct {
	index bucket
	key   key
	value []byte
}

func (e entry) samePlace(other entry) bool {
	return e.index == other.index && bytes.Equal(e.key, other.key)
}

// row is a stored record. Its version and the places of its index entries stand
// before the body, so that replacing a game does not mean replaying the old one.
// A record that does not exist is the zero row.
type row struct {
	version storage.Version
	entries []entry
	body    []byte
}

func (r row) marshal() []byte {
	data := binary.AppendUvarint(make([]byte, 0, len(r.body)+64*len(r.entries)+16), uint64(r.version))
	data = binary.AppendUvarint(data, uint64(len(r.entries)))
	for _, e := range r.entries {
		data = append(append(data, byte(len(e.index))), e.index...)
		data = append(append(data, byte(len(e.key))), e.key...)
	}
	return append(data, r.body...)
}

// unmarshalRow reads a row, without the values of its entries. The checksum has
// vouched for the lengths in it.
func unmarshalRow(data []byte) row {
	version, size := binary.Uvarint(data)
	count, countSize := binary.Uvarint(data[size:])
	r := row{version: storage.Version(version), entries: make([]entry, count)}
	data = data[size+countSize:]
	field := func() []byte {
		end := 1 + int(data[0])
		text := data[1:end]
		data = data[end:]
		return text
	}
	for i := range r.entries {
		r.entries[i] = entry{index: bucket(field()), key: field()}
	}
	r.body = data
	return r
}

func (b bucket) row(tx *bbolt.Tx, k key) (row, error) {
	if b.newerThan(tx) {
		return row{}, nil
	}
	sealed := b.in(tx).Get(k)
	if sealed == nil {
		return row{}, nil
	}
	data, err := b.unseal(k, sealed)
	if err != nil {
		return row{}, err
	}
	return unmarshalRow(data), nil
}

// write replaces a row, or removes it if next is the zero row.
type write struct {
	table bucket
	key   key
	// expected is the version that the row must have, unless anyVersion is set.
	expected   storage.Version
	anyVersion bool
	next       row
	// sealed is next as it is stored.
	sealed []byte
}

func writeOf(planned record.Write) write {
	table := bucket(planned.Table)
	w := write{table: table, key: table.keyFor(planned.Key), expected: planned.Expected, anyVersion: planned.AnyVersion}
	if !planned.Drop {
		w.next = row{version: planned.Version, entries: entriesOf(planned.Row), body: planned.Body}
		w.sealed = seal(w.key, w.next.marshal())
	}
	return w
}

// verify changes nothing. It returns the row that the write will replace.
func (w write) verify(tx *bbolt.Tx) (row, error) {
	old, err := w.table.row(tx, w.key)
	if err == nil && !w.anyVersion && old.version != w.expected {
		err = storage.ErrConflict
	}
	return old, err
}

// apply touches only the index entries that change, since each costs pages.
func (w write) apply(tx *bbolt.Tx, old row) error {
	for _, e := range old.entries {
		if slices.ContainsFunc(w.next.entries, e.samePlace) {
			continue
		}
		if err := e.index.in(tx).Delete(e.key); err != nil {
			return err
		}
	}
	for _, e := range w.next.entries {
		if len(e.value) == 0 && slices.ContainsFunc(old.entries, e.samePlace) {
			continue
		}
		index, sealed := e.index.in(tx), seal(e.key, e.value)
		if bytes.Equal(index.Get(e.key), sealed) {
			continue
		}
		if err := index.Put(e.key, sealed); err != nil {
			return err
		}
	}
	if w.sealed == nil {
		return w.table.in(tx).Delete(w.key)
	}
	return w.table.in(tx).Put(w.key, w.sealed)
}
