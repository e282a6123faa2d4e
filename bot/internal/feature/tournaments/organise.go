package tournaments

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

const (
	// maxTournaments bounds a server's tournaments that are not over.
	maxTournaments = 20
	// maxOrganised bounds those of one member who is no admin.
	maxOrganised = 2
)

const (
	errNoTournament       game.Refusal = "no such tournament"
	errNotOrganiser       game.Refusal = "neither the organiser nor an admin"
	errTooManyTournaments game.Refusal = "the server has too many tournaments"
	errTooManyOrganised   game.Refusal = "the member has too many tournaments"
)

func (f *feature) create(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	t := storage.Tournament{Guild: c.Guild, Organiser: c.User.ID, Rated: true, Plan: storage.Plan{ByAdmin: c.ByAdmin()}}
	if t.Settings = (tournament.Settings{Format: formatMeant(c), Control: chat.DefaultControl(c.Server.Club)}); f.formatOf(t) == nil {
		return nil, tournament.ErrFormat
	}
	t, notes, err := f.configured(c, storage.Tournament{}, t)
	if err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	// A whole field cannot get round its threads' slowmode by sharing the channel.
	v.Rooms = v.Rooms[:1]
	place, err := v.Place(c, t.Settings.Control, v.Anyone())
	if err != nil {
		return nil, err
	}
	t.Channel, t.Threads = place.Channel, place.Threads
	if t.Tournament, err = tournament.New(tournament.ID(c.ID), t.Settings, c.ID.Time()); err != nil {
		return nil, err
	}
	err = f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		if err := f.checkRoom(ctx, t); err != nil {
			return err
		}
		// One whose check-in is about to open pings its role with that.
		t.Plan.Pinged = hasCheckIn(t) && t.Plan.Starts.Sub(tx.Now) <= checkInTime
		Save(tx, Redraw(tx, t))
		return nil
	})
	opened := c.T("tournaments.opened", "Channel", chat.MentionChannel(t.Channel))
	if isScheduled(t) {
		opened = c.T("tournaments.scheduled", "Channel", chat.MentionChannel(t.Channel), "Date", chat.Date(t.Plan.Starts))
	}
	return chat.Reply(discord.Message{Text: chat.Lines(opened, notes)}, err)
}

// checkRoom refuses if a tournament's server or organiser may have no more.
func (f *feature) checkRoom(ctx context.Context, t storage.Tournament) error {
	others, err := f.Store.Tournaments(ctx, t.Guild, false, 0)
	switch {
	case err != nil:
		return err
	case len(others) >= maxTournaments:
		return errTooManyTournaments
	case !t.Plan.ByAdmin && len(slices.DeleteFunc(others, func(other storage.Tournament) bool { return other.Organiser != t.Organiser })) >= maxOrganised:
		return errTooManyOrganised
	default:
		return nil
	}
}

// manage is Edit for the organiser or an admin.
func (f *feature) manage(ctx context.Context, c *chat.Call, id tournament.ID, change func(*host.Tx, storage.Tournament) error) error {
	return Edit(ctx, f.Shard, c.Request, id, func(tx *host.Tx, t storage.Tournament) error {
		if !isManaged(c, t) {
			return errNotOrganiser
		}
		return change(tx, t)
	})
}

// start brings a check-in forward rather than skip it.
func (f *feature) start(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var answer discord.Message
	err := f.manage(ctx, c, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		if t.State == tournament.Open && hasCheckIn(t) && !t.Plan.CheckingIn {
			t.Plan.Starts = tx.Now.Add(lastCall)
			answer = c.Say("tournaments.brought-forward", "Tournament", Title(c.Voice, t), "When", chat.Countdown(t.Plan.Starts))
			answer.Text = chat.Lines(answer.Text, f.answerForPings(c, &t.Plan))
			openCheckIn(tx, t)
			return nil
		}
		answer = c.Say("tournaments.started", "Tournament", Title(c.Voice, t), "Channel", chat.MentionChannel(t.Channel))
		err := f.begin(ctx, tx, t)
		switch tooFew := errors.Is(err, tournament.ErrTooFew); {
		case tooFew && t.Settings.Format == tournament.Teams:
			return c.Refuse("tournaments.team-is-empty")
		case tooFew && t.Plan.CheckingIn:
			return c.Refuse("tournaments.too-few-present")
		}
		return err
	})
	return chat.Reply(answer, err)
}

func askToCancel(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	switch {
	case t.Over():
		return nil, tournament.ErrOver
	case !isManaged(c, t):
		return nil, errNotOrganiser
	}
	keep := c.DismissButton("tournaments.keep", c.User.ID)
	if t.Plan.Repeat != "" {
		m := c.Say("tournaments.ask-to-cancel-series", "Tournament", Title(c.Voice, t), "Next", chat.Date(t.Plan.Next))
		m.Rows = chat.Rows(c.Button("tournaments.call-off-one", discord.Danger, On(t, cancelVerb)), c.Button("tournaments.call-off-all", discord.Danger, On(t, cancelAllVerb)), keep)
		return chat.Reply(m)
	}
	m := c.Say("tournaments.ask-to-cancel", "Tournament", Title(c.Voice, t))
	m.Rows = chat.Rows(c.Button("tournaments.call-off", discord.Danger, On(t, cancelVerb)), keep)
	return chat.Reply(m)
}

func (f *feature) cancel(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var answer discord.Message
	err := f.manage(ctx, c, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		answer = c.Say("tournaments.cancelled", "Tournament", Title(c.Voice, t))
		if all := c.Control.Verb == cancelAllVerb; all && (t.Plan.Repeat == "" || t.Over()) {
			return c.Refuse("tournaments.next-is-open")
		} else if all {
			t, answer = withoutRepeat(t), c.Say("tournaments.cancelled-all", "Tournament", Title(c.Voice, t))
		}
		if t.Begun() {
			return f.formatOf(t).Cancel(ctx, tx, t)
		}
		if isScheduled(t) && len(t.Entrants) > 0 {
			Announce(tx, t, changed)
		}
		return callOff(tx, t)
	})
	return chat.FollowOn(answer, err)
}

// callOff cancels a tournament that has not begun.
func callOff(tx *host.Tx, t storage.Tournament) error {
	next, err := t.Cancel(tx.Now)
	if err == nil {
		Save(tx, Advance(tx, t, next))
	}
	return err
}
