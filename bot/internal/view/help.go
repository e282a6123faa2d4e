package view

import "pawnpost/bot/internal/discord"

// Help says how to use the bot.
func Help(prefix string, readsMessages bool) discord.Message {
	elsewhere := "From any channel: `/move`, or mention me with the move."
	moving := "Use `/move`, or press **Move** under the board."
	if readsMessages {
		moving = "In the game's thread, just type it: `e4`, `Nf3`, `knight to f3`, `castle`. Or press **Move** under the board."
		elsewhere = "From any channel: `/move`, **" + Escape(prefix) + "move**, or mention me with the move."
	}
	return discord.Message{Embeds: []discord.Embed{{
		Title: "Chess with Pawnpost",
		Color: accent,
		Fields: []discord.Field{
			{Name: "Start a game", Text: lines(
				"`/challenge` a friend, or leave the opponent out so that anyone may accept. `/computer` plays you at any of 8 levels.",
				"Set `time` to `3d` for three days a move, `5+3` for a live game, or `none`.")},
			{Name: "Make a move", Text: lines(moving, elsewhere, "If a move isn't allowed, I'll tell you why.")},
			{Name: "During a game", Text: lines(
				"`/board` shows it from your side, and `/moves` where your pieces can go.",
				"`/draw`, `/takeback`, `/moretime`, `/resign` and `/abort` do what they say.")},
			{Name: "Long games", Text: lines(
				"`/games` lists yours, the most urgent first.",
				"`/conditional add` saves your replies in advance, and `/vacation start` pauses your clocks.")},
			{Name: "Get better", Text: lines(
				"`/rules` teaches the game, and `/puzzle next` gives you a puzzle at your level.",
				"`/review` finds a game's turning points. `/pgn`, `/gif` and `/diagram` let you share.")},
			{Name: "The club", Text: lines(
				"`/profile`, `/leaderboard` and `/history` show ratings and results.",
				"`/tournament create` and `/votechess start` get everyone playing.")},
			{Name: "You", Text: "`/settings` has your preferences. `/forget` erases your data."},
		},
	}}}
}
