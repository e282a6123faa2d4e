package view

import (
	"fmt"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

// CannotPlayIn refuses a game where one of its players could not move. It speaks to reader.
func CannotPlayIn(in ids.Channel, player, reader ids.Member, lacks []string) discord.Message {
	if player == reader {
		return say("You need %s in %s to play there. Ask an admin to allow that, or play in another channel.", list(lacks, "and"), channel(in))
	}
	return say("%s needs %s in %s to play there. Ask an admin to allow that, or play in another channel.",
		mentionMember(player), list(lacks, "and"), channel(in))
}

// TooSlow refuses a game whose time slowmode would use up. liftable says that Manage Threads would mend it.
func TooSlow(in ids.Channel, slowmode time.Duration, liftable bool) discord.Message {
	mend := "Choose a longer time, or play in another channel."
	if liftable {
		mend = "Choose a longer time, or ask an admin to give me Manage Threads there, so that I can open threads without it."
	}
	return say("Slowmode in %s would make players wait %s between moves, which is too long for this game. %s", channel(in), length(slowmode), mend)
}

// VoteGameStarts says where a vote game is played, and which teams' roles do not open that channel.
func VoteGameStarts(in ids.Channel, shutOut []ids.Role) discord.Message {
	m := GameStarts(in)
	for _, role := range shutOut {
		m.Text = lines(m.Text, fmt.Sprintf("⚠️ The role %s doesn't let its members see that channel. Check that they can, or they will miss the vote.", mentionRole(role)))
	}
	return m
}

// CategoryIsNoChannel refuses a category where a channel is wanted.
func CategoryIsNoChannel() discord.Message {
	return say("That is a category, so nothing was changed. Allow its channels one at a time.")
}
