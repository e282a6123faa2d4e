package discord

import (
	"context"
	"net/http"

	"pawnpost/storage/ids"
)

// PermissionsOf returns what the user, or a member whom an option names, may do in the
// interaction's channel. Someone who is not in the server may do nothing.
func (i *Interaction) PermissionsOf(member ids.Member) (p Permissions, carried bool) {
	if member == i.User.ID {
		return i.Permissions, true
	}
	_, carried = i.resolved.Users[ids.Format(member)]
	return Permissions(i.resolved.Members[ids.Format(member)].Permissions), carried
}

// FindPermissions asks Discord for a member's roles, and returns what they may do in a channel
// or thread. An error that is not Temporary means that either of them is gone, or out of reach.
func (c *Client) FindPermissions(ctx context.Context, l Layout, channel ids.Channel, member ids.Member) (Permissions, error) {
	var found wireMember
	in, err := c.findChannel(ctx, l, channel)
	if err == nil {
		err = c.rest.do(ctx, memberRequest(l.guild, member), &found)
	}
	if err != nil {
		return 0, err
	}
	return l.Permissions(in, member, convert(found.Roles, asRole)...), nil
}

// findChannel returns a channel, or that of a thread.
func (c *Client) findChannel(ctx context.Context, l Layout, id ids.Channel) (Channel, error) {
	if channel, known := l.Channel(id); known {
		return channel, nil
	}
	var w wireChannel
	if err := c.rest.do(ctx, channelRequest("find channel", http.MethodGet, id, ""), &w); err != nil || !w.isThread() {
		return w.setUp(), err
	}
	return c.findChannel(ctx, l, ids.Channel(w.Parent))
}

func asRole(id number) ids.Role { return ids.Role(id) }
