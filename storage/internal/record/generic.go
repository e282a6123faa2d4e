package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedRecord struct {
	Kind    string          `json:"kind"`
	Guild   uint64          `json:"guild,string,omitzero"`
	Key     string          `json:"key,omitzero"`
	Version uint64          `json:"version,omitzero"`
	Members []decimal       `json:"members,omitempty"`
	Due     time.Time       `json:"due,omitzero"`
	Body    json.RawMessage `json:"body,omitempty"`
}

// EncodeRecord returns a record's stored form.
func EncodeRecord(r storage.Record) ([]byte, error) {
	c := new(conversion)
	if len(r.Body) > 0 {
		// Escaping can lengthen a body, and what is read back must fit too.
		r.Body, c.err = json.Marshal(json.RawMessage(r.Body))
	}
	if r.Kind == "" || strings.Contains(string(r.Kind), "\x00") {
		c.fail(errors.New("its kind is empty or has a NUL"))
	}
	if !utf8.ValidString(string(r.Kind)) || !utf8.ValidString(string(r.Key)) || !utf8.Valid(r.Body) {
		c.fail(errors.New("its kind, key or body is not UTF-8"))
	}
	c.limit("bytes in its kind", len(r.Kind), storage.MaxRecordKindBytes)
	c.limit("bytes in its key", len(r.Key), storage.MaxRecordKeyBytes)
	c.limit("bytes in its body", len(r.Body), storage.MaxRecordBodyBytes)
	c.limit("members", len(r.Members), storage.MaxRecordMembers)
	return encode(c, storedRecord{
		Kind: string(r.Kind), Guild: uint64(r.Guild), Key: string(r.Key), Version: uint64(r.Version),
		Members: each(r.Members, storeID), Due: r.Due.UTC(), Body: r.Body,
	})
}

func (c *conversion) limit(what string, count, most int) {
	if count > most {
		c.fail(fmt.Errorf("it has %d %s, and the limit is %d", count, what, most))
	}
}

// DecodeRecord reads a record's stored form.
func DecodeRecord(data []byte) (storage.Record, error) { return decode(data, storedRecord.load) }

func (s storedRecord) load(c *conversion) storage.Record {
	return storage.Record{
		Kind: storage.RecordKind(s.Kind), Guild: ids.Guild(s.Guild), Key: storage.RecordKey(s.Key), Version: storage.Version(s.Version),
		Members: loadIDs[ids.Member](c, s.Members), Due: s.Due.UTC(), Body: s.Body,
	}
}

// Distinct returns members' IDs as an index has them: in order, once each, and without nobody.
func Distinct(members ...ids.Member) []uint64 {
	distinct := make([]uint64, 0, len(members))
	for _, member := range members {
		if member != 0 {
			distinct = append(distinct, uint64(member))
		}
	}
	slices.Sort(distinct)
	return slices.Compact(distinct)
}

// FirstKey returns the least key that a query can select, or why the query is malformed.
func FirstKey(q storage.RecordQuery) (storage.RecordKey, error) {
	if q.Kind == "" && (q.Member == 0 || q.Prefix != "" || q.After != "") {
		return "", errors.New("a query for records needs a kind, unless it selects by member alone")
	}
	if q.After == "" {
		return q.Prefix, nil
	}
	return max(q.Prefix, q.After+"\x00"), nil
}
