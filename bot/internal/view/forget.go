package view

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

const (
	forgetHere = "This erases your settings, ratings and puzzle record in this server, closes your challenges, " +
		"and takes your name off your games, their threads and your tournaments here. It can't be undone."
	forgetEverywhere = "This erases your settings, ratings and puzzle record in **every server**, even those you have left. " +
		"It closes your challenges, and takes your name off your games, their threads and your tournaments. It can't be undone."
	whatStays = "These stay: your games' moves, under Anonymous; boards and other messages already posted; " +
		"the names of threads that I can no longer edit; a bar on you; rulings that you made as an admin; " +
		"and backups, until they are replaced."
)

// AskToForget says what /forget does in a server, and asks once more.
func AskToForget(member ids.Member, inProgress int) discord.Message {
	m := askToForget(forgetHere, member, inProgress)
	m.Text = lines(m.Text, small("To erase your data in every server, use /forget in a DM with me."))
	return m
}

// AskToForgetEverywhere says what /forget does in a DM, and asks once more.
func AskToForgetEverywhere(member ids.Member, inProgress int) discord.Message {
	return askToForget(forgetEverywhere, member, inProgress)
}

func askToForget(effect string, member ids.Member, inProgress int) discord.Message {
	if inProgress > 0 {
		effect += " You would resign or abort " + count(inProgress, "game") + " in progress."
	}
	return discord.Message{
		Text: lines(effect, whatStays),
		Rows: rows(button("Erase my data", discord.Danger, Control{Verb: ConfirmForget, Detail: ids.Format(member)}), dismiss("Cancel", member)),
	}
}

// StillErasing asks a member to wait until their server's old records are gone.
func StillErasing() discord.Message {
	return say("I'm still erasing this server's old games and settings. Please try again in a minute.")
}

// Forgotten confirms /forget in a server.
func Forgotten() discord.Message {
	return say("%s", lines("Done. Your data here is erased, and I'm taking your name off your threads. You're welcome back any time.", small(whatStays)))
}

// ForgottenEverywhere confirms /forget in a DM, which so many servers now carry out.
func ForgottenEverywhere(servers int) discord.Message {
	if servers == 0 {
		return say("I have nothing stored about you, so there was nothing to erase.")
	}
	return say("%s", lines("I'm erasing your data in "+count(servers, "server")+" now. There is nothing more for you to do, and you're welcome back any time.", small(whatStays)))
}
