package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Hello is what the bot says once, on joining a server.
func Hello() discord.Message {
	return discord.Message{Text: lines(
		"♟️ Hello! I host chess. Here is what to try:",
		"`/challenge` a friend, then just type your moves, like `e4`.",
		"`/computer` to play me, `/puzzle next` for a puzzle, or `/rules` to learn the game.",
		small("/help shows the rest. Admins can pick channels and a daily puzzle with /admin."))}
}

func channels(allowed []ids.Channel, conjunction string) string {
	if len(allowed) == 0 {
		return "any channel"
	}
	var mentions []string
	for _, id := range allowed {
		mentions = append(mentions, channel(id))
	}
	return list(mentions, conjunction)
}

// ClubSettings shows how a server runs its games.
func ClubSettings(c storage.Club) discord.Message {
	vacation, results, bands := "none", "not posted", []string{"none"}
	if allowance := host.VacationAllowance(c); allowance > 0 {
		vacation = length(allowance) + " a year"
	}
	if c.Results != 0 {
		results = "posted in " + channel(c.Results)
	}
	if c.Results != 0 && c.ResultsTrouble != "" {
		results += ". ⚠️ I couldn't post the latest. Check that the channel exists, and that I may view it and send messages"
	}
	for i, band := range c.Bands {
		bands = append(bands[:i], fmt.Sprintf("%s from %d", mentionRole(band.Role), band.Least))
	}
	return discord.Message{Embeds: []discord.Embed{{
		Title: "Chess in this server", Color: accent, Footer: "Change these with /admin settings, channels and roles.",
		Text: lines(
			"**Games:** in "+channels(c.GameChannels, "and"),
			"**Puzzles:** in "+channels(c.PuzzleChannels, "and"),
			"**Default time:** "+describeControl(host.DefaultControl(c)),
			"**Vacation:** "+vacation,
			"**Results:** "+results,
			"**Rating roles:** "+joined(", ", bands...),
			"**Barred:** "+count(len(c.Barred), "member")),
	}}}
}

// WrongChannel points to where games or puzzles are allowed.
func WrongChannel(what string, allowed []ids.Channel) discord.Message {
	return say("This server keeps its %s in %s. Try there.", what, channels(allowed, "or"))
}

// NoLongerAllowed refuses to begin games in a channel that has since been left off the list.
func NoLongerAllowed(allowed []ids.Channel) discord.Message {
	return say("This server now keeps its games in %s, so that can't go ahead where it began. Make a new challenge or tournament there.", channels(allowed, "or"))
}

// StartFromItsThread refuses to begin games in a thread from outside it.
func StartFromItsThread(thread ids.Channel) discord.Message {
	return say("This server keeps its games to some channels, and I can't tell from here whether %s is in one. Try again there.", channel(thread))
}

// BotsAreNotBarred refuses a bar that would mean nothing.
func BotsAreNotBarred() discord.Message {
	return say("Bots can't be barred, so nothing was changed. To keep me to some channels, use `/admin channels`.")
}

// Barred refuses a barred member.
func Barred() discord.Message {
	return say("An admin has barred you from new games and posts here. /rulings has the reason, and an admin can lift it.")
}

// OpponentBarred refuses a game with a barred member.
func OpponentBarred() discord.Message {
	return say("That member can't start games in this server. Try someone else.")
}

// TooManySet refuses one more channel or role.
func TooManySet(most int, noun string) discord.Message {
	return say("There can be up to %s, so nothing was changed. Remove one first.", count(most, noun))
}

// NeedsManageRoles refuses rating roles to an admin, or to a bot, that may not give roles.
func NeedsManageRoles(bot bool) discord.Message {
	if bot {
		return say("I need Manage Roles for that. Give it to my role in Server Settings, and drag my role above the rating roles.")
	}
	return say("Setting up rating roles also needs the Manage Roles permission. Ask an admin who has it.")
}

// PowerfulRole refuses a rating role that members should not be able to win.
func PowerfulRole() discord.Message {
	return say("That role has special powers, such as moderating, pinning or mentioning everyone, or belongs to an app, so I won't give it for a rating. Make a plain role instead.")
}

// IncompleteBand refuses /admin roles with one option missing.
func IncompleteBand() discord.Message {
	return say("Give a `role` of its own and its `min_rating`, or a role to `remove`.")
}
