package bolt

import (
	"context"
	"slices"

	"go.etcd.io/bbolt"
)

// Scrub overwrites the file's free pages with zeros. Until they are used again, they hold
// what erased and replaced records said. No other call may be under way.
func (s *Store) Scrub(ctx context.Context) error {
	// A damaged list of free pages might name one that is in use.
	if err := s.requireSoundPages(ctx); err != nil {
		return err
	}
	// bbolt may fall back on the older of its two headers, so a page has to be free under both.
	// An empty commit between them leaves no page that only the older one uses with a record in it.
	before, _, err := s.freePages(ctx)
	if err == nil {
		err = s.transact(s.update, func(*bbolt.Tx) error { return nil })
	}
	if err != nil {
		return inFile(s.path, err)
	}
	after, size, err := s.freePages(ctx)
	zeros := make([]byte, size)
	for i := 0; i < len(after) && err == nil; i++ {
		if _, inBoth := slices.BinarySearch(before, after[i]); inBoth {
			_, err = s.file.WriteAt(zeros, int64(after[i]*size))
		}
	}
	if err != nil {
		return err
	}
	return s.file.Sync()
}

func (s *Store) freePages(ctx context.Context) (free []uint64, pageSize uint64, err error) {
	free, err = read(ctx, s, func(tx *bbolt.Tx) ([]uint64, error) {
		pages, err := readHeader(s.file, tx)
		if err != nil {
			return nil, err
		}
		pageSize = pages.pageSize
		return pages.free()
	})
	return free, pageSize, err
}
