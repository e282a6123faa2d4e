package bolt

import (
	"cmp"
	"context"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// Export shows every record of one consistent view in its stored form, table by table,
// and returns the last ID that a notice was given. A body is valid only during its visit.
func (s *Store) Export(ctx context.Context, visit func(table string, body []byte) error) (storage.NoticeID, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.NoticeID, error) {
		for _, t := range record.Tables {
			err := scan{bucket: bucketOf(t)}.each(tx, func(_ key, data []byte) error {
				return cmp.Or(ctx.Err(), visit(t.String(), unmarshalRow(data).body))
			})
			if err != nil {
				return 0, err
			}
		}
		return storage.NoticeID(outbox.in(tx).Sequence()), nil
	})
}
