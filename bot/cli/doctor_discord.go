package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

const portal = "At https://discord.com/developers/applications open your application, then "

// checkDiscord returns the invite link, if it got as far as the application.
func (c *checkup) checkDiscord(ctx context.Context, settings config.Discord) (invite string) {
	const unchecked = "The intent and the servers' permissions were not checked."
	token, err := settings.Token()
	if err != nil {
		c.fault("token", err.Error(), tokenHelp, unchecked)
		return ""
	}
	client, err := discord.New(discord.Options{Token: token.Reveal(), APIURL: settings.APIURL})
	if err != nil {
		c.fault("token", err.Error(), unchecked)
		return ""
	}
	defer client.Close()
	application, err := client.Application(ctx)
	switch {
	case errors.Is(err, discord.ErrBadToken):
		c.fault("token", "Discord refused it. The client secret and the public key are not the token.", tokenHelp, unchecked)
		return ""
	case err != nil:
		c.fault("token", "could not be checked: "+err.Error(), reachAdvice(settings), unchecked)
		return ""
	}
	c.ok("token", fmt.Sprintf("belongs to %q", application.Name))
	c.checkApplication(application)
	c.checkInstallation(application.Installation)
	c.checkClock(ctx, client, settings)
	if guilds, err := client.Guilds(ctx); err != nil {
		c.fault("servers", "could not be checked: "+err.Error(), reachAdvice(settings))
	} else {
		c.checkGuilds(guilds, application.InviteURL)
	}
	return application.InviteURL
}

func reachAdvice(settings config.Discord) string {
	if settings.APIURL != "" {
		return "discord.api_url is set: check that it answers for Discord, or remove it."
	}
	return "Check that this machine can reach discord.com on port 443, and see https://discordstatus.com."
}

func (c *checkup) checkApplication(a discord.Application) {
	if a.ReadsMessages {
		c.ok("intent", "Message Content is on")
	} else {
		c.fault("intent", "Message Content is off, so a typed e4 goes unread and players have to use /move",
			portal+"Bot.", "Turn on Message Content Intent, save, and restart the bot.")
	}
	if a.HasEndpoint {
		c.fault("commands", "Discord sends commands and button presses to a URL, so the bot gets none",
			portal+"General Information.", "Clear Interactions Endpoint URL, and save.")
	}
	if a.NeedsCodeGrant {
		c.fault("invite", "the invite link cannot add the bot to a server",
			portal+"Bot.", "Turn off Requires OAuth2 Code Grant, and save.")
	}
}

// checkGuilds gives a line to each server with a fault, and counts the others.
func (c *checkup) checkGuilds(guilds []discord.Guild, invite string) {
	if len(guilds) == 0 {
		c.note("servers", "the bot is in none yet", "Add it with the link below.")
	}
	var sound, withoutRoles []string
	for _, g := range guilds {
		name := fmt.Sprintf("%q", g.Name)
		if missing := g.Permissions.Missing(discord.Needed); len(missing) > 0 {
			c.fault("servers", fmt.Sprintf("in %s the bot lacks %s", name, strings.Join(missing, ", ")),
				"Grant that to its role under Server Settings, Roles, or have an admin there open:",
				invite+"&guild_id="+ids.Format(g.ID))
		} else {
			sound = append(sound, name)
		}
		if !g.Permissions.Has(discord.ManageRoles) {
			withoutRoles = append(withoutRoles, name)
		}
	}
	if len(sound) > 0 {
		c.ok("servers", "the bot's roles grant all it needs in "+someOf(sound))
	}
	if len(withoutRoles) > 0 {
		c.note("servers", "no Manage Roles in "+someOf(withoutRoles)+"; only rating roles need it")
	}
}

func someOf(servers []string) string {
	const named = 5
	if len(servers) <= named {
		return strings.Join(servers, ", ")
	}
	return strings.Join(servers[:named], ", ") + " and " + counted(len(servers)-named, "other")
}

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

func (c *checkup) checkClock(ctx context.Context, client *discord.Client, settings config.Discord) {
	behind, err := client.MeasureClock(ctx)
	direction := "behind"
	if behind < 0 {
		direction = "ahead of"
	}
	switch {
	case err != nil:
		c.fault("clock", "could not be checked: "+err.Error(), reachAdvice(settings))
	case behind.Abs() > discord.ClockTolerance:
		c.note("clock", fmt.Sprintf("is about %v %s Discord's", behind.Abs().Round(time.Second), direction),
			"Games follow Discord's clock, but the log's times do not. Turn on time synchronisation.")
	default:
		c.ok("clock", "agrees with Discord's")
	}
}
