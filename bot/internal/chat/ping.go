package chat

import (
	"context"
	"errors"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage/ids"
)

// MayPing reports whether the member of a call could ping a role themselves, and whether the bot can.
func (b *Shard) MayPing(c *Call, role ids.Role) (member, bot bool) {
	anyone := b.Layouts.Of(c.Guild).Mentionable(role)
	return anyone || c.Permissions.Has(discord.MentionEveryone), anyone || c.AppPermissions.Has(discord.MentionEveryone)
}

// StillPings reports whether a member could ping a role in a channel now. After an error, ask again later.
func (b *Shard) StillPings(ctx context.Context, guild ids.Guild, channel ids.Channel, member ids.Member, role ids.Role) (bool, error) {
	layout := b.Layouts.Of(guild)
	if !layout.Known() {
		return false, errors.New("the server's roles are not known yet")
	}
	has, err := b.Discord.FindPermissions(ctx, layout, channel, member)
	if discord.Temporary(err) {
		return false, err
	}
	writes := discord.SendMessages
	if _, isChannel := layout.Channel(channel); !isChannel {
		writes = discord.SendInThreads
	}
	return has.Has(discord.ViewChannel|writes) && (layout.Mentionable(role) || has.Has(discord.MentionEveryone)), nil
}
