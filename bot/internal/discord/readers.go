package discord

import (
	"slices"

	"pawnpost/storage/ids"
)

// OpenToReadersOf reports whether all who can view another channel can surely view this one, the bot aside.
// Of threads, which a layout does not know, that is sure only for the thread itself.
func (l Layout) OpenToReadersOf(id, other ids.Channel, bot ids.Member) bool {
	if id == other || l.GrantsAll(id, ViewChannel) {
		return true
	}
	here, known := l.channels[id]
	there, otherKnown := l.channels[other]
	// Access only grows as any one overwrite goes from denying to silent to allowing.
	return known && otherKnown && !slices.ContainsFunc(slices.Concat(here.overwrites, there.overwrites), func(o wireOverwrite) bool {
		return ids.Member(o.ID) != bot && ids.Role(o.ID) != l.RoleOf(bot) && here.viewing(o.ID) < there.viewing(o.ID)
	})
}

// viewing is 1 if a channel's overwrite for a role or member allows viewing it, -1 if it denies that, and else 0.
func (c Channel) viewing(who number) int {
	for _, o := range c.overwrites {
		if o.ID == who && Permissions(o.Allow).Has(ViewChannel) {
			return 1
		} else if o.ID == who && Permissions(o.Deny).Has(ViewChannel) {
			return -1
		}
	}
	return 0
}
