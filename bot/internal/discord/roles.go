package discord

import (
	"context"
	"fmt"
	"net/http"

	"pawnpost/storage/ids"
)

// SetRole gives a member a role, or takes it away. Doing so twice is harmless.
func (c *Client) SetRole(ctx context.Context, guild ids.Guild, member ids.Member, role ids.Role, has bool) error {
	req := request{
		route: routeKey{"set role", uint64(guild)}, method: http.MethodDelete,
		path: fmt.Sprintf("/guilds/%d/members/%d/roles/%d", guild, member, role),
	}
	if has {
		req.method = http.MethodPut
	}
	return c.rest.do(ctx, req, nil)
}
