package rush

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/storage/ids"
)

// These verbs carry the race.
const (
	// joinRace enters it, and once it has started sets off or returns to the board.
	joinRace  chat.Verb = "race"
	startRace chat.Verb = "racestart"
	leaveRace chat.Verb = "raceleave"
)

func joinButton(v chat.Voice, label i18n.ID, id ids.Event) discord.Button {
	return v.Button(label, discord.Success, control(joinRace, id, 0, ""))
}

func (f *feature) join(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	e, err := f.entryOf(ctx, c)
	isNew := err == nil && e.racer.Version == 0 && !e.race.Value.Scores.Phase.isOver()
	if isNew {
		err = f.admit(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	r := e.race.Value
	if !c.ID.Time().Before(r.Starts) || r.Scores.Phase.isOver() {
		return f.playRace(ctx, c)
	}
	text := i18n.ID("race.joined")
	if !isNew && c.OnPrivate {
		text = "race.not-yet"
	}
	buttons := []discord.Button{joinButton(c.Voice, "race.button.go", r.ID)}
	if r.Creator == c.User.ID {
		buttons = append(buttons, c.Button("race.button.start", discord.Primary, control(startRace, r.ID, 0, "")))
	}
	buttons = append(buttons, c.Button("race.button.leave", discord.Plain, control(leaveRace, r.ID, 0, "")))
	return chat.FollowOn(discord.Message{
		Text: chat.Lines(c.T(text, "Countdown", chat.Countdown(r.Starts)), chat.Small(c.T("race.own-clock", "Time", c.Duration(r.Length)))),
		Rows: chat.Rows(buttons...),
	})
}

// admit gives a member a place in a race.
func (f *feature) admit(ctx context.Context, c *chat.Call) error {
	turn, err := f.door.Borrow(ctx, c.Request.Asker(), 1)
	if err != nil {
		return err
	}
	defer turn.Return()
	// A repeat finds them in, and the event's receipt is left for setting off.
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		e, err := f.entryOf(ctx, c)
		if err != nil || e.racer.Version != 0 {
			return err
		}
		if now := f.When(c.Request); e.race.Value.Scores.Phase.isOver() || !now.At.Before(e.race.Value.Gate.end(now.Outages)) {
			return errGateClosed
		}
		if others, err := f.racers(ctx, c.Guild, e.race.Value.ID); err != nil {
			return err
		} else if len(others) >= maxRacers {
			return errRaceFull
		}
		e.racer.Value.Name = c.User.Name
		return e.racer.Save(tx)
	})
}

// startNow ends the lobby. The gate stays open as long as was promised, so it costs nobody their place.
func (f *feature) startNow(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	err := f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		e, err := f.entryOf(ctx, c)
		r := &e.race.Value
		switch {
		case err != nil || !c.ID.Time().Before(r.Starts) || r.Scores.Phase.isOver():
			return err
		case r.Creator != c.User.ID:
			return chat.ErrNotYours
		}
		r.Starts = c.ID.Time()
		return f.review(ctx, tx, e.race)
	})
	if err != nil {
		return nil, err
	}
	return f.join(ctx, c)
}

// leave is for those who have not set off. Anyone else could come back knowing the puzzles.
func (f *feature) leave(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	var e entry
	err := f.Host.Transact(ctx, c.ID, func(tx *host.Tx) (err error) {
		if e, err = f.entryOf(ctx, c); err == nil && e.racer.Version != 0 && !e.racer.Value.hasSetOff() {
			tx.DropRecords = append(tx.DropRecords, e.racer.Record)
		}
		return err
	})
	if err == nil && (e.racer.Value.hasSetOff() || e.race.Value.Scores.Phase.isOver()) {
		return f.playRace(ctx, c)
	}
	return chat.FollowOn(c.Say("race.left"), err)
}
