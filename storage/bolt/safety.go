package bolt

import (
	"context"
	"crypto/sha256"
	"fmt"

	"go.etcd.io/bbolt"
)

// safetyCopy leaves a durable copy of the store under a name, with a number added if that is
// taken by anything else. It never changes a file. If an upgrade that was cut short has left a
// sound copy of the same contents, that one serves, and made is empty.
func (s *Store) safetyCopy(name string) (made string, err error) {
	path := firstName(name, func(path string) bool { return !exists(path) || s.hasCopyAt(path) })
	if exists(path) {
		return "", syncFolder(path)
	}
	return path, s.Backup(path)
}

func (s *Store) hasCopyAt(path string) bool {
	if isAt(s.file, path) {
		return false
	}
	other, err := attach(path, true)
	if err != nil {
		return false
	}
	defer func() { _ = other.Close() }()
	theirs, theirErr := other.digest()
	ours, err := s.digest()
	return theirErr == nil && err == nil && theirs == ours
}

// digest hashes what all buckets hold, if the pages are sound. Files cannot be compared byte
// by byte, since a transaction that is cut short may have written to free pages.
func (s *Store) digest() (string, error) {
	if err := s.requireSoundPages(context.Background()); err != nil {
		return "", err
	}
	hash := sha256.New()
	err := s.view(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, b *bbolt.Bucket) error {
			_, _ = fmt.Fprintf(hash, "%q %d\n", name, b.Sequence())
			return b.ForEach(func(k, value []byte) error {
				_, err := fmt.Fprintf(hash, "%d %d %s%s", len(k), len(value), k, value)
				return err
			})
		})
	})
	return string(hash.Sum(nil)), err
}
