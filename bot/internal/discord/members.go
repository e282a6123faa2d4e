package discord

import (
	"context"
	"fmt"
	"net/http"

	"pawnpost/storage/ids"
)

// moderating is every permission to kick, ban, time out, mute, deafen or move members, to
// read the audit log, or to manage anything.
const moderating Permissions = 1<<1 | 1<<2 | 1<<3 | 1<<4 | 1<<5 | 1<<7 | 1<<13 | 1<<22 | 1<<23 | 1<<24 |
	1<<27 | 1<<28 | 1<<29 | 1<<30 | 1<<33 | 1<<34 | 1<<40

type wireRole struct {
	ID          number `json:"id"`
	Name        string `json:"name"`
	Permissions number `json:"permissions"`
	Managed     bool   `json:"managed"`
	Mentionable bool   `json:"mentionable"`
	Tags        struct {
		Bot number `json:"bot_id"`
	} `json:"tags"`
}

// RoleName returns what the role of a role option is called.
func (i *Interaction) RoleName(name string) string { return i.resolved.Roles[i.Text(name)].Name }

// RoleIsPowerful reports whether the role of a role option moderates, or is an app's.
func (i *Interaction) RoleIsPowerful(name string) bool {
	role := i.resolved.Roles[i.Text(name)]
	return role.Managed || Permissions(role.Permissions)&moderating != 0
}

// FindMember fails unless a user is in a server.
func (c *Client) FindMember(ctx context.Context, guild ids.Guild, member ids.Member) error {
	return c.rest.do(ctx, memberRequest(guild, member), nil)
}

func memberRequest(guild ids.Guild, member ids.Member) request {
	return request{route: routeKey{"find member", uint64(guild)}, method: http.MethodGet, path: fmt.Sprintf("/guilds/%d/members/%d", guild, member)}
}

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
