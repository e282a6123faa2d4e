package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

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
