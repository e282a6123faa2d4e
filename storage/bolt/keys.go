package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"time"

	"go.etcd.io/bbolt"
)

// key is a sequence of big-endian numbers, so that byte order is their order.
type key []byte

const (
	numberSize = 8
	timeSize   = 12
	signBit    = 1 << 63
)

func keyOf(numbers ...uint64) key {
	return make(key, 0, (len(numbers)+1)*numberSize).with(numbers...)
}

// timeKey holds any time to the nanosecond, the zero time included.
func timeKey(t time.Time) key {
	return binary.BigEndian.AppendUint32(keyOf(uint64(t.Unix())^signBit), uint32(t.Nanosecond()))
}

func (k key) with(numbers ...uint64) key {
	for _, n := range numbers {
		k = binary.BigEndian.AppendUint64(k, n)
	}
	return k
}

// named ends the key with names, which a NUL separates.
func (k key) named(names ...string) key { return append(k, strings.Join(names, "\x00")...) }

// number returns the key's i-th number.
func (k key) number(i int) uint64 { return binary.BigEndian.Uint64(k[i*numberSize:]) }

// last returns the key's last number, as a key.
func (k key) last() key { return k[len(k)-numberSize:] }

// withoutSecond returns the key without its second number.
func (k key) withoutSecond() key { return slices.Concat(k[:numberSize], k[2*numberSize:]) }

// cutTime returns the time with which the key begins, and the rest.
func (k key) cutTime() (time.Time, key) {
	return time.Unix(int64(k.number(0)^signBit), int64(binary.BigEndian.Uint32(k[numberSize:]))).UTC(), k[timeSize:]
}

// scan selects the keys of a bucket that begin with a prefix.
type scan struct {
	bucket bucket
	prefix key
	// upFrom, if set, is the least key to select.
	upFrom key
	// downFrom, if set, makes the scan descend from the greatest key up to it.
	downFrom key
	// limit is the most keys to select, if it is positive.
	limit int
}

// newestFirst scans the IDs after a prefix that are below a bound. No bound, which is
// zero, wraps round to the greatest ID.
func newestFirst(b bucket, prefix key, before uint64, limit int) scan {
	return scan{bucket: b, prefix: prefix, downFrom: prefix.with(before - 1), limit: limit}
}

// errSkip is how a visit leaves a key out of what is collected, and out of the limit.
var errSkip = errors.New("skip")

// each visits each selected key and its verified value.
func (s scan) each(tx *bbolt.Tx, visit func(key, []byte) error) error {
	if s.bucket.newerThan(tx) {
		return nil
	}
	cursor := s.bucket.in(tx).Cursor()
	next := cursor.Next
	var k, sealed []byte
	if s.upFrom != nil {
		k, sealed = cursor.Seek(s.upFrom)
	} else if s.downFrom == nil {
		k, sealed = cursor.Seek(s.prefix)
	} else {
		next = cursor.Prev
		if k, sealed = cursor.Seek(s.downFrom); k == nil {
			k, sealed = cursor.Last()
		} else if !bytes.Equal(k, s.downFrom) {
			k, sealed = cursor.Prev()
		}
	}
	for count := 0; k != nil; k, sealed = next() {
		// The key that ends the scan is verified too: damage must not shorten a list.
		value, err := s.bucket.unseal(k, sealed)
		if err != nil || !bytes.HasPrefix(k, s.prefix) {
			return err
		}
		if err = visit(k, value); errors.Is(err, errSkip) {
			continue
		}
		if count++; err != nil || count == s.limit {
			return err
		}
	}
	return nil
}

// collect converts each selected key and its verified value.
func collect[T any](tx *bbolt.Tx, s scan, convert func(key, []byte) (T, error)) (items []T, err error) {
	err = s.each(tx, func(k key, value []byte) error {
		item, err := convert(k, value)
		if err == nil {
			items = append(items, item)
		}
		return err
	})
	return items, err
}
