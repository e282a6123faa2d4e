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

// withNextAfterStart skips the dates of a series that a delayed start has reached.
func withNextAfterStart(p storage.Plan, zone string) storage.Plan {
	if !p.Next.After(p.Starts) {
		p.Next = following(p, p.Starts, zone)
	}
	return p
}

// earliestNext allows for a change of the server's zone since Next was worked out. That
// can move a monthly series across midnight, and so into another week of the month.
func earliestNext(p storage.Plan) time.Time {
	if p.Repeat == storage.Monthly {
		return p.Next.Add(-9 * game.Day)
	}
	return p.Next.Add(-game.Day)
}

// plannedAfter returns the start from which a tournament was brought forward, if that is after a time, or else zero.
func plannedAfter(p storage.Plan, after time.Time, zone string) time.Time {
	if p.Anchor.After(after) {
		return p.Anchor
	} else if planned := following(p, after, zone); planned.Before(earliestNext(p)) {
		return planned
	}
	return time.Time{}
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
	after := earliestNext(last.Plan)
	if soonest := now.Add(checkInTime); after.Before(soonest) {
		after = soonest
	}
	t.Plan.Starts = following(t.Plan, after, zone)
	t.Plan.Next, t.Plan.Removed = following(t.Plan, t.Plan.Starts, zone), nil
	// Calling off one after another does not ping the role each time.
	t.Plan.Pinged = hasCheckIn(t) || now.Sub(last.Created) < game.Day
	if last.Begun() && len(last.Entrants) >= tournament.MinPlayers {
		t.Plan.Unattended = 0
	} else if !now.Before(last.Plan.Starts) {
		t.Plan.Unattended++ // One that its organiser called off beforehand does not count.
	}
	return t
}
