package standin

import (
	"slices"

	"pawnpost/storage/ids"
)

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
