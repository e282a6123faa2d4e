package bot

import "time"

// Status is how a bot is doing. Its counts run from New.
type Status struct {
	// GatewayDown is why no events come from Discord, or nil.
	GatewayDown error
	// CannotSave says that the store refuses changes, or does not answer.
	CannotSave bool

	// Moves counts the moves saved, conditional replies included.
	Moves uint64
	// OutboxDepth is how many games, channels and members have a message waiting to be posted.
	OutboxDepth int
	// Reconnects counts the gateway connections that worked, after the first.
	Reconnects uint64
	// Requests counts requests to Discord by HTTP status, and under zero those without an answer.
	Requests map[int]uint64
	// RateLimitWaits counts the requests that were held back, and RateLimitWaited sums their waits.
	RateLimitWaits  uint64
	RateLimitWaited time.Duration
}

// Status may be called at any time. It waits for neither Discord nor the store.
func (b *Bot) Status() Status {
	d, h := b.discord.Status(), b.host.Status()
	return Status{
		GatewayDown: d.Down, CannotSave: h.CannotSave, Moves: h.Moves, OutboxDepth: h.Queues,
		Reconnects: d.Reconnects, Requests: d.Requests, RateLimitWaits: d.Waits, RateLimitWaited: d.Waited,
	}
}

// OnBoard has f told, for each move, how long it took from being judged until Discord had
// its board. Call it before Run. f must not block, and may be called concurrently.
func (b *Bot) OnBoard(f func(wait time.Duration)) { b.host.OnBoard(f) }
