package digest

import (
	"context"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A week ends on Monday at this hour, in the server's zone.
const closingHour = 9

const (
	calendarKey storage.RecordKey = "next"
	// slack is more than a change of zone can make a week longer or shorter.
	slack = 2 * game.Day
)

// week is the time that one digest covers, up to but not including To.
type week struct{ From, To time.Time }

func (w week) has(t time.Time) bool { return !t.Before(w.From) && t.Before(w.To) }

// calendar has the latest week that was closed.
type calendar = host.Record[week]

// latestClose returns the last end of a week that is not after a time.
func latestClose(at time.Time, zone *time.Location) time.Time {
	local := at.In(zone)
	end := time.Date(local.Year(), local.Month(), local.Day()-int(local.Weekday()+7-time.Monday)%7, closingHour, 0, 0, 0, zone)
	if end.After(at) {
		return end.AddDate(0, 0, -7)
	}
	return end
}

// nextClose never ends a week again because the zone has changed.
func (w week) nextClose(now time.Time, zone *time.Location) time.Time {
	if soonest := w.To.Add(slack); now.Before(soonest) {
		now = soonest
	}
	return latestClose(now, zone).AddDate(0, 0, 7).UTC()
}

// following returns the latest week that is over. It begins where w ended, unless weeks were missed.
func (w week) following(now time.Time, zone *time.Location) week {
	end := latestClose(now, zone)
	next := week{end.AddDate(0, 0, -7).UTC(), end.UTC()}
	if next.From.Sub(w.To).Abs() < slack {
		next.From = w.To
	}
	return next
}

func readCalendar(ctx context.Context, store storage.Store, guild ids.Guild) (calendar, error) {
	return host.Decode[week](store.Record(ctx, guild, calendarRecord, calendarKey))
}

// Plan drafts the time of a server's next digest, by its settings as they are about to be saved.
func Plan(ctx context.Context, tx *host.Tx, store storage.Store, s storage.Server) error {
	c, err := readCalendar(ctx, store, s.ID)
	var due time.Time
	switch zone := localtime.Zone(s.Zone()); {
	case s.Club.Digest == 0:
	case c.Due.IsZero():
		due = c.Value.nextClose(tx.Now, zone)
	default:
		// It stays the same Monday, even if that has come already in a new zone.
		due = latestClose(c.Due.Add(slack), zone).UTC()
	}
	if err != nil || due.Equal(c.Due) {
		return err
	}
	c.Due = due
	return c.Save(tx)
}

// closeWeek asks for a digest in the commit that moves the calendar on, so no week is asked for twice.
func (f *feature) closeWeek(ctx context.Context, due storage.Due) error {
	if f.IsDown(due.Guild) {
		return host.ErrServerDown
	}
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		c, err := readCalendar(ctx, f.Store, due.Guild)
		if err != nil || c.Due.IsZero() || c.Due.After(tx.Now) {
			return err
		}
		s, err := f.Store.Server(ctx, due.Guild)
		if err != nil {
			return err
		} else if s.Club.Digest == 0 {
			c.Due = time.Time{}
			return c.Save(tx)
		}
		zone := localtime.Zone(s.Zone())
		if over := c.Value.following(tx.Now, zone); c.Due.Sub(over.To) < slack && f.HasJoined(s.ID) {
			// The reading is slow, so it has a queue of its own.
			n := host.NoticeOf(gatherIssue, host.ServerQueue(s.ID).Beside("digest"))
			c.Value, n.Guild, n.Record = over, s.ID, over.key()
			tx.Send(n)
		}
		c.Due = c.Value.nextClose(tx.Now, zone)
		return c.Save(tx)
	})
}

func (w week) key() storage.RecordKey { return storage.RecordKey(w.To.UTC().Format(time.DateOnly)) }
