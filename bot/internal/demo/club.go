package demo

import (
	"slices"
	"strings"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

const clubName = "Chess Club"

// club is the demo's one server.
type club struct {
	guild   ids.Guild
	members []member
	roles   []role
}

type member struct {
	ID     ids.Member  `json:"id,string"`
	Name   string      `json:"name"`
	Avatar string      `json:"avatar"`
	Admin  bool        `json:"admin,omitempty"`
	DM     ids.Channel `json:"-"`
}

type role struct {
	ID   standin.RoleID `json:"id,string"`
	Name string         `json:"name"`
}

func foundClub(discord *standin.Server) club {
	c := club{
		guild: discord.AddGuild(clubName),
		members: []member{
			{Name: "Fox", Avatar: "🦊"}, {Name: "Owl", Avatar: "🦉"}, {Name: "Frog", Avatar: "🐸"},
			{Name: "Bear", Avatar: "🐻", Admin: true},
		},
	}
	for _, name := range []string{"Reds", "Blues"} {
		c.roles = append(c.roles, role{discord.AddRole(c.guild, name, 0), name})
	}
	discord.SetBotRole(c.guild, standin.InvitePermissions|standin.ManageRoles)
	for _, name := range []string{"chess", "puzzles", "lounge"} {
		discord.AddChannel(c.guild, name, standin.Text)
	}
	for i := range c.members {
		m := &c.members[i]
		m.ID = discord.AddUser(standin.User{Username: strings.ToLower(m.Name), GlobalName: m.Name})
		m.DM = discord.DM(m.ID)
		discord.Join(c.guild, m.ID, standin.Membership{Permissions: m.permissions(), Roles: []standin.RoleID{c.roles[i%len(c.roles)].ID}})
	}
	return c
}

func (c club) member(id string) (member, bool) {
	i := slices.IndexFunc(c.members, func(m member) bool { return ids.Format(m.ID) == id })
	if i < 0 {
		return member{}, false
	}
	return c.members[i], true
}

func (m member) permissions() standin.Permissions {
	if m.Admin {
		return standin.Administrator
	}
	return standin.InvitePermissions
}

func (m member) mayUse(c standin.Command) bool {
	return m.Admin || c.Permissions == nil || *c.Permissions != 0 && m.permissions().Has(*c.Permissions)
}

func (m member) sees(c standin.Channel) bool { return c.Kind != standin.DM || c.Recipient == m.ID }

func (m member) calledBy(mentions standin.Mentions) bool {
	return mentions.Everyone || slices.Contains(mentions.Members, m.ID)
}
