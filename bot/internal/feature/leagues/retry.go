package leagues

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/storage/ids"
)

// retryEvery is how often a league that has lost its channel looks whether it has it back.
const retryEvery = time.Hour

// deliverRetry resumes a league whose channel takes posts again, and gives up on one that is gone.
func (f *feature) deliverRetry(ctx context.Context, n host.Delivery) error {
	channel := host.ChannelOf(n.Notice)
	may, refused := f.mayPost(ctx, n.Guild, channel)
	if refused != nil && discord.Temporary(refused) {
		return refused
	}
	return n.Finish(ctx, func(tx *host.Tx) error {
		r, err := f.read(ctx, n.Guild, current)
		switch {
		case err != nil || !r.Value.Lost || r.Value.Channel != channel || r.Value.Stage == league.Ended:
			return err
		case may:
			return f.resume(ctx, tx, r, host.Place{Channel: channel, Threads: r.Value.Threads})
		case errors.Is(refused, discord.ErrGone) && f.HasJoined(n.Guild):
			return nil
		}
		r.Value.Retry = tx.Now.Add(retryEvery)
		return save(tx, r)
	})
}

func (f *feature) mayPost(ctx context.Context, guild ids.Guild, id ids.Channel) (bool, error) {
	layout := f.Layouts.Of(guild)
	if !f.HasJoined(guild) || !layout.Known() {
		return false, nil
	}
	needs := discord.SendMessages
	if channel, known := layout.Channel(id); !known {
		if err := f.Discord.CheckUnlocked(ctx, id); err != nil {
			return false, err
		}
		needs = discord.SendInThreads
	} else if channel.Kind == discord.VoiceChannel {
		needs |= discord.Connect
	}
	has, err := f.Discord.FindPermissions(ctx, layout, id, f.Session().Bot)
	return has.Has(needs | discord.ViewChannel | discord.AttachFiles | discord.ReadHistory), err
}
