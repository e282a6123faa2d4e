package standin

import (
	"net/http"
	"slices"

	"pawnpost/storage/ids"
)

// AddRole creates a role that ranks below the bot's own. Its permissions are only shown:
// a member's are those of their [Membership].
func (s *Server) AddRole(guild ids.Guild, name string, p Permissions) RoleID {
	defer s.lock()()
	count := 0
	for _, g := range s.guildOrder {
		count += len(g.roles)
	}
	g, id := must(s.guilds, guild), RoleID(fixtureID(roleKind, count))
	g.roles = append(g.roles, wireRole{id, name, p})
	return id
}

// Roles returns those that a member has in a guild.
func (s *Server) Roles(guild ids.Guild, member ids.Member) []RoleID {
	defer s.lock()()
	return slices.Clone(must(s.guilds, guild).members[member].Roles)
}

func (g *guild) allRoles() []wireRole {
	return append([]wireRole{{RoleID(g.id), "@everyone", InvitePermissions}}, g.roles...)
}

func (g *guild) role(id RoleID) (wireRole, bool) {
	for _, role := range g.allRoles() {
		if role.ID == id {
			return role, true
		}
	}
	return wireRole{}, false
}

func (s *Server) setMemberRole(r *request) (reply, *refusal) {
	g, user, id := s.guilds[pathID[ids.Guild](r, "guild_id")], pathID[ids.Member](r, "user_id"), pathID[RoleID](r, "role_id")
	if g == nil || !g.has(s.bot) {
		return reply{}, refuse(http.StatusNotFound, 10004, "Unknown Guild")
	}
	switch _, known := g.role(id); {
	case !g.botRole.Has(ManageRoles):
		return reply{}, noPermission()
	case !g.has(user):
		return reply{}, unknownMember()
	case !known || id == RoleID(g.id):
		return reply{}, refuse(http.StatusNotFound, 10011, "Unknown Role")
	}
	m := g.members[user]
	if m.Roles = slices.DeleteFunc(slices.Clone(m.Roles), func(held RoleID) bool { return held == id }); r.route == AddMemberRole {
		m.Roles = append(m.Roles, id)
	}
	g.members[user] = m
	return reply{status: http.StatusNoContent}, nil
}
