package bolt

import (
	"cmp"
	"context"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
)

// Export shows every record of one consistent view in its stored form, table by table,
// and returns the last ID that a notice was given. A body is valid only during its visit.
func (s *Store) Export(ctx context.Context, visit func(table string, body []byte) error) (storage.NoticeID, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.NoticeID, error) {
		names, _ := allBuckets()
		for _, name := range names {
			_, err := collect(tx, scan{bucket: name}, func(_ key, data []byte) (struct{}, error) {
				return struct{}{}, cmp.Or(ctx.Err(), visit(string(name), unmarshalRow(data).body), errSkip)
			})
			if err != nil {
				return 0, err
			}
		}
		return storage.NoticeID(outbox.in(tx).Sequence()), nil
	})
}
