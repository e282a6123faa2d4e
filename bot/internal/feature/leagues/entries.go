package leagues

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) join(ctx context.Context, c *chat.Call, r record) (chat.Answer, error) {
	l := r.Value
	enter := func(ctx context.Context, _ host.Place) (chat.Answer, error) {
		err := f.edit(ctx, c, l.ID, func(tx *host.Tx, r record) error {
			next, err := r.Value.Join(chat.PlayerOf(c.User), c.Username, tx.Now)
			if err != nil {
				return err
			}
			l.League = next
			return f.progress(ctx, tx, r, next)
		})
		if l.Stage == league.Playing {
			return chat.Reply(c.Say("leagues.joined-for-later", "League", title(l)), err)
		}
		return chat.Reply(c.Say("leagues.joined", "League", title(l)), err)
	}
	v := f.VenueAt(c, l.Channel)
	if !l.Threads {
		v.Rooms = v.Rooms[len(v.Rooms)-1:]
	}
	return f.Seat(ctx, c, v, chat.Seating{Control: l.Control, Players: [2]ids.Member{c.User.ID}}, enter)
}

// askToLeave asks only those who have a place to lose.
func (f *feature) askToLeave(ctx context.Context, c *chat.Call, r record) (chat.Answer, error) {
	if !r.Value.Stays(c.User.ID) {
		return f.leave(ctx, c, r)
	}
	confirm := on(r.Value, leaveVerb)
	confirm.Serial = uint32(r.Value.Season)
	m := c.Say("leagues.ask-to-leave", "League", title(r.Value))
	m.Rows = chat.Rows(c.Button("leagues.confirm-leave", discord.Danger, confirm), c.DismissButton("button.keep-playing", c.User.ID))
	return chat.Reply(m)
}

// confirmLeave asks again if the question was put in another season.
func (f *feature) confirmLeave(ctx context.Context, c *chat.Call, r record) (chat.Answer, error) {
	if int(c.Control.Serial) != r.Value.Season {
		return f.askToLeave(ctx, c, r)
	}
	return f.leave(ctx, c, r)
}

func (f *feature) leave(ctx context.Context, c *chat.Call, r record) (chat.Answer, error) {
	err := f.edit(ctx, c, r.Value.ID, func(tx *host.Tx, r record) error { return f.withdraw(ctx, tx, r, c.User.ID) })
	return chat.FollowOn(c.Say("leagues.left", "League", title(r.Value)), err)
}

// withdraw takes a member out, and gives up their games of the season.
func (f *feature) withdraw(ctx context.Context, tx *host.Tx, r record, member ids.Member) error {
	next, err := r.Value.Leave(member, tx.Now)
	if err != nil {
		return err
	}
	if r.Value.Stage != league.Playing || !r.Value.Stays(member) {
		return f.progress(ctx, tx, r, next)
	}
	games, err := f.Store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: member})
	if err != nil {
		return err
	}
	for _, g := range games {
		if i := slices.IndexFunc(tx.Games, func(draft storage.Game) bool { return draft.ID == g.ID }); i >= 0 {
			g = tx.Games[i]
		}
		if g.Over() || g.Round.League != r.Value.ID || g.Round.Season != r.Value.Season {
			continue
		}
		left, notices, err := g.Leave(member, f.At(r.Guild, tx.Now))
		if err != nil {
			return err
		}
		tx.Advance(g, left, notices)
	}
	return f.progress(ctx, tx, r, next)
}

// expel takes a barred member out.
func (f *feature) expel(ctx context.Context, tx *host.Tx, barred host.Request) error {
	r, err := f.drafted(ctx, tx, barred.Guild, current)
	if _, joined := r.Value.Member(barred.Member); err != nil || !joined {
		return err
	}
	return f.withdraw(ctx, tx, r, barred.Member)
}

// forget leaves the member's games to the host, which ends them next.
func (f *feature) forget(ctx context.Context, tx *host.Tx, found storage.Record, member ids.Member) error {
	r, err := f.drafted(ctx, tx, found.Guild, found.Key)
	if err != nil {
		return err
	}
	return f.progress(ctx, tx, r, r.Value.Forget(member, tx.Now))
}
