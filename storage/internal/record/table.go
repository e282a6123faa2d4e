package record

import (
	"encoding/json"
	"strconv"

	"pawnpost/storage"
)

// Key identifies a record in its table. Keys sort by their IDs, and then by their names.
type Key struct {
	IDs   []uint64
	Names []string
}

func keyOf(ids ...uint64) Key { return Key{IDs: ids} }

func (k Key) named(names ...string) Key { return Key{k.IDs, names} }

// Row is a record of any table, with what every store keeps of it.
type Row struct {
	Table string
	Key   Key
	// Version is 1 for a type of record that has none.
	Version storage.Version
	Body    []byte
	// Record has the table's type. A store reads from it what it indexes.
	Record any
}

// String names the row. No two rows have the same name.
func (r Row) String() string {
	name := append(make([]byte, 0, 64), r.Table...)
	for _, id := range r.Key.IDs {
		name = strconv.AppendUint(append(name, ' '), id, 10)
	}
	for _, text := range r.Key.Names {
		name = strconv.AppendQuote(append(name, ' '), text)
	}
	return string(name)
}

// Table describes one type of record.
type Table[T any] struct {
	Name   string
	Encode func(T) ([]byte, error)
	Decode func([]byte) (T, error)
	// identify returns a record's key, and points to its version unless it has none.
	identify func(*T) (Key, *storage.Version)
	// verify, if set, is what a check asks of a record, beyond that it can be read.
	verify func(T) error
}

// AnyTable is a Table of any type of record.
type AnyTable interface {
	String() string
	Reread(body []byte) (Row, error)
}

func (t Table[T]) String() string { return t.Name }

// define describes a table whose records are stored as the JSON of another type.
func define[T, Stored any](name string, store func(*conversion, T) Stored, load func(Stored, *conversion) T,
	identify func(*T) (Key, *storage.Version)) Table[T] {
	encode := func(record T) ([]byte, error) {
		var c conversion
		stored := store(&c, record)
		if c.err != nil {
			return nil, c.err
		}
		return json.Marshal(stored)
	}
	decode := func(body []byte) (record T, err error) {
		var stored Stored
		if err := json.Unmarshal(body, &stored); err != nil {
			return record, err
		}
		var c conversion
		record = load(stored, &c)
		return record, c.err
	}
	return Table[T]{Name: name, Encode: encode, Decode: decode, identify: identify}
}

func (t Table[T]) verifiedBy(verify func(T) error) Table[T] {
	t.verify = verify
	return t
}

// Reread decodes and verifies a stored body, and returns its row.
func (t Table[T]) Reread(body []byte) (Row, error) {
	record, err := t.Decode(body)
	if err == nil && t.verify != nil {
		err = t.verify(record)
	}
	key, version := t.identify(&record)
	row := Row{Table: t.Name, Key: key, Version: 1, Body: body, Record: record}
	if version != nil {
		row.Version = *version
	}
	return row, err
}
