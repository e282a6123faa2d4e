package tournaments

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// edit changes a tournament that has not begun. One that has can only stop repeating.
func (f *feature) edit(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var answer string
	err := f.manage(ctx, c, t.ID, func(tx *host.Tx, t storage.Tournament) (err error) {
		others := slices.DeleteFunc(editOptions(), func(o chat.Option) bool { return o.Name == "repeat" })
		switch onlyRepeat := !c.GivesAny(others); {
		case t.Over():
			return tournament.ErrOver
		case onlyRepeat && c.Text("repeat") == "":
			return c.Refuse("tournaments.nothing-to-edit")
		case onlyRepeat && t.Plan.Repeat != "" && storage.Repeat(c.Text("repeat")) == never:
			answer = c.T("tournaments.no-longer-repeats", "Tournament", Title(c.Voice, t))
			Save(tx, Redraw(tx, withoutRepeat(t)))
			return nil
		case t.Begun():
			return c.Refuse("tournaments.too-late-to-edit")
		}
		answer, err = f.change(ctx, tx, c, t)
		return err
	})
	return chat.Reply(discord.Message{Text: answer}, err)
}

// change tells those who have joined if the start or the terms are no longer what they joined for.
func (f *feature) change(ctx context.Context, tx *host.Tx, c *chat.Call, before storage.Tournament) (answer string, _ error) {
	t, notes, err := f.configured(c, before, before)
	if err != nil {
		return "", err
	}
	if t.Tournament, err = before.WithSettings(t.Settings); err != nil {
		return "", err
	}
	retimed := t.Settings.Control != before.Settings.Control
	if v := f.venueOf(c, t); retimed {
		v.Rooms = v.Rooms[:1]
		if _, err := v.Place(c, t.Settings.Control, v.Anyone()); err != nil {
			return "", err
		}
	}
	outside, err := f.countOutsideBand(ctx, t)
	if outside > 0 && (poolOf(t) != poolOf(before) || t.Plan.MinRating != before.Plan.MinRating || t.Plan.MaxRating != before.Plan.MaxRating) {
		notes = chat.Lines(c.N("tournaments.outside-band", outside), notes)
	}
	if isScheduled(before) && !isScheduled(t) {
		t.Created = tx.Now // It waits for its organiser from now on.
	}
	if left := t.Plan.Starts.Sub(tx.Now); !hasCheckIn(t) || left > checkInTime {
		t = withoutCheckIn(t)
	} else if !hasCheckIn(before) && left < lastCall {
		t.Plan.Starts = tx.Now.Add(lastCall)
	}
	moved, newRole := !t.Plan.Starts.Equal(before.Plan.Starts), t.Plan.Ping != 0 && t.Plan.Ping != before.Plan.Ping
	if c.ByAdmin() && c.RoleNamed("ping") != 0 {
		t.Plan.ByAdmin = true
	} else if moved || newRole || t.Settings.Name != before.Settings.Name || t.Plan.Repeat != before.Plan.Repeat {
		notes = chat.Lines(f.answerForPings(c, &t.Plan), notes)
	}
	if newRole && t.Plan.Pinged && (!hasCheckIn(t) || !t.Plan.Called.IsZero()) {
		notes = chat.Lines(c.T("tournaments.ping.too-late", "Role", chat.MentionRole(t.Plan.Ping)), notes)
	}
	if len(t.Entrants) > 0 && (retimed || moved || t.Rated != before.Rated || t.Settings.Variant != before.Settings.Variant) {
		Announce(tx, t, changed)
	}
	Save(tx, Redraw(tx, t))
	return chat.Lines(c.T("tournaments.edited", "Tournament", Title(c.Voice, t), "Channel", chat.MentionChannel(t.Channel)), startLine(c.Voice, t), notes), err
}

func (f *feature) countOutsideBand(ctx context.Context, t storage.Tournament) (outside int, _ error) {
	for _, e := range t.Entrants {
		m, err := f.Store.Member(ctx, t.Guild, e.Player.ID)
		if err != nil {
			return 0, err
		} else if !inBand(t.Plan, ratingFor(t, m)) {
			outside++
		}
	}
	return outside, nil
}

// ratingFor returns the rating that counts in a tournament.
func ratingFor(t storage.Tournament, m storage.Member) int {
	return poolOf(t).Standing(m).Rating.Points()
}

func poolOf(t storage.Tournament) ratings.Pool {
	return ratings.PoolFor(t.Settings.Variant, t.Settings.Control)
}

func inBand(p storage.Plan, rating int) bool {
	return rating >= p.MinRating && (p.MaxRating == 0 || rating <= p.MaxRating)
}
