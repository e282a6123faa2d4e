package view

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// TooManyJobs answers a member who has as much slow work under way as one may.
func TooManyJobs(limit int) discord.Message {
	return say("I'm still working on %d things for you. Please ask again when one of them has arrived.", limit)
}

// Crowded refuses slow work while too much of it is waiting.
func Crowded() discord.Message {
	return say("A lot of requests are waiting just now. Please ask again in a minute.")
}

// Late is an answer as a DM. It loses its buttons, which work only in a server.
func Late(answer discord.Message, asked ids.Channel) discord.Message {
	const longestText = 2000
	intro := say("Sorry for the wait. This answers what you asked in %s.", channel(asked))
	if len(answer.Rows) > 0 {
		intro.Text += " Its buttons work only in the server, so ask again there if you want them."
	}
	answer.Text, answer.Rows = discord.Clip(lines(intro.Text, answer.Text), longestText), nil
	return answer
}

// TooLate tells a member, in public, of an answer that could not be sent by DM.
func TooLate(member ids.Member) discord.Message {
	return calling(member, "%s, my answer took too long to show here, and I can't send you a DM. Please ask again, or allow DMs from this server.")
}

// ReviewKept tells a member, in public, how to get a review that could not be sent by DM.
// played is zero for a game from a file.
func ReviewKept(member ids.Member, played game.ID) discord.Message {
	if played == 0 {
		return calling(member, "%s, your review is ready, but I can't send you a DM. Use /review with the same file, and it will come at once.")
	}
	m := calling(member, "%s, your review is ready, but I can't send you a DM. Press the button to see it privately.")
	m.Rows = rows(button("Show review", discord.Primary, Control{Verb: ReviewGame, Game: played}))
	return m
}

// ImportEnded tells an admin, in public, of an import whose report could not be sent by DM.
func ImportEnded(member ids.Member) discord.Message {
	return calling(member, "%s, your import has ended, but I can't send you its report by DM. Send the same file again to see what I have; nothing is added twice.")
}

func calling(member ids.Member, format string) discord.Message {
	m := say(format, mentionMember(member))
	m.Ping = []ids.Member{member}
	return m
}
