package postgres

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/storage/internal/record"
)

// values are a statement's arguments, or a row's columns.
type values = []any

// table is how a record.Table is stored. Reading, versioned writing, Check and Import all
// follow from it.
type table struct {
	name string
	// all names every column, and keys those of the primary key, which come first.
	all, keys []string
	// others returns the values of the columns that are not the key, the version or the body.
	others func(record.Row) values
	// reread decodes and verifies a body, and returns the row that would store it.
	reread func(body []byte) (record.Row, error)
	// body is what a query has to select for the record's Decode.
	body string
	// Each statement takes the values of all, or else of the key and the version.
	insert, update, remove, absent, locate string
}

// define takes the names of the key's columns and of the rest, which end with version and body
// if the table has them. others returns the values of those before, and is nil if there are none.
func define[T any](kind record.Table[T], keys, rest string, others func(T) values) *table {
	t := &table{name: kind.Name, keys: strings.Fields(keys), all: strings.Fields(keys + " " + rest), body: "body::text"}
	if others != nil {
		t.others = func(row record.Row) values { return others(row.Record.(T)) }
	}
	t.reread = func(body []byte) (record.Row, error) {
		row, err := kind.Reread(body)
		if err == nil {
			row.Body, err = kind.Encode(row.Record.(T))
		}
		return row, err
	}
	var places, equal, same []string
	for i, column := range t.all {
		place := fmt.Sprintf("$%d", i+1)
		places, equal = append(places, place), append(equal, column+" = "+place)
		same = append(same, column+" IS NOT DISTINCT FROM "+place)
	}
	if t.has("body") {
		same[len(same)-1] = "body::text = " + places[len(places)-1]
	} else {
		t.body = keys + "::text"
	}
	where := t.byKey(len(t.keys))
	t.insert = fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", t.name, strings.Join(t.all, ", "), strings.Join(places, ", "))
	t.remove = fmt.Sprintf("DELETE FROM %s WHERE %s", t.name, where)
	t.locate = fmt.Sprintf("SELECT coalesce(max(ctid::text), '') FROM %s WHERE %s", t.name, strings.Join(append([]string{where}, same[len(t.keys):]...), " AND "))
	const ofOneRow = "WITH done AS (%s RETURNING 1) SELECT expect(count(*) = 1) FROM done"
	update := fmt.Sprintf("UPDATE %s SET %s WHERE %s", t.name, strings.Join(equal[len(t.keys):], ", "), where)
	t.update = fmt.Sprintf(ofOneRow, update)
	if t.has("version") {
		t.update = fmt.Sprintf(ofOneRow, update+" AND version + 1 = "+places[slices.Index(t.all, "version")])
		t.remove = fmt.Sprintf(ofOneRow, fmt.Sprintf("%s AND version = $%d", t.remove, len(t.keys)+1))
		t.absent = fmt.Sprintf("SELECT expect(NOT EXISTS (SELECT FROM %s WHERE %s))", t.name, where)
	}
	return t
}

func (t *table) has(column string) bool { return slices.Contains(t.all, column) }

// byKey is the condition that so many of the key's columns are the first arguments.
func (t *table) byKey(count int) string {
	condition := "true"
	for i, column := range t.keys[:count] {
		condition += fmt.Sprintf(" AND %s = $%d", column, i+1)
	}
	return condition
}

func keyValues(key record.Key) (all values) {
	for _, id := range key.IDs {
		all = append(all, id)
	}
	for _, name := range key.Names {
		all = append(all, []byte(name))
	}
	return all
}

// columns returns the values of all.
func (t *table) columns(row record.Row) values {
	all := keyValues(row.Key)
	if t.others != nil {
		all = append(all, t.others(row)...)
	}
	if t.has("version") {
		all = append(all, int64(row.Version))
	}
	if t.has("body") {
		all = append(all, string(row.Body))
	}
	return all
}

// statement returns what carries out a write.
func (t *table) statement(w record.Write) (string, values) {
	switch {
	case !w.Drop && w.Expected == 0:
		return t.insert, t.columns(w.Row)
	case !w.Drop:
		return t.update, t.columns(w.Row)
	case w.AnyVersion:
		return t.remove, keyValues(w.Key)
	case w.Expected == 0:
		return t.absent, keyValues(w.Key)
	default:
		return t.remove, append(keyValues(w.Key), int64(w.Expected))
	}
}
