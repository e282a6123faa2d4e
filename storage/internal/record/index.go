package record

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// BandWidth groups ratings in the index of puzzles.
const BandWidth = 100

// PickedBy returns the themes under which that index has a puzzle. The empty theme is any.
func PickedBy(p storage.Puzzle) []puzzle.Theme {
	if p.Unlisted {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(append([]puzzle.Theme{""}, p.Themes...))))
}

// Distinct returns members' IDs once each and without nobody, in the order in which they first appear.
func Distinct(members ...ids.Member) []uint64 {
	distinct := make([]uint64, 0, len(members))
	for _, member := range members {
		if member != 0 && !slices.Contains(distinct, uint64(member)) {
			distinct = append(distinct, uint64(member))
		}
	}
	return distinct
}

// Traces returns how a member's ID shows in a stored body: as a field, and as a mention in a text.
func Traces(member ids.Member) (field, mention string) {
	return `"` + ids.Format(member) + `"`, "@" + ids.Format(member)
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

// LoadDue reads an entry of the index of due times, which has an ID or else a record's kind and key.
func LoadDue(at time.Time, kind storage.DueKind, guild, id uint64, recordKind, key []byte) (storage.Due, error) {
	due := storage.Due{At: at, Kind: kind, Guild: ids.Guild(guild)}
	switch kind {
	case storage.GameDue, storage.ChallengeDue:
		due.Game = game.ID(id)
	case storage.MemberDue:
		due.Member = ids.Member(id)
	case storage.TournamentDue:
		due.Tournament = tournament.ID(id)
	case storage.RecordDue:
		due.RecordKind, due.RecordKey = storage.RecordKind(recordKind), storage.RecordKey(key)
	case storage.ServerDue:
	default:
		return due, fmt.Errorf("%d is no kind of record", kind)
	}
	return due, nil
}
