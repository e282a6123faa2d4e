package cli

import (
	"strings"

	"pawnpost/bot/internal/discord"
)

// checkInstallation is about the Add App button on the bot's profile, which admins find
// before they find the invite link.
func (c *checkup) checkInstallation(i discord.Installation) {
	const (
		page     = portal + "Installation."
		settings = "Under Default Install Settings, Guild Install, "
	)
	missing := strings.Join(i.Permissions.Missing(discord.Needed), ", ")
	switch {
	case i.NoServers:
		c.fault("install", "the bot cannot be added to servers", page, "Under Installation Contexts, tick Guild Install, and save.")
		return
	case i.Private:
		c.ok("install", "the bot is private, so only its owner can add it, with the link below")
	case i.AddApp == discord.NoAddApp:
		c.ok("install", "there is no Add App button, so the link below is the way to add the bot")
	case i.AddApp == discord.OpensCustomURL:
		c.note("install", "Add App opens a custom URL, which was not checked", "It should lead to the link below.")
	case i.AddApp == discord.AddsCommandsOnly:
		c.fault("install", "Add App adds the commands without the bot, and they cannot work", page,
			settings+"add the scope bot, and these permissions:", missing+".", "Or set Install Link to None, which hides the button.")
	case missing != "":
		c.fault("install", "Add App does not ask for "+missing, page, settings+"add those, and save.")
	default:
		c.ok("install", "Add App adds the bot with all it needs")
	}
	if i.ToAccounts {
		c.note("install", "members can add the app to their accounts, where it has no commands", page, "Untick User Install, and save.")
	}
}
