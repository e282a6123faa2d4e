package chat

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
)

// The refusals of a command or control as such.
const (
	// ErrUnknown answers a command or button that this version does not have.
	ErrUnknown game.Refusal = "unknown command or control"
	// ErrNotYours refuses a button on another member's question.
	ErrNotYours game.Refusal = "another member's question"
)

// coreLimits is [Feature.Limits] for the refusals of package game.
var coreLimits = map[game.Refusal]int{
	game.ErrOfferTooSoon: game.DrawOfferPause / 2,
}

// Refusal says why something was not done, and what to do instead. The catalogue has that under the
// refusal's own text, which never changes because it may be stored: "refusal.no-such-game".
func (v Voice) Refusal(r game.Refusal) discord.Message {
	id := "refusal." + idOf(string(r))
	if limit, has := v.features.limits[r]; has {
		return discord.Message{Text: v.N(id, limit)}
	}
	if !v.Has(id) {
		id = "chat.fault"
	}
	return v.Say(id)
}
