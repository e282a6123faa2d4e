package standin

import (
	"slices"

	"pawnpost/storage/ids"
)

// Installation is how the Developer Portal lets the application be added. The zero value is
// a public bot for guilds, with no Add App button.
type Installation struct {
	Private, NoGuildInstall, UserInstall bool
	// Scopes and Permissions are what Add App asks of a guild. A new application has only
	// the scope applications.commands.
	Scopes      []string
	Permissions Permissions
	// CustomURL is what Add App opens instead.
	CustomURL string
}

// SetInstallation changes what the application reports. The stand-in does not act on it.
func (s *Server) SetInstallation(i Installation) {
	defer s.lock()()
	s.installation = i
}

// InstallCommands adds the application to a guild without its bot, as the scope
// applications.commands alone does. Interactions then come from there, and no other events.
// It is meant for a guild that [Server.RemoveBot] has been called on.
func (s *Server) InstallCommands(guild ids.Guild) {
	defer s.lock()()
	must(s.guilds, guild).commandsOnly = true
}

// installedIn reports whether the bot's commands and controls work in a channel.
func (s *Server) installedIn(c *channel) bool {
	return s.present(c, s.bot) || s.guilds[c.Guild].commandsOnly
}

// EnableActivities adds the entry-point command that Discord makes when Activities are turned on.
func (s *Server) EnableActivities() {
	defer s.lock()()
	const launchedByDiscord = 2
	global := s.scope(0)
	global.list = append(slices.Clip(global.list), Command{
		ID: CommandID(s.nextID()), Type: entryPointCommand, Name: "launch", Description: "Launch an activity",
		Handler: launchedByDiscord, Contexts: []int{0, 1, 2}, IntegrationTypes: []int{0, 1},
		LocalNames: map[string]string{"de": "starten"},
	})
}

func hasEntryPoint(list []Command) bool {
	return slices.ContainsFunc(list, func(c Command) bool { return c.Type == entryPointCommand })
}

type wireInstallation struct {
	Public    bool                       `json:"bot_public"`
	CustomURL string                     `json:"custom_install_url,omitempty"`
	Contexts  map[int]wireInstallContext `json:"integration_types_config"`
}

type wireInstallContext struct {
	Params struct {
		Scopes      []string    `json:"scopes"`
		Permissions Permissions `json:"permissions,string"`
	} `json:"oauth2_install_params,omitzero"`
}

func (i Installation) wire() wireInstallation {
	const toGuild, toUser = 0, 1
	w := wireInstallation{Public: !i.Private, CustomURL: i.CustomURL, Contexts: map[int]wireInstallContext{}}
	if !i.NoGuildInstall {
		var guild wireInstallContext
		guild.Params.Scopes, guild.Params.Permissions = i.Scopes, i.Permissions
		w.Contexts[toGuild] = guild
	}
	if i.UserInstall {
		w.Contexts[toUser] = wireInstallContext{}
	}
	return w
}
