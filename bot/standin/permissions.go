package standin

import "pawnpost/storage/ids"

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
	ManageRoles         Permissions = 1 << 28
	ManageThreads       Permissions = 1 << 34
	CreatePublicThreads Permissions = 1 << 35
	SendInThreads       Permissions = 1 << 38

	// InvitePermissions is what every member has, and the bot until
	// [Server.SetBotPermissions] says otherwise.
	InvitePermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks |
		AttachFiles | ReadHistory | CreatePublicThreads | SendInThreads

	allPermissions Permissions = 1<<51 - 1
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
	c := must(s.channels, channel)
	if c.Kind == Thread || c.Kind == DM {
		panic("standin: threads and DMs have no permissions of their own")
	}
	c.botPermissions = p
	s.publishChannel("CHANNEL_UPDATE", c)
}

// SetBotRole replaces what the bot's roles grant in a guild, and so what it may do in
// each channel there. [Server.SetBotPermissions] then overrides one channel.
func (s *Server) SetBotRole(guild ids.Guild, p Permissions) {
	defer s.lock()()
	g := must(s.guilds, guild)
	g.botRole = p
	for _, c := range g.channels {
		c.botPermissions = p
	}
}

func (s *Server) botPermissions(c *channel) Permissions {
	if c.Kind == Thread {
		c = s.channels[c.Parent]
	}
	return c.botPermissions.effective()
}

func (s *Server) memberPermissions(guild ids.Guild, member ids.Member) Permissions {
	if guild == 0 {
		return InvitePermissions
	}
	return (InvitePermissions | s.guilds[guild].members[member].Permissions).effective()
}

// ShowAllCommands lets everyone in a guild run every command, as its admins can under Integrations.
func (s *Server) ShowAllCommands(guild ids.Guild) {
	defer s.lock()()
	must(s.guilds, guild).showsAll = true
}
