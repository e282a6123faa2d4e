package ratings

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/admin"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const maxBands = 10

func (f *feature) rolesCommand() chat.Command {
	cmd := admin.ClubCommand(f.Shard, "roles", changeBands,
		chat.KindOption(discord.RoleOption, "role"),
		chat.IntegerOption("min_rating", 0, 4000),
		chat.KindOption(discord.RoleOption, "remove"))
	set := cmd.Run
	cmd.Under = "admin"
	cmd.Run = f.Slowly(func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		respond, err := set(ctx, c)
		if err == nil && c.GivesAny(cmd.Options) {
			err = f.giveBands(ctx, c.Guild)
		}
		return respond, err
	})
	return cmd
}

// changeBands takes only harmless roles, since two members can win each other any rating.
func changeBands(c *chat.Call, club *storage.Club) error {
	role, removed := c.RoleNamed("role"), c.RoleNamed("remove")
	least, given := c.Int("min_rating")
	switch {
	case !c.Permissions.Has(discord.ManageRoles):
		return c.Refuse("ratings.you-need-manage-roles")
	case given != (role != 0) || role == ids.Role(c.Guild):
		return c.Refuse("ratings.incomplete-band")
	case given && (c.RoleIsPowerful("role") || role == club.Arbiters):
		return c.Refuse("ratings.powerful-role")
	case given && !c.AppPermissions.Has(discord.ManageRoles):
		return c.Refuse("ratings.i-need-manage-roles")
	}
	club.Bands = slices.DeleteFunc(club.Bands, func(b storage.Band) bool { return b.Role == role || b.Role == removed || given && b.Least == least })
	if given {
		club.Bands = append(club.Bands, storage.Band{Role: role, Least: least})
	}
	if slices.SortFunc(club.Bands, func(a, b storage.Band) int { return a.Least - b.Least }); len(club.Bands) > maxBands {
		return chat.Said{Text: c.N("ratings.too-many-roles", maxBands)}
	}
	return nil
}

// giveBands gives every rated member the role of their band, even one that was given
// before, since Discord may have refused it then.
func (f *feature) giveBands(ctx context.Context, guild ids.Guild) error {
	members, err := f.Store.Members(ctx, guild)
	members = slices.DeleteFunc(members, func(m storage.Member) bool { return m.Band == 0 && m.Correspondence.Games()+m.Live.Games() == 0 })
	for batch := range slices.Chunk(members, host.Batch) {
		if err != nil {
			break
		}
		err = f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			s, err := f.Store.Server(ctx, guild)
			for i := 0; i < len(batch) && err == nil; i++ {
				var m storage.Member
				m, err = f.Store.Member(ctx, guild, batch[i].ID)
				if band := bandOf(m, s.Club.Bands); band != m.Band {
					tx.SaveMember(giveBand(tx, m, band))
				} else {
					changeRole(tx, storage.GrantRole, m)
				}
			}
			return err
		})
	}
	return err
}

// bandOf returns the role for the higher of a member's ratings in standard games, if they have any.
func bandOf(m storage.Member, bands []storage.Band) (role ids.Role) {
	for _, band := range bands {
		for _, standing := range [...]storage.Standing{m.Correspondence, m.Live} {
			if standing.Games() > 0 && standing.Rating.Points() >= band.Least {
				role = band.Role
			}
		}
	}
	return role
}

// giveBand drafts the change to another role, or to none, and returns the member with it.
func giveBand(tx *host.Tx, m storage.Member, role ids.Role) storage.Member {
	if m.Band != role {
		changeRole(tx, storage.RevokeRole, m)
		m.Band = role
		changeRole(tx, storage.GrantRole, m)
	}
	return m
}

func changeRole(tx *host.Tx, kind game.NoticeKind, m storage.Member) {
	if m.Band != 0 {
		n := host.NoticeOf(kind, host.ServerQueue(m.Guild))
		n.Guild, n.Member, n.Role = m.Guild, m.ID, m.Band
		tx.Send(n)
	}
}

func (f *feature) setRole(ctx context.Context, n storage.Notice, _ storage.Game) (ids.Message, error) {
	return 0, chat.Classified(f.Discord.SetRole(ctx, n.Guild, n.Member, n.Role, n.Kind == storage.GrantRole))
}
