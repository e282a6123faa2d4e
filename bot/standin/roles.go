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
		count += g.rolesMade
	}
	g, id := must(s.guilds, guild), RoleID(fixtureID(roleKind, count))
	g.rolesMade++
	g.roles = append(g.roles, wireRole{ID: id, Name: name, Permissions: p})
	s.publishRole("GUILD_ROLE_CREATE", g, g.roles[len(g.roles)-1])
	return id
}

// SetMentionable sets whether a role from [Server.AddRole] can be pinged without
// [MentionEveryone]. At first it cannot.
func (s *Server) SetMentionable(guild ids.Guild, role RoleID, mentionable bool) {
	defer s.lock()()
	g := must(s.guilds, guild)
	changed := &g.roles[slices.IndexFunc(g.roles, func(r wireRole) bool { return r.ID == role })]
	changed.Mentionable = mentionable
	s.publishRole("GUILD_ROLE_UPDATE", g, *changed)
}

// RenameRole renames a role from [Server.AddRole].
func (s *Server) RenameRole(guild ids.Guild, role RoleID, name string) {
	defer s.lock()()
	g := must(s.guilds, guild)
	changed := &g.roles[slices.IndexFunc(g.roles, func(r wireRole) bool { return r.ID == role })]
	changed.Name = name
	s.publishRole("GUILD_ROLE_UPDATE", g, *changed)
}

// DeleteRole deletes a role from [Server.AddRole], and takes it from every member.
func (s *Server) DeleteRole(guild ids.Guild, role RoleID) {
	defer s.lock()()
	g := must(s.guilds, guild)
	g.roles = slices.DeleteFunc(g.roles, func(r wireRole) bool { return r.ID == role })
	for id, m := range g.members {
		m.Roles = slices.DeleteFunc(slices.Clone(m.Roles), func(held RoleID) bool { return held == role })
		g.members[id] = m
	}
	s.publish(event{name: "GUILD_ROLE_DELETE", guild: g.id, intent: intentGuilds, data: encode(struct {
		Guild ids.Guild `json:"guild_id,string"`
		Role  RoleID    `json:"role_id,string"`
	}{g.id, role})})
}

// BotRole returns the role that Discord made for the bot in a guild, under the bot's name.
func (s *Server) BotRole(guild ids.Guild) RoleID {
	defer s.lock()()
	return s.ownRole(must(s.guilds, guild)).ID
}

func (s *Server) ownRole(g *guild) wireRole {
	id := RoleID(g.id) - guildKind + botRoleKind
	return wireRole{ID: id, Name: s.opts.BotName, Permissions: g.botRole, Managed: true, Tags: wireRoleTags{s.bot}}
}

func (s *Server) publishRole(name string, g *guild, role wireRole) {
	s.publish(event{name: name, guild: g.id, intent: intentGuilds, data: encode(struct {
		Guild ids.Guild `json:"guild_id,string"`
		Role  wireRole  `json:"role"`
	}{g.id, role})})
}

// Roles returns those that a member has in a guild.
func (s *Server) Roles(guild ids.Guild, member ids.Member) []RoleID {
	defer s.lock()()
	return slices.Clone(must(s.guilds, guild).members[member].Roles)
}

func (s *Server) allRoles(g *guild) []wireRole {
	return append([]wireRole{{ID: RoleID(g.id), Name: "@everyone", Permissions: everyonePermissions}, s.ownRole(g)}, g.roles...)
}

func (s *Server) role(g *guild, id RoleID) (wireRole, bool) {
	for _, role := range s.allRoles(g) {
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
	switch _, known := s.role(g, id); {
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
