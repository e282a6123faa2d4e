package tournaments

import (
	"context"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// venueOf returns where a tournament's games are played.
func (f *feature) venueOf(c *chat.Call, t storage.Tournament) chat.Venue {
	v := f.VenueAt(c, t.Channel)
	if !t.Threads {
		v.Rooms = v.Rooms[len(v.Rooms)-1:]
	}
	return v
}

// join is also the check-in, while that is open.
func (f *feature) join(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	enter := func(ctx context.Context, _ host.Place) (chat.Answer, error) {
		var answer string
		err := Edit(ctx, f.Shard, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) (err error) {
			answer, err = f.admit(ctx, tx, c, t)
			return err
		})
		return chat.Reply(discord.Message{Text: answer}, err)
	}
	return f.Seat(ctx, c, f.venueOf(c, t), chat.Seating{Control: t.Settings.Control, Players: [2]ids.Member{c.User.ID}}, enter)
}

func (f *feature) admit(ctx context.Context, tx *host.Tx, c *chat.Call, t storage.Tournament) (answer string, _ error) {
	m, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	e := tournament.Entrant{Player: chat.PlayerOf(c.User), Username: c.Username, Rating: ratingFor(t, m)}
	_, seated := t.Seat(c.User.ID)
	switch open := t.State == tournament.Open; {
	case err != nil:
		return "", err
	case t.Over():
		return "", tournament.ErrOver
	case slices.Contains(t.Plan.Removed, c.User.ID):
		return "", c.Refuse("tournaments.you-were-removed")
	case !seated && t.TakesEntries() && !inBand(t.Plan, e.Rating):
		return "", c.Refuse("tournaments.not-in-band", "Band", band(c.Voice, t.Plan), "Rating", strconv.Itoa(e.Rating))
	case open && seated && t.Plan.CheckingIn:
		Save(tx, Advance(tx, t, t.WithPresence(c.User.ID, tournament.Present)))
		return Welcome(c.Voice, t), nil
	case open && seated && hasCheckIn(t):
		return Welcome(c.Voice, t), nil
	case open && t.Plan.CheckingIn:
		return f.admitPresent(ctx, tx, c, t, e)
	}
	return f.formatOf(t).Admit(ctx, tx, c, t, e)
}

// Welcome tells someone who has joined before the start what comes next.
func Welcome(v chat.Voice, t storage.Tournament) string {
	switch title := Title(v, t); {
	case t.Plan.CheckingIn:
		return v.T("tournaments.checked-in", "Tournament", title, "When", chat.Countdown(t.Plan.Starts))
	case hasCheckIn(t):
		return v.T("tournaments.joined-with-check-in", "Tournament", title, "Date", chat.Date(t.Plan.Starts), "Time", v.Duration(checkInTime))
	default:
		return v.T("tournaments.joined", "Tournament", title)
	}
}

func (f *feature) askToLeave(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if t.State != tournament.Running || !HasMember(c, t) {
		return f.leave(ctx, c, t)
	}
	return chat.Reply(discord.Message{
		Text: f.formatOf(t).AskToLeave(c.Voice, t),
		Rows: chat.Rows(c.Button("tournaments.withdraw", discord.Danger, On(t, leaveVerb)), c.DismissButton("button.keep-playing", c.User.ID)),
	})
}

func (f *feature) leave(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	err := Edit(ctx, f.Shard, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error { return f.withdraw(ctx, tx, t, c.User.ID) })
	return chat.FollowOn(c.Say("tournaments.left", "Tournament", Title(c.Voice, t)), err)
}

// withdraw takes a member out, and gives up their games.
func (f *feature) withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	if err := f.formatOf(t).Withdraw(ctx, tx, t, member); err != nil {
		return err
	}
	games, err := f.Store.Games(ctx, storage.GameQuery{Guild: t.Guild, Member: member})
	for _, g := range games {
		if g.Round.Tournament != t.ID {
			continue
		}
		if left, notices, notTheirs := g.Leave(member, f.At(t.Guild, tx.Now)); notTheirs == nil {
			tx.Advance(g, left, notices)
		}
	}
	return err
}

func (f *feature) forget(ctx context.Context, tx *host.Tx, r host.Request) error {
	for _, over := range [...]bool{false, true} {
		events, err := f.Store.Tournaments(ctx, r.Guild, over, 0)
		if err != nil {
			return err
		}
		for _, t := range events {
			_, seated := t.Seat(r.Member)
			if !seated && t.Organiser != r.Member && !slices.Contains(t.Plan.Removed, r.Member) {
				continue
			}
			if t = Redraw(tx, notRemoved(t, r.Member)); t.Organiser == r.Member {
				t = withoutOrganiser(t)
			}
			if Save(tx, t); !seated {
				return nil
			}
			return f.formatOf(t).Forget(ctx, tx, t, r.Member)
		}
	}
	return nil
}

// withoutOrganiser leaves a tournament to the admins. It goes on repeating only if it was theirs.
func withoutOrganiser(t storage.Tournament) storage.Tournament {
	if t.Organiser = 0; t.Plan.ByAdmin {
		return t
	}
	t.Plan.Ping = 0
	return withoutRepeat(t)
}

// CostOfBar names the tournaments under way that a bar would take a member out of, and those that they would no longer organise.
func CostOfBar(ctx context.Context, store storage.Store, c *chat.Call, member ids.Member) (cost string, _ error) {
	events, err := store.Tournaments(ctx, c.Guild, false, 0)
	const mostTitles = 5
	var played, organised []string
	for _, t := range events {
		if t.State == tournament.Running && t.Has(member) {
			played = append(played, Title(c.Voice, t))
		}
		if t.Organiser == member {
			organised = append(organised, Title(c.Voice, t))
		}
	}
	if len(played) > 0 {
		cost = c.T("tournaments.cost-of-bar.player", "Tournaments", someOf(c.Voice, played, mostTitles))
	}
	if len(organised) > 0 {
		cost = chat.Lines(cost, c.T("tournaments.cost-of-bar.organiser", "Tournaments", someOf(c.Voice, organised, mostTitles)))
	}
	return cost, err
}

// expel takes a barred member out of the tournaments that they play in or organise.
func (f *feature) expel(ctx context.Context, tx *host.Tx, r host.Request) error {
	events, err := f.Store.Tournaments(ctx, r.Guild, false, 0)
	for _, t := range events {
		if t.Organiser == r.Member {
			t = Redraw(tx, withoutOrganiser(t))
			Save(tx, t)
		}
		if t.Has(r.Member) && err == nil {
			err = f.withdraw(ctx, tx, t, r.Member)
		}
	}
	return err
}
