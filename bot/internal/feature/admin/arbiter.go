package admin

import (
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ReasonOption is what an arbiter says of a ruling in the log.
var ReasonOption = chat.TextOption("reason", maxReason)

// ArbiterCommands puts commands under both /admin and /arbiter, for admins and arbiters. Discord hides
// /admin from members without Manage Server, and a bot cannot show a command to a role.
func ArbiterCommands(shard *chat.Shard, commands ...chat.Command) (both []chat.Command) {
	for _, c := range commands {
		c.Run, c.OwnGuard, c.DescribedAs = shard.ArbitersOnly(c.Run), true, "admin "+c.Name
		for _, c.Under = range [...]string{"admin", "arbiter"} {
			both = append(both, c)
		}
	}
	return both
}

// Draft begins the ruling that a command asks for, with its options member and reason.
func Draft(c *chat.Call, kind storage.RulingKind) (storage.Ruling, error) {
	member, _ := c.Member("member")
	r := storage.Ruling{ID: c.ID, Guild: c.Guild, Arbiter: c.User.ID, Kind: kind, Reason: strings.TrimSpace(c.Text("reason")), Member: member.ID}
	if chat.Escape(r.Reason) == "" {
		if r.Reason = ""; kind != storage.RatingSet {
			return r, c.Refuse("admin.needs-reason")
		}
	}
	return r, impartial(c, r.Member)
}

// Receipt tells an arbiter of a ruling that they made, which is about no game.
func Receipt(v chat.Voice, r storage.Ruling) discord.Message { return ruled{Ruling: r}.receipt(v) }

// impartial keeps an arbiter out of their own case. An admin may be all that a small club has.
func impartial(c *chat.Call, parties ...ids.Member) error {
	for _, party := range parties {
		if party == c.User.ID && !c.ByAdmin() {
			return c.Refuse("admin.own-case")
		}
	}
	return nil
}

func impartialIn(c *chat.Call, g storage.Game) error {
	return impartial(c, g.Players[0].ID, g.Players[1].ID)
}
