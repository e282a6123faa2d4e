package storage

import (
	"time"

	"pawnpost/storage/ids"
)

// RecordKind names a feature's type of Record. It is UTF-8, not empty, and has no NUL.
type RecordKind string

// RecordKey tells apart a server's records of one kind. It is UTF-8, and sorts by byte.
type RecordKey string

// The limits of a Record. A change that passes one is refused.
const (
	MaxRecordKindBytes = 32
	MaxRecordKeyBytes  = 128
	MaxRecordBodyBytes = 1 << 20
	MaxRecordMembers   = 1000
)

// Record is a record of any kind that has no table of its own.
type Record struct {
	Kind    RecordKind
	Guild   ids.Guild
	Key     RecordKey
	Version Version
	// Members are all whom it names. A store never searches Key or Body for them. Members are
	// forgotten server by server, so a record without a Guild can name nobody.
	Members []ids.Member
	// Due is when it next needs looking at, or zero.
	Due time.Time
	// Body is JSON, or empty. It comes back spaced and escaped as json.Marshal writes it.
	Body []byte
}

// RecordQuery selects records of one server.
type RecordQuery struct {
	Guild ids.Guild
	// Kind may be empty, for all kinds, only if Member is set and Prefix and After are not.
	Kind RecordKind
	// Member selects the records that have them among their Members.
	Member ids.Member
	// Prefix selects the keys that begin with it, and After greater keys. Empty is no bound.
	Prefix, After RecordKey
	// Limit is the most records to return. Zero is no bound.
	Limit int
}
