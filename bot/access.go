package bot

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

// access is what a member may do in some channel.
type access struct {
	member ids.Member
	has    discord.Permissions
}

// isIn reports whether a call came from a channel or one of its threads, which share their permissions.
func (c *call) isIn(channel ids.Channel) bool { return channel == c.Channel || channel == c.Parent }

// withAccess goes on once it is known which of some permissions the members have in a channel.
// If Discord has to be asked, that and the rest happen outside the channel's queue.
func (b *shardBot) withAccess(ctx context.Context, c *call, channel ids.Channel, want discord.Permissions, members []ids.Member,
	then func(context.Context, []access) (answer, error),
) (answer, error) {
	layout, here := b.layouts.Of(c.Guild), c.isIn(channel)
	if here {
		channel = cmp.Or(c.Parent, c.Channel)
	}
	found := make([]access, len(members))
	var unknown []*access
	for i, member := range members {
		has, carried := c.PermissionsOf(member)
		if member == b.session.Load().Bot {
			has, carried = c.AppPermissions, true
		}
		if found[i] = (access{member, want}); here && carried {
			found[i].has = has
		} else if layout.Known() && !layout.GrantsAll(channel, want) {
			unknown = append(unknown, &found[i])
		}
	}
	if len(unknown) == 0 {
		return then(ctx, found)
	}
	return func(ctx context.Context, c *call) error {
		b.serve(ctx, c, func(ctx context.Context, _ *call) (answer, error) {
			for _, a := range unknown {
				// Someone who has left the server stands in nobody's way, or their games could never be moved.
				if has, err := b.discord.FindPermissions(ctx, layout, channel, a.member); err == nil {
					a.has = has
				} else if discord.Temporary(err) {
					return nil, err
				}
			}
			return then(ctx, found)
		})
		return nil
	}, nil
}

func allHave(members []access, want discord.Permissions) bool {
	return !slices.ContainsFunc(members, func(a access) bool { return !a.has.Has(want) })
}
