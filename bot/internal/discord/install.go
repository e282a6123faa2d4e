package discord

import (
	"fmt"
	"slices"

	"pawnpost/storage/ids"
)

func inviteURL(application uint64) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		ids.Format(application), Needed)
}

// AddApp says what the Add App button on the bot's profile does.
type AddApp uint8

// What Add App may do.
const (
	NoAddApp AddApp = iota
	OpensCustomURL
	// AddsCommandsOnly is how Discord sets up a new application.
	AddsCommandsOnly
	AddsBot
)

// Installation is how the Developer Portal lets the bot be added.
type Installation struct {
	// Private means that only the application's owner can add it.
	Private bool
	// NoServers means that Guild Install is off, and ToAccounts that User Install is on.
	NoServers, ToAccounts bool
	AddApp                AddApp
	// Permissions are those that AddsBot asks for.
	Permissions Permissions
}

type wireInstallation struct {
	Public    *bool  `json:"bot_public"`
	CustomURL string `json:"custom_install_url"`
	Contexts  map[int]struct {
		Params wireInstallParams `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
	// Default counts if the context of servers has no settings of its own.
	Default wireInstallParams `json:"install_params"`
}

type wireInstallParams struct {
	Scopes      []string `json:"scopes"`
	Permissions number   `json:"permissions"`
}

func (w wireInstallation) settings() Installation {
	servers, toServers := w.Contexts[guildInstall]
	_, toAccounts := w.Contexts[userInstall]
	i := Installation{Private: w.Public != nil && !*w.Public, NoServers: len(w.Contexts) > 0 && !toServers, ToAccounts: toAccounts}
	params := servers.Params
	if len(params.Scopes) == 0 {
		params = w.Default
	}
	switch {
	case i.Private:
	case w.CustomURL != "":
		i.AddApp = OpensCustomURL
	case slices.Contains(params.Scopes, "bot"):
		i.AddApp, i.Permissions = AddsBot, Permissions(params.Permissions)
	case len(params.Scopes) > 0:
		i.AddApp = AddsCommandsOnly
	}
	return i
}
