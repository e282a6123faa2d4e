package chat

import (
	"context"
	"time"

	"pawnpost/bot/internal/discord"
)

// Dispatch runs on the gateway's goroutine, so it only enqueues.
func (b *Shard) Dispatch(event discord.Event) {
	b.Layouts.Note(event)
	switch e := event.(type) {
	case discord.Connected:
		b.connected(e)
	case discord.Disconnected:
		b.Host.Disconnected(e.Silence)
	case discord.GuildAvailable:
		b.Host.GuildAvailable(e.Guild, e.Newest, e.Parents)
		for _, f := range b.registry.list {
			if f.Arrived != nil {
				f.Arrived(e)
			}
		}
	case discord.GuildUnavailable:
		b.Host.GuildUnavailable(e.Guild)
	case discord.GuildRemoved:
		b.Host.GuildRemoved(e.Guild)
	case discord.ChannelDeleted:
		b.Host.ChannelDeleted(e.Guild, e.Channel)
	case discord.ThreadChanged:
		b.Host.ThreadChanged(e.Guild, e.Thread, e.Locked)
	case discord.Posted:
		if e.Guild != 0 {
			b.Host.Hear(b.messageOf(e))
		} else if !e.Author.Bot && !e.Edited {
			b.Host.HearDirect(b.messageOf(e))
		}
	case *discord.Interaction:
		b.interact(e)
	}
}

func (b *Shard) connected(session discord.Connected) {
	first := b.session.Swap(&session) == nil
	b.Host.Connected(session.Bot, session.Resumed, session.Guilds)
	b.Log.Info("connected to Discord", "resumed", session.Resumed)
	if first && b.Share.ID == 0 && !b.registered.Load() {
		b.Host.Persist("register the slash commands", b.registerCommands)
	}
	if b.welcomed.Swap(true) {
		return
	}
	if behind := b.Discord.ClockBehind(); behind.Abs() > discord.ClockTolerance {
		b.Log.Warn("this machine's clock differs from Discord's. Games follow Discord's, but turn on time synchronisation", "behind", behind.Round(time.Second))
	}
	b.Log.Info("to add the bot to a server, open this link", "url", b.Discord.InviteURL())
	if !session.ReadsMessages {
		b.Log.Warn("typed moves such as e4 cannot be read, so players have to use /move. " +
			"To allow them, turn on Message Content Intent under Bot in the Discord Developer Portal, and restart")
	}
}

// registerCommands fails only if it is worth another try.
func (b *Shard) registerCommands(ctx context.Context) error {
	err := b.Discord.Register(ctx, b.registry.described)
	if discord.Temporary(err) {
		return err
	}
	b.registered.Store(true)
	if err != nil {
		b.Log.Error("Discord refused the slash commands, so any earlier ones stay. The next start tries again", "error", err)
	}
	return nil
}
