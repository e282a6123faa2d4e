package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"pawnpost/storage/ids"
)

const (
	// messageContentFlags are the application flags that grant the intent.
	messageContentFlags = 1<<18 | 1<<19
	guildsPerPage       = 200
)

// Application is the bot as it is set up in the Developer Portal.
type Application struct {
	Name      string
	InviteURL string
	// ReadsMessages is false if the Message Content intent is known to be off.
	ReadsMessages bool
	// HasEndpoint means that Discord sends interactions to a URL, and none to the gateway.
	HasEndpoint bool
	// NeedsCodeGrant means that the invite link alone cannot add the bot to a server.
	NeedsCodeGrant bool
	Installation   Installation
}

// Application reads the bot's application. It needs no gateway connection.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var w struct {
		ID             number  `json:"id"`
		Name           string  `json:"name"`
		Flags          *number `json:"flags"`
		Endpoint       string  `json:"interactions_endpoint_url"`
		NeedsCodeGrant bool    `json:"bot_require_code_grant"`
		wireInstallation
	}
	req := request{route: routeKey{action: "read the application"}, method: http.MethodGet, path: "/applications/@me"}
	if err := c.rest.do(ctx, req, &w); err != nil {
		return Application{}, err
	}
	if w.ID == 0 {
		return Application{}, fmt.Errorf("%s: the answer names none", req.route.action)
	}
	return Application{
		Name: w.Name, InviteURL: inviteURL(uint64(w.ID)), HasEndpoint: w.Endpoint != "", NeedsCodeGrant: w.NeedsCodeGrant,
		ReadsMessages: w.Flags == nil || *w.Flags&messageContentFlags != 0, Installation: w.settings(),
	}, nil
}

// Guild is a server that the bot is in.
type Guild struct {
	ID   ids.Guild
	Name string
	// Permissions are what the bot's roles grant. A channel may override them.
	Permissions Permissions
}

// Guilds lists the bot's servers. It needs no gateway connection.
func (c *Client) Guilds(ctx context.Context) ([]Guild, error) {
	var guilds []Guild
	for after := ids.Guild(0); ; {
		var page []struct {
			ID          number `json:"id"`
			Name        string `json:"name"`
			Permissions number `json:"permissions"`
		}
		path := fmt.Sprintf("/users/@me/guilds?limit=%d&after=%s", guildsPerPage, ids.Format(after))
		req := request{route: routeKey{action: "list the servers"}, method: http.MethodGet, path: path}
		if err := c.rest.do(ctx, req, &page); err != nil {
			return nil, err
		}
		asked := after
		for _, w := range page {
			if id := ids.Guild(w.ID); id > asked {
				guilds, after = append(guilds, Guild{id, w.Name, Permissions(w.Permissions)}), max(after, id)
			}
		}
		if len(page) < guildsPerPage || after == asked {
			return guilds, nil
		}
	}
}

// Close lets go of idle connections. A client that has listened needs none.
func (c *Client) Close() { c.rest.transport.CloseIdleConnections() }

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
