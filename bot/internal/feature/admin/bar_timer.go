package admin

import (
	"context"

	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// barTimerRecord falls due when the first of a server's timed bars ends. It names nobody, so a bar
// ends on time even for a member who has been forgotten.
const (
	barTimerRecord storage.RecordKind = "bar_timer"
	barTimerKey    storage.RecordKey  = "next"
)

// saveBars drafts a server's record, with the timer for its bars.
func (f *feature) saveBars(ctx context.Context, tx *host.Tx, s storage.Server) error {
	tx.Servers = append(tx.Servers, s)
	timer, err := f.Store.Record(ctx, s.ID, barTimerRecord, barTimerKey)
	if len(s.Club.TimedBars) > 0 {
		timer.Due = s.Club.TimedBars[0].Ends
		tx.Records = append(tx.Records, timer)
	} else if timer.Version != 0 {
		tx.DropRecords = append(tx.DropRecords, timer)
	}
	return err
}

// liftEndedBars logs each as of its own end, however late that is noticed.
func (f *feature) liftEndedBars(ctx context.Context, due storage.Due) (err error) {
	for more := true; more && err == nil; {
		err = f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			s, err := f.Store.Server(ctx, due.Guild)
			if more = len(s.Club.TimedBars) > 0 && !s.Club.TimedBars[0].Ends.After(tx.Now); err != nil || !more {
				return err
			}
			ended := s.Club.TimedBars[0]
			lift(&s.Club, ended.Member)
			id, err := f.freeRulingID(ctx, s.ID, ids.EventAt(ended.Ends))
			if err != nil {
				return err
			}
			tx.Rulings = []storage.Ruling{{ID: id, Guild: s.ID, Kind: storage.BarExpired, Member: ended.Member}}
			return f.saveBars(ctx, tx, s)
		})
	}
	return err
}

// freeRulingID returns the first ID from id on that the log does not have.
func (f *feature) freeRulingID(ctx context.Context, guild ids.Guild, id ids.Event) (ids.Event, error) {
	for ; ; id++ {
		if _, taken, err := f.ruling(ctx, guild, id); err != nil || !taken {
			return id, err
		}
	}
}
