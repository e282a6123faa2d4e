package chat

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

// Access is what a member may do in some channel.
type Access struct {
	member ids.Member
	Has    discord.Permissions
}

// IsIn reports whether a call came from a channel or one of its threads, which share their permissions.
func (c *Call) IsIn(channel ids.Channel) bool { return channel == c.Channel || channel == c.Parent }

// WithAccess goes on once it is known which of some permissions the members have in a channel.
// If Discord has to be asked, that and the rest happen outside the channel's queue.
func (b *Shard) WithAccess(ctx context.Context, c *Call, channel ids.Channel, want discord.Permissions, members []ids.Member,
	then func(context.Context, []Access) (Answer, error),
) (Answer, error) {
	layout, here := b.Layouts.Of(c.Guild), c.IsIn(channel)
	if here {
		channel = cmp.Or(c.Parent, c.Channel)
	}
	found := make([]Access, len(members))
	var unknown []*Access
	for i, member := range members {
		has, carried := c.PermissionsOf(member)
		if member == b.Session().Bot {
			has, carried = c.AppPermissions, true
		}
		if found[i] = (Access{member, want}); here && carried {
			found[i].Has = has
		} else if layout.Known() && !layout.GrantsAll(channel, want) {
			unknown = append(unknown, &found[i])
		}
	}
	if len(unknown) == 0 {
		return then(ctx, found)
	}
	return func(ctx context.Context, c *Call) error {
		b.serve(ctx, c, func(ctx context.Context, _ *Call) (Answer, error) {
			for _, a := range unknown {
				// Someone who has left the server stands in nobody's way, or their games could never be moved.
				if has, err := b.Discord.FindPermissions(ctx, layout, channel, a.member); err == nil {
					a.Has = has
				} else if discord.Temporary(err) {
					return nil, err
				}
			}
			return then(ctx, found)
		})
		return nil
	}, nil
}

// AllHave reports whether every one of the members has some permissions.
func AllHave(members []Access, want discord.Permissions) bool {
	return !slices.ContainsFunc(members, func(a Access) bool { return !a.Has.Has(want) })
}
