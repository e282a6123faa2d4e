package play

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

func (f *feature) help(_ context.Context, c *chat.Call) (chat.Answer, error) {
	return chat.Reply(f.guide(c.Voice))
}

// guide says how to use the bot.
func (f *feature) guide(v chat.Voice) discord.Message {
	moving := v.T("play.help.move.untyped")
	if f.Session().ReadsMessages {
		moving = v.T("play.help.move.typed", "Command", chat.Escape(f.Prefix)+"move")
	}
	return discord.Message{Embeds: []discord.Embed{{Title: v.T("play.help.title"), Color: chat.Accent, Fields: []discord.Field{
		{Name: v.T("play.help.start"), Text: v.T("play.help.start.text")},
		{Name: v.T("play.help.move"), Text: moving},
		{Name: v.T("play.help.during"), Text: v.T("play.help.during.text")},
		{Name: v.T("play.help.long"), Text: v.T("play.help.long.text")},
		{Name: v.T("play.help.better"), Text: v.T("play.help.better.text")},
		{Name: v.T("play.help.club"), Text: v.T("play.help.club.text")},
		{Name: v.T("play.help.you"), Text: v.T("play.help.you.text")},
	}}}}
}

// greet says hello in the first of a few channels that lets it.
func (f *feature) greet(server discord.GuildAvailable) {
	const mostTried = 3
	f.Host.Greet(server.Guild, func(ctx context.Context) error {
		v := f.VoiceIn(server.Guild)
		hello := discord.Message{Text: chat.Lines(v.T("play.hello"), chat.Small(v.T("play.hello.more")))}
		for _, lobby := range server.Lobbies[:min(len(server.Lobbies), mostTried)] {
			if _, err := f.Discord.Send(ctx, lobby, hello, discord.Nonce("hi"+ids.Format(server.Guild))); err == nil || discord.Temporary(err) {
				return err
			}
		}
		return nil
	})
}
