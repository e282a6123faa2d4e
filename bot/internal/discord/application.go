package discord

import (
	"context"
	"fmt"
	"net/http"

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
