package standin

import (
	"slices"

	"pawnpost/storage/ids"
)

// Permissions is Discord's bit set.
type Permissions uint64

// The permissions that the stand-in knows.
const (
	Administrator       Permissions = 1 << 3
	ManageServer        Permissions = 1 << 5
	AddReactions        Permissions = 1 << 6
	ViewChannel         Permissions = 1 << 10
	SendMessages        Permissions = 1 << 11
	ManageMessages      Permissions = 1 << 13
	EmbedLinks          Permissions = 1 << 14
	AttachFiles         Permissions = 1 << 15
	ReadHistory         Permissions = 1 << 16
	MentionEveryone     Permissions = 1 << 17
	Connect             Permissions = 1 << 20
	ManageRoles         Permissions = 1 << 28
	ManageThreads       Permissions = 1 << 34
	CreatePublicThreads Permissions = 1 << 35
	SendInThreads       Permissions = 1 << 38
	BypassSlowmode      Permissions = 1 << 52

	// InvitePermissions is what every member has, with Connect, until an [Overwrite] says
	// otherwise, and the bot until [Server.SetBotPermissions] does.
	InvitePermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks |
		AttachFiles | ReadHistory | CreatePublicThreads | SendInThreads

	everyonePermissions             = InvitePermissions | Connect
	allPermissions      Permissions = 1<<53 - 1
)

// Has reports whether p grants all of want.
func (p Permissions) Has(want Permissions) bool { return p.effective()&want == want }

func (p Permissions) effective() Permissions {
	if p&Administrator != 0 {
		return allPermissions
	}
	return p
}

// SetBotPermissions replaces what the bot may do in a channel and its threads.
func (s *Server) SetBotPermissions(channel ids.Channel, p Permissions) {
	defer s.lock()()
	c := s.mustHavePermissions(channel)
	c.botPermissions = p
	s.publishChannel("CHANNEL_UPDATE", c)
}

func (s *Server) mustHavePermissions(id ids.Channel) *channel {
	c := must(s.channels, id)
	if c.Kind == Thread || c.Kind == DM {
		panic("standin: threads and DMs have no permissions of their own")
	}
	return c
}

// SetBotRole replaces what the bot's roles grant in a guild, and so what it may do in
// each channel there. [Server.SetBotPermissions] then overrides one channel.
func (s *Server) SetBotRole(guild ids.Guild, p Permissions) {
	defer s.lock()()
	g := must(s.guilds, guild)
	g.botRole = p
	s.publishRole("GUILD_ROLE_UPDATE", g, s.ownRole(g))
	for _, c := range g.channels {
		if c.resetBotPermissions(p); c.Kind != Thread && !c.deleted {
			s.publishChannel("CHANNEL_UPDATE", c)
		}
	}
}

// resetBotPermissions adds Connect where it counts, which the bot has from @everyone.
func (c *channel) resetBotPermissions(role Permissions) {
	if c.botPermissions = role; c.Kind.hasVoice() {
		c.botPermissions |= Connect
	}
}

func (s *Server) botPermissions(c *channel) Permissions {
	if c.Kind == Thread {
		c = s.channels[c.Parent]
	}
	return c.botPermissions.effective()
}

func (s *Server) memberPermissions(c *channel, member ids.Member) Permissions {
	switch {
	case member == s.bot:
		return s.botPermissions(c)
	case c.Kind == DM:
		return InvitePermissions
	case c.Kind == Thread:
		c = s.channels[c.Parent]
	}
	m := s.guilds[c.Guild].members[member]
	if m.Permissions.Has(Administrator) {
		return allPermissions
	}
	return c.overwritten(everyonePermissions|m.Permissions, member, m.Roles)
}

// ShowAllCommands lets everyone in a guild run every command, as its admins can under Integrations.
func (s *Server) ShowAllCommands(guild ids.Guild) {
	defer s.lock()()
	must(s.guilds, guild).showsAll = true
}

// Overwrite changes what a role or else a member may do in one channel and its threads.
// @everyone is the role with the guild's ID. The bot is left to [Server.SetBotPermissions].
type Overwrite struct {
	Role        RoleID
	Member      ids.Member
	Allow, Deny Permissions
}

// SetOverwrite replaces a channel's overwrite for the same role or member.
func (s *Server) SetOverwrite(channel ids.Channel, o Overwrite) {
	defer s.lock()()
	c := s.mustHavePermissions(channel)
	c.overwrites = append(slices.DeleteFunc(c.overwrites, func(old Overwrite) bool { return old.Role == o.Role && old.Member == o.Member }), o)
	s.publishChannel("CHANNEL_UPDATE", c)
}

// overwritten applies the overwrites for @everyone, then for the roles together, then for the member.
func (c *channel) overwritten(p Permissions, member ids.Member, roles []RoleID) Permissions {
	for _, applies := range [...]func(Overwrite) bool{
		func(o Overwrite) bool { return o.Role == RoleID(c.Guild) },
		func(o Overwrite) bool { return slices.Contains(roles, o.Role) },
		func(o Overwrite) bool { return o.Member == member },
	} {
		var allow, deny Permissions
		for _, o := range c.overwrites {
			if applies(o) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		p = p&^deny | allow
	}
	return p
}

type wireOverwrite struct {
	ID    uint64      `json:"id,string"`
	Type  int         `json:"type"`
	Allow Permissions `json:"allow,string"`
	Deny  Permissions `json:"deny,string"`
}

// wireOverwrites ends with one for the bot, if it takes that to give it its permissions there.
func (s *Server) wireOverwrites(c *channel) (list []wireOverwrite) {
	const forRole, forMember = 0, 1
	for _, o := range c.overwrites {
		if o.Member != 0 {
			list = append(list, wireOverwrite{uint64(o.Member), forMember, o.Allow, o.Deny})
		} else {
			list = append(list, wireOverwrite{uint64(o.Role), forRole, o.Allow, o.Deny})
		}
	}
	byRoles := c.overwritten(everyonePermissions|s.guilds[c.Guild].botRole, s.bot, nil)
	if !c.Kind.hasVoice() {
		byRoles &^= Connect
	}
	if p := c.botPermissions; p != byRoles {
		list = append(list, wireOverwrite{uint64(s.bot), forMember, p &^ byRoles, byRoles &^ p})
	}
	return list
}
