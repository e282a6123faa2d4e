package tournaments

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// join enters a member, who is seeded by their rating in the tournament's pool.
func (f *feature) join(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	enter := func(ctx context.Context, _ host.Place) (chat.Answer, error) {
		err := f.edit(ctx, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error {
			m, err := f.Store.Member(ctx, c.Guild, c.User.ID)
			if err != nil {
				return err
			}
			next, err := t.Join(chat.PlayerOf(c.User), ratings.PoolOf(t.Settings.Control).Standing(m).Rating.Points())
			if err != nil {
				return err
			}
			return f.progress(ctx, tx, t, next.WithUsername(c.User.ID, c.Username), nil)
		})
		return chat.Reply(c.Say("tournaments.joined", "Tournament", title(c.Voice, t)), err)
	}
	v := f.VenueAt(c, t.Channel)
	if !t.Threads {
		v.Rooms = v.Rooms[len(v.Rooms)-1:]
	}
	return f.Seat(ctx, c, v, chat.Seating{Control: t.Settings.Control, Players: [2]ids.Member{c.User.ID}}, enter)
}

func (f *feature) askToLeave(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if t.State != tournament.Running || !hasMember(c, t) {
		return f.leave(ctx, c, t)
	}
	m := c.Say("tournaments.ask-to-leave."+i18n.ID(t.Settings.Format), "Tournament", title(c.Voice, t))
	m.Rows = chat.Rows(c.Button("tournaments.withdraw", discord.Danger, on(t, leaveVerb)), c.DismissButton("button.keep-playing", c.User.ID))
	return chat.Reply(m)
}

func (f *feature) leave(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	err := f.edit(ctx, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error { return f.withdraw(ctx, tx, t, c.User.ID) })
	return chat.FollowOn(c.Say("tournaments.left", "Tournament", title(c.Voice, t)), err)
}

// withdraw takes a member out, and gives up their games.
func (f *feature) withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	next, err := t.Leave(member, tx.Now)
	if err != nil {
		return err
	}
	return f.release(ctx, tx, t, next, func(g storage.Game) {
		if left, notices, notTheirs := g.Leave(member, f.At(t.Guild, tx.Now)); notTheirs == nil {
			tx.Advance(g, left, notices)
		}
	})
}

// release drafts a tournament's next state, and then visits each game that was being played in it.
func (f *feature) release(ctx context.Context, tx *host.Tx, t storage.Tournament, next tournament.Tournament, visit func(storage.Game)) error {
	if err := f.progress(ctx, tx, t, next, nil); err != nil {
		return err
	}
	for _, p := range t.Playing() {
		g, err := f.Game(ctx, t.Guild, p.Game)
		if err != nil {
			return err
		}
		visit(g)
	}
	return nil
}

func (f *feature) forget(ctx context.Context, tx *host.Tx, r host.Request) error {
	for _, over := range [...]bool{false, true} {
		events, err := f.Store.Tournaments(ctx, r.Guild, over, 0)
		if err != nil {
			return err
		}
		for _, t := range events {
			if _, entered := t.Seat(r.Member); t.Organiser == r.Member {
				t.Organiser = 0
			} else if !entered {
				continue
			}
			if err := f.updateRoundsOf(ctx, tx, t, r.Member); err != nil {
				return err
			}
			return f.progress(ctx, tx, updatePost(tx, t), t.Forget(r.Member, tx.Now), nil)
		}
	}
	return nil
}

// expel takes a barred member out of the tournaments that they play in or organise.
func (f *feature) expel(ctx context.Context, tx *host.Tx, r host.Request) error {
	events, err := f.Store.Tournaments(ctx, r.Guild, false, 0)
	for _, t := range events {
		if t.Organiser == r.Member {
			t.Organiser = 0
			t = updatePost(tx, t)
			save(tx, t)
		}
		if t.Has(r.Member) && err == nil {
			err = f.withdraw(ctx, tx, t, r.Member)
		}
	}
	return err
}
