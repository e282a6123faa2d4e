package postgres

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pawnpost/storage"
)

// values are a statement's arguments, or a row's columns.
type values = []any

// table describes one kind of record. Reading, versioned writing, Check and Import all
// follow from it.
type table[T any] struct {
	name string
	// keys names the primary key's columns, and others the rest but for version and body.
	keys, others string
	// columns returns the values of keys and then of others.
	columns func(T) values
	encode  func(T) ([]byte, error)
	decode  func([]byte) (T, error)

	// The rest is optional.

	// version points to the record's version. Records without one are only ever added
	// and dropped.
	version func(*T) *storage.Version
	// serial points to an ID that the database gives out, which the body leaves out.
	serial func(*T) *storage.NoticeID
	// verify is what Check asks of a record, beyond that it can be read.
	verify func(T) error

	layout
}

// layout is what can be said of a table without its type of record.
type layout struct {
	// all names every column, of which the first keyCount are the key.
	all      []string
	keyCount int
	// selected is what a query has to select for load.
	selected string
	// byKey is the condition that the key is the first arguments.
	byKey string
	// Each statement takes the values of all, or else of the key and the version.
	insert, update, remove, absent, locate string
}

// anyTable is a table of any kind of record.
type anyTable interface {
	describe() (name string, l layout)
	// reread decodes and verifies a body, and returns the row that would store it.
	reread(body []byte, serial storage.NoticeID) (values, error)
}

func define[T any](t table[T]) *table[T] {
	t.all, t.keyCount = strings.Fields(t.keys+" "+t.others), len(strings.Fields(t.keys))
	if t.version != nil {
		t.all = append(t.all, "version")
	}
	t.selected = t.keys + "::text, 0"
	if t.encode != nil {
		t.all, t.selected = append(t.all, "body"), "body::text, 0"
	}
	if t.serial != nil {
		t.selected = "body::text, id"
	}
	var places, equal, same []string
	for i, column := range t.all {
		place := fmt.Sprintf("$%d", i+1)
		places, equal = append(places, place), append(equal, column+" = "+place)
		same = append(same, column+" IS NOT DISTINCT FROM "+place)
	}
	if t.encode != nil {
		same[len(same)-1] = "body::text = " + places[len(places)-1]
	}
	where := strings.Join(equal[:t.keyCount], " AND ")
	t.byKey = where
	t.insert = fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", t.name, strings.Join(t.all, ", "), strings.Join(places, ", "))
	t.remove = fmt.Sprintf("DELETE FROM %s WHERE %s", t.name, where)
	t.locate = fmt.Sprintf("SELECT coalesce(max(ctid::text), '') FROM %s WHERE %s", t.name, strings.Join(append([]string{where}, same[t.keyCount:]...), " AND "))
	const ofOneRow = "WITH done AS (%s RETURNING 1) SELECT expect(count(*) = 1) FROM done"
	update := fmt.Sprintf("UPDATE %s SET %s WHERE %s", t.name, strings.Join(equal[t.keyCount:], ", "), where)
	t.update = fmt.Sprintf(ofOneRow, update)
	if t.version != nil {
		t.update = fmt.Sprintf(ofOneRow, update+" AND version + 1 = "+places[slices.Index(t.all, "version")])
		t.remove = fmt.Sprintf(ofOneRow, fmt.Sprintf("%s AND version = $%d", t.remove, t.keyCount+1))
		t.absent = fmt.Sprintf("SELECT expect(NOT EXISTS (SELECT FROM %s WHERE %s))", t.name, where)
	}
	return &t
}

func (t *table[T]) describe() (string, layout) { return t.name, t.layout }

// row returns the values of all columns.
func (t *table[T]) row(record T) (values, error) {
	row := t.columns(record)
	if t.version != nil {
		row = append(row, int64(*t.version(&record)))
	}
	if t.serial != nil {
		*t.serial(&record) = 0
	}
	if t.encode == nil {
		return row, nil
	}
	body, err := t.encode(record)
	if err != nil {
		return nil, fmt.Errorf("cannot store %s: %w", at(t.name, row[:t.keyCount]), err)
	}
	return append(row, string(body)), nil
}

func (t *table[T]) load(body []byte, serial storage.NoticeID) (T, error) {
	record, err := t.decode(body)
	if t.serial != nil {
		*t.serial(&record) = cmp.Or(serial, *t.serial(&record))
	}
	return record, err
}

func (t *table[T]) reread(body []byte, serial storage.NoticeID) (values, error) {
	record, err := t.load(body, serial)
	if err == nil && t.verify != nil {
		err = t.verify(record)
	}
	if err != nil {
		return nil, err
	}
	return t.row(record)
}

// write is one statement of a commit. Its place names the row that it locks.
type write struct {
	place, sql string
	args       values
}

// put returns the write that stores a record with its next version.
func (t *table[T]) put(record T) (write, error) {
	sql := t.insert
	if t.version != nil {
		version := t.version(&record)
		if *version++; *version != 1 {
			sql = t.update
		}
	}
	row, err := t.row(record)
	if err != nil {
		return write{}, err
	}
	return write{at(t.name, row[:t.keyCount]), sql, row}, nil
}

// replace returns the write that overwrites a stored record that has no version.
func (t *table[T]) replace(record T) (write, error) {
	w, err := t.put(record)
	w.sql = t.update
	return w, err
}

// drop returns the write that removes a record.
func (t *table[T]) drop(record T) (write, error) {
	key := t.columns(record)[:t.keyCount]
	switch place := at(t.name, key); {
	case t.version == nil:
		return write{place, t.remove, key}, nil
	case *t.version(&record) == 0:
		return write{place, t.absent, key}, nil
	default:
		return write{place, t.remove, append(key, int64(*t.version(&record)))}, nil
	}
}

// at names a row.
func at(table string, key values) string {
	name := []byte(table)
	for _, part := range key {
		if text, is := part.([]byte); is {
			name = fmt.Appendf(name, " %q", text)
		} else {
			name = fmt.Appendf(name, " %d", part)
		}
	}
	return string(name)
}
