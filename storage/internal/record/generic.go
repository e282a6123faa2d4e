package record

import (
	"encoding/json"
	"errors"
	"fmt"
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

func storeRecord(c *conversion, r storage.Record) storedRecord {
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
	if r.Guild == 0 && len(r.Members) > 0 {
		c.fail(errors.New("it names members but has no server, so no erasure would reach it"))
	}
	c.limit("bytes in its kind", len(r.Kind), storage.MaxRecordKindBytes)
	c.limit("bytes in its key", len(r.Key), storage.MaxRecordKeyBytes)
	c.limit("bytes in its body", len(r.Body), storage.MaxRecordBodyBytes)
	c.limit("members", len(r.Members), storage.MaxRecordMembers)
	return storedRecord{
		Kind: string(r.Kind), Guild: uint64(r.Guild), Key: string(r.Key), Version: uint64(r.Version),
		Members: each(r.Members, storeID), Due: r.Due.UTC(), Body: r.Body,
	}
}

func (c *conversion) limit(what string, count, most int) {
	if count > most {
		c.fail(fmt.Errorf("it has %d %s, and the limit is %d", count, what, most))
	}
}

func (s storedRecord) load(c *conversion) storage.Record {
	return storage.Record{
		Kind: storage.RecordKind(s.Kind), Guild: ids.Guild(s.Guild), Key: storage.RecordKey(s.Key), Version: storage.Version(s.Version),
		Members: loadIDs[ids.Member](c, s.Members), Due: s.Due.UTC(), Body: s.Body,
	}
}
