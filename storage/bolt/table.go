package bolt

import (
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
)

// table describes one kind of record. Reading, versioned writing, the upkeep of
// indexes and Check all follow from it.
type table[T any] struct {
	name   bucket
	key    func(T) key
	encode func(T) ([]byte, error)
	decode func([]byte) (T, error)

	// The rest is optional.

	// version points to the record's version. Records without one are only ever
	// added and dropped.
	version func(*T) *storage.Version
	// entries lists the record's entries in indexes, which are all among indexes.
	entries func(T) []entry
	indexes []bucket
	// verify is what Check asks of a record, beyond that it can be read.
	verify func(*bbolt.Tx, T) error
}

// anyTable is a table of any kind of record.
type anyTable interface {
	buckets() (records bucket, indexes []bucket)
	// rebuild decodes and verifies a row, and returns the write that would store it.
	rebuild(tx *bbolt.Tx, k key, r row) (write, error)
}

func (t table[T]) buckets() (bucket, []bucket) { return t.name, t.indexes }

// get returns a record, or storage.ErrNotFound.
func (t table[T]) get(tx *bbolt.Tx, k key) (record T, err error) {
	r, err := t.name.row(tx, k)
	switch {
	case err != nil:
		return record, err
	case r.version == 0:
		return record, storage.ErrNotFound
	default:
		return t.load(k, r)
	}
}

// getOr returns a record, or blank if none is stored.
func (t table[T]) getOr(tx *bbolt.Tx, blank T) (T, error) {
	k := t.key(blank)
	r, err := t.name.row(tx, k)
	if err != nil || r.version == 0 {
		return blank, err
	}
	return t.load(k, r)
}

func (t table[T]) load(k key, r row) (T, error) {
	record, err := t.decode(r.body)
	if err != nil {
		return record, t.name.damaged(k, err.Error())
	}
	return record, nil
}

// list returns the records of an index whose keys end in the record's ID.
func (t table[T]) list(tx *bbolt.Tx, s scan) ([]T, error) {
	return collect(tx, s, func(k key, _ []byte) (T, error) { return t.listed(tx, s.bucket, k, k.last()) })
}

// selected returns the records that a scan of the table's own keys selects.
func (t table[T]) selected(tx *bbolt.Tx, s scan) ([]T, error) {
	s.bucket = t.name
	return collect(tx, s, func(k key, data []byte) (T, error) { return t.load(k, unmarshalRow(data)) })
}

// listed returns the record to which an entry of an index points.
func (t table[T]) listed(tx *bbolt.Tx, index bucket, entry, k key) (T, error) {
	record, err := t.get(tx, k)
	if errors.Is(err, storage.ErrNotFound) {
		err = index.damaged(entry, "its record is missing")
	}
	return record, err
}

// put returns the write that stores a record with its next version.
func (t table[T]) put(record T) (write, error) {
	if t.version != nil {
		*t.version(&record)++
	}
	w := t.describe(record)
	body, err := t.encode(record)
	if err != nil {
		return w, fmt.Errorf("cannot store %s: %w", t.name.at(w.key), err)
	}
	w.next.body = body
	w.sealed = seal(w.key, w.next.marshal())
	return w, nil
}

// replace returns the write that overwrites a stored record that has no version.
func (t table[T]) replace(record T) (write, error) {
	w, err := t.put(record)
	w.expected = w.next.version
	return w, err
}

// describe returns the write, less its body, that leaves a record as it is given.
func (t table[T]) describe(record T) write {
	w := write{table: t.name, key: t.key(record), next: row{version: 1}}
	if t.version != nil {
		w.next.version = *t.version(&record)
	}
	if t.entries != nil {
		w.next.entries = t.entries(record)
	}
	w.expected = w.next.version - 1
	return w
}

// drop returns the write that removes a record.
func (t table[T]) drop(record T) (write, error) {
	w := write{table: t.name, key: t.key(record), anyVersion: t.version == nil}
	if t.version != nil {
		w.expected = *t.version(&record)
	}
	return w, nil
}

func (t table[T]) rebuild(tx *bbolt.Tx, k key, r row) (write, error) {
	record, err := t.load(k, r)
	if err != nil {
		return write{}, err
	}
	if t.verify != nil {
		if err := t.verify(tx, record); err != nil {
			return write{}, t.name.damaged(k, err.Error())
		}
	}
	return t.describe(record), nil
}
