package play

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

// Help says how to use the bot.
func Help(prefix string, readsMessages bool) discord.Message {
	elsewhere := "From any channel: `/move`, or mention me with the move."
	moving := "Use `/move`, or press **Move** under the board."
	if readsMessages {
		moving = "In the game's thread, just type it: `e4`, `Nf3`, `knight to f3`, `castle`. Or press **Move** under the board."
		elsewhere = "From any channel: `/move`, **" + chat.Escape(prefix) + "move**, or mention me with the move."
	}
	return discord.Message{Embeds: []discord.Embed{{
		Title: "Chess with Pawnpost",
		Color: chat.Accent,
		Fields: []discord.Field{
			{Name: "Start a game", Text: chat.Lines(
				"`/challenge` a friend, or leave the opponent out so that anyone may accept. `/computer` plays you at any of 8 levels.",
				"Set `time` to `3d` for three days a move, `5+3` for a live game, or `none`.")},
			{Name: "Make a move", Text: chat.Lines(moving, elsewhere, "If a move isn't allowed, I'll tell you why.")},
			{Name: "During a game", Text: chat.Lines(
				"`/board` shows it from your side, and `/moves` where your pieces can go.",
				"`/draw`, `/takeback`, `/moretime`, `/resign` and `/abort` do what they say.")},
			{Name: "Long games", Text: chat.Lines(
				"`/games` lists yours, the most urgent first.",
				"`/conditional add` saves your replies in advance, and `/vacation start` pauses your clocks.")},
			{Name: "Get better", Text: chat.Lines(
				"`/rules` teaches the game, and `/puzzle next` gives you a puzzle at your level.",
				"`/review` finds a game's turning points. `/pgn`, `/gif` and `/diagram` let you share.")},
			{Name: "The club", Text: chat.Lines(
				"`/profile`, `/leaderboard` and `/history` show ratings and results.",
				"`/tournament create` and `/votechess start` get everyone playing.")},
			{Name: "You", Text: "`/settings` has your preferences. `/forget` erases your data."},
		},
	}}}
}

// greet says hello in the first of a few channels that lets it.
func (f *feature) greet(server discord.GuildAvailable) {
	guild, lobbies := server.Guild, server.Lobbies
	const mostTried = 3
	f.Host.Greet(guild, func(ctx context.Context) error {
		for _, lobby := range lobbies[:min(len(lobbies), mostTried)] {
			if _, err := f.Discord.Send(ctx, lobby, Hello(), discord.Nonce("hi"+ids.Format(guild))); err == nil || discord.Temporary(err) {
				return err
			}
		}
		return nil
	})
}

func (f *feature) help(context.Context, *chat.Call) (chat.Answer, error) {
	return chat.Reply(Help(f.Prefix, f.Session().ReadsMessages))
}

// Hello is what the bot says once, on joining a server.
func Hello() discord.Message {
	return discord.Message{Text: chat.Lines(
		"♟️ Hello! I host chess. Here is what to try:",
		"`/challenge` a friend, then just type your moves, like `e4`.",
		"`/computer` to play me, `/puzzle next` for a puzzle, or `/rules` to learn the game.",
		chat.Small("/help shows the rest. Admins can pick channels and a daily puzzle with /admin."))}
}
