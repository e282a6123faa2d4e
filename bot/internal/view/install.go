package view

import "pawnpost/bot/internal/discord"

// NotInServer answers in a server that has the commands but not the bot.
func NotInServer(invite string) discord.Message {
	return say("My commands are here, but I'm not in this server, so I can't run games in it. Someone with Manage Server can add me with this link: <%s>", invite)
}
