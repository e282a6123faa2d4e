package chat

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/storage/ids"
)

// lackingIn takes the call's channel or its parent.
func lackingIn(c *Call, channel ids.Channel) []string {
	needs := discord.ViewChannel | discord.AttachFiles | discord.ReadHistory
	switch {
	case c.InVoice:
		needs |= discord.SendMessages | discord.Connect
	case c.Parent != 0 && channel == c.Channel:
		needs |= discord.SendInThreads
	default:
		needs |= discord.SendMessages
	}
	return c.AppPermissions.Missing(needs)
}

// CanHost refuses if the bot lacks a permission that a game needs where the call came from.
func (c *Call) CanHost() error { return c.CanHostIn(c.Channel) }

// CanHostIn is CanHost for the call's channel or its parent.
func (c *Call) CanHostIn(channel ids.Channel) error {
	if missing := lackingIn(c, channel); len(missing) > 0 {
		return c.Refuse("chat.i-lack", "Permissions", c.permissions(missing))
	}
	return nil
}

// Guarded runs a handler, with the server's settings in the call, unless check refuses.
func (b *Shard) Guarded(run Handler, check func(*Call) error) Handler {
	return func(ctx context.Context, c *Call) (Answer, error) {
		server, err := b.Store.Server(ctx, c.Guild)
		if server.Tenure.Erasing {
			// Whatever began now would be erased with the rest.
			return nil, c.Refuse("chat.still-erasing")
		}
		if c.Server = server; err == nil {
			err = check(c)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c)
	}
}

// WithClub runs a handler with the server's settings in the call.
func (b *Shard) WithClub(run Handler) Handler {
	return b.Guarded(run, func(*Call) error { return nil })
}

// UnlessBarred refuses a member whom an arbiter has barred.
func (b *Shard) UnlessBarred(run Handler) Handler { return b.Guarded(run, notBarred) }

func notBarred(c *Call) error {
	if !slices.Contains(c.Server.Club.Barred, c.User.ID) {
		return nil
	}
	for _, bar := range c.Server.Club.TimedBars {
		if bar.Member == c.User.ID {
			return c.Refuse("chat.barred-until", "When", Date(bar.Ends))
		}
	}
	return c.Refuse("chat.barred")
}

// StartingGame checks that the member may start a game where they are, and that the bot can host it.
func (b *Shard) StartingGame(run Handler) Handler {
	return b.Guarded(run, func(c *Call) error { return cmp.Or(notBarred(c), TakesGames(c)) })
}

// TakesGames checks that a game can be played where a call came from.
func TakesGames(c *Call) error {
	return cmp.Or(c.Within(c.Server.Club.GameChannels, "chat.games-elsewhere"), c.CanHost())
}

// Within refuses a call from outside a list of channels, which fill the slot Channels. An empty list allows all.
func (c *Call) Within(allowed []ids.Channel, refusal i18n.ID) error {
	if len(allowed) > 0 && !slices.Contains(allowed, cmp.Or(c.Parent, c.Channel)) {
		return c.Refuse(refusal, "Channels", c.Or(MentionChannels(allowed)))
	}
	return nil
}

// StillAllowed checks that games may begin in a channel that was chosen earlier. It needs a guarded call.
func (b *Shard) StillAllowed(c *Call, channel ids.Channel) error {
	allowed, here := c.Server.Club.GameChannels, c.IsIn(channel)
	_, noThread := b.Layouts.Of(c.Guild).Channel(channel)
	switch {
	case len(allowed) == 0 || slices.Contains(allowed, channel) || here && slices.Contains(allowed, c.Parent):
		return nil
	case here || noThread:
		return c.Refuse("chat.no-longer-allowed", "Channels", c.Or(MentionChannels(allowed)))
	default:
		return c.Refuse("chat.start-from-its-thread", "Thread", MentionChannel(channel))
	}
}

// AdminsOnly checks for itself, since a server can show a command to anyone.
func AdminsOnly(run Handler) Handler {
	return func(ctx context.Context, c *Call) (Answer, error) {
		if !c.ByAdmin() {
			return c.Tell("chat.admins-only")
		}
		return run(ctx, c)
	}
}

// ByArbiter reports whether the member may rule: an admin, or one of the arbiters' role who is not barred.
// It needs a guarded call.
func (c *Call) ByArbiter() bool {
	return c.ByAdmin() || slices.Contains(c.Roles, c.Server.Club.Arbiters) && notBarred(c) == nil
}

// ArbitersOnly refuses all but admins and arbiters.
func (b *Shard) ArbitersOnly(run Handler) Handler {
	return b.Guarded(run, func(c *Call) error {
		if !c.ByArbiter() {
			return c.Refuse("chat.arbiters-only")
		}
		return nil
	})
}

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
