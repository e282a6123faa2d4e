package leagues

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// loseChannel pauses a league whose channel takes no posts, so that it opens no games that nobody can see.
func (f *feature) loseChannel(ctx context.Context, tx *host.Tx, guild ids.Guild, channel ids.Channel) error {
	r, err := f.drafted(ctx, tx, guild, current)
	if err != nil || r.Value.Channel != channel || r.Value.Stage == league.Ended {
		return err
	}
	r.Value.Lost, r.Value.League = true, r.Value.Credit(f.At(guild, tx.Now)).Pause(tx.Now)
	r.Value.Retry = tx.Now.Add(retryEvery)
	return save(tx, r)
}

// settle has a league go on in a place, with a post there. So has a season that closed while nothing could be posted.
func (f *feature) settle(ctx context.Context, tx *host.Tx, r record, place host.Place) error {
	l := &r.Value
	past, err := f.drafted(ctx, tx, r.Guild, seasonKey(l.ID, l.Season))
	if err == nil && past.Value.ID != 0 && past.Value.Post == 0 {
		past.Value.Stale = past.Value.Stale && past.Value.Channel == place.Channel
		past.Value.Channel = place.Channel
		err = save(tx, redrawn(tx, past))
	}
	if err != nil {
		return err
	}
	if l.Channel != place.Channel {
		l.Post, l.Stale = 0, false
	}
	l.Channel, l.Threads, l.Lost, l.League = place.Channel, place.Threads, false, l.Resume(tx.Now)
	return save(tx, redrawn(tx, r))
}

// resume settles a league, and shows the games that were refused in that place, for which its season would wait.
func (f *feature) resume(ctx context.Context, tx *host.Tx, r record, place host.Place) error {
	games, err := f.Store.Games(ctx, storage.GameQuery{Guild: r.Guild})
	if err != nil {
		return err
	}
	for _, g := range games {
		if g.Round.League == r.Value.ID && g.Home.Parent == place.Channel && g.Home.Trouble != "" && g.Home.Trouble != storage.ChannelGone {
			tx.Notify(g, host.NoticeOf(storage.ShowAgain, host.Queue{}))
		}
	}
	return f.settle(ctx, tx, r, place)
}

func (f *feature) moveHere(ctx context.Context, c *chat.Call, r record) (chat.Answer, error) {
	if err := chat.TakesGames(c); err != nil {
		return nil, err
	}
	place, err := f.placeOf(ctx, c, r.Value.Control)
	if err != nil {
		return nil, err
	}
	err = f.edit(ctx, c, r.Value.ID, func(tx *host.Tx, r record) error { return f.resume(ctx, tx, r, place) })
	return chat.Reply(c.Say("leagues.moved", "League", title(r.Value), "Channel", chat.MentionChannel(place.Channel)), err)
}

// followGame has a league that has lost its channel follow the first game that its players move.
func (f *feature) followGame(ctx context.Context, tx *host.Tx, g storage.Game, place host.Place) error {
	if g.Round.League == 0 {
		return nil
	}
	r, err := f.drafted(ctx, tx, g.Guild, current)
	// A thread goes with its channel, and Discord may send no word of it.
	lost := r.Value.Lost || g.Home.Trouble == storage.ChannelGone && g.Home.Channel == r.Value.Channel
	if err != nil || r.Value.ID != g.Round.League || !lost || r.Value.Stage == league.Ended {
		return err
	}
	return f.settle(ctx, tx, r, place)
}

// wake resumes a league that was paused while the bot was out of its server.
func (f *feature) wake(server discord.GuildAvailable) {
	f.Host.Persist("wake a server's league", func(ctx context.Context) error {
		return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			r, err := f.read(ctx, server.Guild, current)
			if err != nil || r.Value.Paused.IsZero() || r.Value.Lost {
				return err
			}
			return f.settle(ctx, tx, r, host.Place{Channel: r.Value.Channel, Threads: r.Value.Threads})
		})
	})
}
