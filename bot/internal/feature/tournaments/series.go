package tournaments

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// leastEntryTime is how long before its start a tournament opens, if the one before it is still on.
	leastEntryTime = 3 * game.Day
	// A tournament stops repeating after maxUnattended times in a row that too few came.
	maxUnattended = 8
)

// following returns the first start of a series after a time, or zero if there is no series.
func following(p storage.Plan, after time.Time, zone string) time.Time {
	switch p.Repeat {
	case storage.Weekly:
		return localtime.NextWeekly(p.Anchor, after, zone)
	case storage.Monthly:
		return localtime.NextMonthly(p.Anchor, after, zone)
	default:
		return time.Time{}
	}
}

func withoutRepeat(t storage.Tournament) storage.Tournament {
	t.Plan.Repeat, t.Plan.Next = "", time.Time{}
	return t
}

// successorDue returns when the next of a series opens, or zero.
func successorDue(t storage.Tournament) time.Time {
	switch {
	case t.Plan.Repeat == "" || t.State == tournament.Open:
		return time.Time{}
	case t.Over():
		return t.Ended
	default:
		return t.Plan.Next.Add(-leastEntryTime)
	}
}

// openSuccessor hands a series on to its next tournament, in one commit, so that it is neither lost nor doubled.
// If the last is still on and there is no room for another, that date is skipped.
func (f *feature) openSuccessor(ctx context.Context, tx *host.Tx, last storage.Tournament, zone string) error {
	if !last.Over() {
		if err := f.checkRoom(ctx, last); errors.Is(err, errTooManyTournaments) || errors.Is(err, errTooManyOrganised) {
			last.Plan.Next = following(last.Plan, last.Plan.Next, zone)
			Save(tx, last)
			return nil
		} else if err != nil {
			return err
		}
	}
	Save(tx, withoutRepeat(last))
	t := successor(last, tx.Now, zone)
	if t.Plan.Unattended >= maxUnattended {
		Announce(tx, last, seriesOver)
	} else {
		Save(tx, Redraw(tx, t))
	}
	return nil
}

func successor(last storage.Tournament, now time.Time, zone string) storage.Tournament {
	t := last
	t.Tournament = tournament.Tournament{ID: tournament.ID(host.ArrangedID(ids.Event(last.ID), 0, now)), Settings: last.Settings, State: tournament.Open, Created: now}
	t.Version, t.Post, t.Stale = 0, 0, false
	t = withoutCheckIn(t)
	// The server's zone may have changed since Next was worked out.
	after := last.Plan.Next.Add(-game.Day)
	if soonest := now.Add(checkInTime); after.Before(soonest) {
		after = soonest
	}
	t.Plan.Starts = following(t.Plan, after, zone)
	t.Plan.Next, t.Plan.Removed, t.Plan.Pinged = following(t.Plan, t.Plan.Starts, zone), nil, hasCheckIn(t)
	if last.Begun() && len(last.Entrants) >= tournament.MinPlayers {
		t.Plan.Unattended = 0
	} else if !now.Before(last.Plan.Starts) {
		t.Plan.Unattended++ // One that its organiser called off beforehand does not count.
	}
	return t
}
