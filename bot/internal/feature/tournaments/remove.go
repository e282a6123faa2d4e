package tournaments

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// named returns the member whom a command or its button is about.
func named(c *chat.Call) ids.Member {
	if user, given := c.Member("member"); given {
		return user.ID
	}
	member, _ := ids.Parse[ids.Member](c.Control.Detail)
	return member
}

func hasNamed(c *chat.Call, t storage.Tournament) bool {
	return isManaged(c, t) && (t.Has(named(c)) || slices.Contains(t.Plan.Removed, named(c)))
}

func onNamed(c *chat.Call, t storage.Tournament, verb chat.Verb) chat.Control {
	control := On(t, verb)
	control.Detail = ids.Format(named(c))
	return control
}

// askToRemove asks first where there is no way back.
func (f *feature) askToRemove(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if t.State != tournament.Running || !isManaged(c, t) || !t.Has(named(c)) {
		return f.remove(ctx, c, t)
	}
	m := c.Say("tournaments.ask-to-remove", "Player", c.MentionMember(named(c)), "Tournament", Title(c.Voice, t))
	m.Rows = chat.Rows(c.Button("tournaments.remove", discord.Danger, onNamed(c, t, removeVerb)), c.DismissButton("tournaments.keep-player", c.User.ID))
	return chat.Reply(m)
}

// remove lets a game in progress be played out, or an organiser could hand out rated wins.
func (f *feature) remove(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	member := named(c)
	err := f.manage(ctx, c, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		switch {
		case t.Over():
			return tournament.ErrOver
		case slices.Contains(t.Plan.Removed, member):
			return nil
		case !t.Has(member):
			return c.Refuse("tournaments.not-playing", "Player", c.MentionMember(member), "Tournament", Title(c.Voice, t))
		}
		t.Plan.Removed = append(slices.Clip(t.Plan.Removed), member)
		return f.formatOf(t).Withdraw(ctx, tx, t, member)
	})
	m := c.Say("tournaments.removed", "Player", c.MentionMember(member), "Tournament", Title(c.Voice, t))
	if !t.Begun() {
		m.Rows = chat.Rows(c.Button("tournaments.readmit", discord.Plain, onNamed(c, t, readmitVerb)))
	}
	return chat.FollowOn(m, err)
}

func (f *feature) readmit(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	err := f.manage(ctx, c, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		if _, seated := t.Seat(named(c)); t.Over() {
			return tournament.ErrOver
		} else if !t.TakesEntries() || seated && t.Begun() {
			return tournament.ErrStarted
		}
		Save(tx, notRemoved(t, named(c)))
		return nil
	})
	return chat.FollowOn(c.Say("tournaments.readmitted", "Player", c.MentionMember(named(c)), "Tournament", Title(c.Voice, t)), err)
}

func notRemoved(t storage.Tournament, member ids.Member) storage.Tournament {
	t.Plan.Removed = slices.DeleteFunc(slices.Clone(t.Plan.Removed), func(removed ids.Member) bool { return removed == member })
	return t
}
