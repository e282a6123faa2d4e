package bolt

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"go.etcd.io/bbolt"
)

// The format is a decimal number under this key, in this and every later release.
const (
	identity  bucket = "pawnpost"
	formatKey string = "format"
)

// history lists the migrations: the first turns format 1 into 2, and so on. New
// tables and indexes exist, empty, before any of them runs.
//
// Whatever an older release would misread or drop needs a new format, even a new
// field. Its migration is then nil, and the older format can be read as it is.
type history []func(*bbolt.Tx) error

var released = history{
	nil, // Format 2 has new fields and kinds of notice, and the buckets of storage.Record and of packs.
}

// newerThan reports whether a file's format is from before the bucket, which then reads as empty.
func (b bucket) newerThan(tx *bbolt.Tx) bool {
	return (b == records || b == recordsByMember || b == packs || b == dropped) && string(identity.in(tx).Get([]byte(formatKey))) == "1"
}

func (h history) latest() int { return len(h) + 1 }

// rewrites reports whether a file of some format has to be upgraded before it is read.
func (h history) rewrites(format int) bool {
	return slices.ContainsFunc(h[format-1:], func(step func(*bbolt.Tx) error) bool { return step != nil })
}

func (h history) formatOf(tx *bbolt.Tx) (int, error) {
	found := identity.in(tx)
	if found == nil {
		return 0, &damage{"it seems to be another program's database", "check the path"}
	}
	format, err := strconv.Atoi(string(found.Get([]byte(formatKey))))
	switch {
	case err != nil || format < 1:
		return 0, damaged("its format version cannot be read")
	case format > h.latest():
		return 0, fmt.Errorf("%w (format %d, and this one reads up to %d); upgrade Pawnpost, or restore an older backup",
			ErrNewer, format, h.latest())
	default:
		return format, nil
	}
}

// stamp gives a file the latest format's number and buckets.
func (h history) stamp(tx *bbolt.Tx) error {
	for _, b := range append(allBuckets(), identity) {
		if _, err := tx.CreateBucketIfNotExists([]byte(b)); err != nil {
			return err
		}
	}
	if hasRowsToPack(tx) {
		if err := askToPack(tx); err != nil {
			return err
		}
	}
	return identity.in(tx).Put([]byte(formatKey), []byte(strconv.Itoa(h.latest())))
}

// upgrade runs the migrations that a store lacks, all in one transaction.
func (h history) upgrade(s *Store, safetyCopy bool) error {
	var format int
	err := s.view(func(tx *bbolt.Tx) (err error) {
		format, err = h.formatOf(tx)
		return err
	})
	if err != nil || format == h.latest() {
		return err
	}
	var newCopy string
	if safetyCopy {
		if newCopy, err = s.safetyCopy(fmt.Sprintf("%s.format-%d", s.path, format)); err != nil {
			return fmt.Errorf("cannot make a safety copy before upgrading: %w", err)
		}
	}
	err = s.transact(s.update, func(tx *bbolt.Tx) error {
		err := h.migrate(tx, format)
		if err != nil && newCopy != "" {
			// Nothing has been written, and a restart loop must not fill the disk.
			_ = os.Remove(newCopy)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot upgrade from format %d: %w", format, err)
	}
	return nil
}

func (h history) migrate(tx *bbolt.Tx, from int) error {
	return guard(func() error {
		if err := h.stamp(tx); err != nil {
			return err
		}
		for _, step := range h[from-1:] {
			if step == nil {
				continue
			}
			if err := step(tx); err != nil {
				return err
			}
		}
		return nil
	})
}
