package tournaments

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// The check-in opens checkInTime before the start, and has to have been open for the lastCall before it.
	checkInTime = 15 * time.Minute
	lastCall    = 5 * time.Minute

	// checkInCall pings some of those who have not been called yet, and is followed by another for the rest.
	checkInCall game.NoticeKind = "tournament_check_in"
)

func hasCheckIn(t storage.Tournament) bool { return isScheduled(t) && IsLive(t) }

func openCheckIn(tx *host.Tx, t storage.Tournament) {
	t.Plan.CheckingIn = true
	t = Redraw(tx, t)
	Announce(tx, t, checkInCall)
	Save(tx, t)
}

func withoutCheckIn(t storage.Tournament) storage.Tournament {
	t.Plan.CheckingIn, t.Plan.Called, t.Entrants = false, time.Time{}, slices.Clone(t.Entrants)
	for i := range t.Entrants {
		t.Entrants[i].Presence = ""
	}
	return t
}

func withPresence(t storage.Tournament, presence tournament.Presence) []tournament.Entrant {
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(e tournament.Entrant) bool { return e.Presence != presence })
}

// present returns those who would be paired now.
func present(t storage.Tournament) []tournament.Entrant {
	if hasCheckIn(t) {
		return withPresence(t, tournament.Present)
	}
	return t.Entrants
}

// keepsPlace reports whether a player has checked in, or has no need to as they have the first round off.
func keepsPlace(e tournament.Entrant) bool {
	return e.Presence == tournament.Present || e.RoundsOff.Has(1)
}

// starters returns those with whom a tournament would begin now. Those who are away do not make up its numbers.
func starters(t storage.Tournament) []tournament.Entrant {
	if there := present(t); !hasCheckIn(t) || len(there) < tournament.MinPlayers {
		return slices.Clone(there)
	}
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(e tournament.Entrant) bool { return !keepsPlace(e) })
}

// admitPresent frees a place in a full tournament or team for a member who is there. It is that of the last to
// have joined it and not checked in, who keeps it until the last call, and for at least half of the check-in.
func (f *feature) admitPresent(ctx context.Context, tx *host.Tx, c *chat.Call, t storage.Tournament, e tournament.Entrant) (string, error) {
	e.Presence = tournament.Present
	absent := slices.DeleteFunc(slices.Clone(t.Entrants), keepsPlace)
	answer, err := f.formatOf(t).Admit(ctx, tx, c, t, e)
	if !isFull(err) || len(absent) == 0 || t.Plan.Called.IsZero() {
		return answer, err
	}
	if freed := t.Plan.Starts.Add(-min(lastCall, t.Plan.Starts.Sub(t.Plan.Called)/2)); tx.Now.Before(freed) {
		return "", c.Refuse("tournaments.full-for-now", "When", chat.Countdown(freed))
	}
	for _, other := range slices.Backward(absent) {
		fewer := t
		fewer.Tournament, _ = t.Leave(other.Player.ID, tx.Now) // Anyone who has joined can leave before the start.
		if answer, err = f.formatOf(t).Admit(ctx, tx, c, fewer, e); !isFull(err) {
			break
		}
	}
	return answer, err
}

func isFull(err error) bool {
	return errors.Is(err, tournament.ErrFull) || errors.Is(err, tournament.ErrTeamFull)
}

// closedFor returns for how much of its last call nobody could check in, as the call was not up or the bot was away.
func closedFor(t storage.Tournament, now game.Now) (closed time.Duration) {
	if t.Plan.Called.IsZero() {
		return lastCall
	}
	spans := append([]game.Span{{Until: t.Plan.Called}}, now.Outages...)
	slices.SortFunc(spans, func(a, b game.Span) int { return a.From.Compare(b.From) })
	counted := t.Plan.Starts.Add(-lastCall)
	for _, s := range spans {
		if s.Until.After(counted) {
			closed, counted = closed+min(s.Until.Sub(counted), s.Until.Sub(s.From)), s.Until
		}
	}
	return closed
}

func (f *feature) deliverCall(ctx context.Context, n host.Delivery) error {
	drawn, err := Find(ctx, f.Store, n.Guild, n.Tournament)
	called, first := withPresence(drawn, ""), drawn.Plan.Called.IsZero()
	if err != nil {
		return err
	} else if drawn.State != tournament.Open || !drawn.Plan.CheckingIn || !first && len(called) == 0 {
		return n.Drop(ctx)
	}
	called = called[:min(len(called), mostPinged)]
	return n.Post(ctx, func() (_ ids.Message, err error) {
		v := f.VoiceIn(n.Guild)
		m := v.Say("tournaments.check-in-call", "Tournament", Title(v, drawn), "When", chat.Countdown(drawn.Plan.Starts))
		if len(drawn.Entrants) >= drawn.Settings.Capacity() {
			m.Text += " " + v.T("tournaments.check-in-soon")
		}
		m = withMentions(v, m, called)
		m.Rows = chat.Rows(JoinButton(v, drawn), v.Button("tournaments.leave", discord.Plain, On(drawn, askToLeaveVerb)))
		if first {
			if m, err = f.withRolePing(ctx, m, drawn); err != nil {
				return 0, err
			}
		}
		return f.Send(ctx, n.Notice, drawn.Channel, m)
	}, func(tx *host.Tx, _ host.Sent) error { return f.noteCall(ctx, tx, drawn, called) })
}

func (f *feature) noteCall(ctx context.Context, tx *host.Tx, drawn storage.Tournament, called []tournament.Entrant) error {
	t, err := Find(ctx, f.Store, drawn.Guild, drawn.ID)
	if err != nil || t.State != tournament.Open || !t.Plan.CheckingIn {
		return err
	}
	for _, e := range called {
		if seat, seated := t.Seat(e.Player.ID); seated && t.Entrants[seat].Presence == "" {
			t.Tournament = t.WithPresence(e.Player.ID, tournament.Called)
		}
	}
	if t.Plan.Called.IsZero() {
		t.Plan.Called = tx.Now
	}
	if len(withPresence(t, "")) > 0 {
		Announce(tx, t, checkInCall)
	}
	Save(tx, t)
	return nil
}
