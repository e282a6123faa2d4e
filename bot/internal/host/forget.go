package host

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A request to be forgotten is a notice in each server concerned. So it reaches that server's
// own host, and it stays in the outbox until the last step, so that a crash only delays it.

// privacy is what a host keeps in memory for erasing members and servers.
type privacy struct {
	// forgetting makes erasures of members take turns.
	forgetting sync.Mutex
	// watches holds each *playerWatch.
	watches sync.Map
	roll    rollCall
}

// forgetQueue holds a server's requests for erasure, and anonymiseQueue the edits on Discord
// that follow them. Those may be thousands and slow, so nothing else waits behind them.
func forgetQueue(guild ids.Guild) storage.Queue    { return ^storage.Queue(guild) }
func anonymiseQueue(guild ids.Guild) storage.Queue { return ^storage.Queue(guild + 1) }

// Forget erases what a server knows of a member: their record, puzzles and votes, and their
// name on challenges, games, tournaments and rulings. Games in progress are resigned, or
// aborted if they can be. A bar stays, and so do the rulings that they made as an arbiter.
func (h *Host) Forget(ctx context.Context, r Request) error {
	err := h.transact(ctx, r.Event, func(d *draft) error {
		d.askToForget(storage.ForgetMember, r.Guild, r.Member)
		return nil
	})
	if err != nil {
		return err
	}
	return h.forget(ctx, r)
}

// ForgetEverywhere has each server that knows a member Forget them, and lists those servers.
// It returns once the requests are saved.
func (h *Host) ForgetEverywhere(ctx context.Context, r Request) ([]ids.Guild, error) {
	turn, err := h.turns.scans.Borrow(ctx, r.asker(), 1)
	if err != nil {
		return nil, err
	}
	defer turn.Return()
	guilds, err := h.store.GuildsOf(ctx, r.Member)
	if err != nil {
		return nil, err
	}
	return guilds, h.transact(ctx, r.Event, func(d *draft) error {
		for _, guild := range guilds {
			d.askToForget(storage.ForgetMember, guild, r.Member)
		}
		// Answers to their DMs belong to no server.
		return d.forgetNotices(ctx, Request{Member: r.Member})
	})
}

// PlayingAnywhere returns a member's games in progress, also in servers that removed the bot.
func (h *Host) PlayingAnywhere(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	return h.store.Playing(ctx, member)
}

func (d *draft) askToForget(kind game.NoticeKind, guild ids.Guild, member ids.Member) {
	n := noticeOf(kind, forgetQueue(guild))
	n.Guild, n.Member = guild, member
	d.send(n)
}

// forgetRequests returns a member's requests that have not been carried out yet.
func (h *Host) forgetRequests(ctx context.Context, member ids.Member) ([]storage.Notice, error) {
	notices, err := h.store.Notices(ctx, member)
	return slices.DeleteFunc(notices, func(n storage.Notice) bool { return n.Kind != storage.ForgetMember }), err
}

// forget carries out a saved request. If that was done meanwhile it does nothing, since
// whatever the member has done since is theirs to keep.
func (h *Host) forget(ctx context.Context, r Request) error {
	h.privacy.forgetting.Lock()
	defer h.privacy.forgetting.Unlock()
	requests, err := h.forgetRequests(ctx, r.Member)
	requests = slices.DeleteFunc(requests, func(n storage.Notice) bool { return n.Guild != r.Guild })
	if err != nil || len(requests) == 0 {
		return err
	}
	h.privacy.tellWatches(r)
	// Others play on meanwhile, and may name the member afresh, as by accepting a challenge.
	for found := true; found; {
		found = false
		for _, step := range forgetSteps {
			for more := true; more; found = found || more {
				err := h.transact(ctx, 0, func(d *draft) error {
					err := step(d, ctx, r)
					more = !reflect.ValueOf(d.Change).IsZero()
					return err
				})
				if err != nil {
					return err
				}
			}
		}
	}
	return h.transact(ctx, 0, func(d *draft) error {
		d.DropNotices = requests
		return nil
	})
}

func isErasure(kind game.NoticeKind) bool {
	return kind == storage.ForgetMember || kind == storage.ForgetServer || kind == storage.Anonymise
}

func (h *Host) deliverErasure(ctx context.Context, n storage.Notice) error {
	switch n.Kind {
	case storage.ForgetMember:
		return h.forget(ctx, Request{Guild: n.Guild, Member: n.Member})
	case storage.ForgetServer:
		defer h.privacy.roll.note(n.Guild)
		return h.beginErasure(ctx, n.Guild, n)
	default:
		return h.anonymise(ctx, n)
	}
}

// anonymise asks nothing of a server that the bot has left, where each request would be
// refused and count against the bot.
func (h *Host) anonymise(ctx context.Context, n storage.Notice) error {
	if !h.presence.hasJoined(n.Guild) {
		return h.drop(ctx, n)
	}
	g, err := h.Game(ctx, n.Guild, n.Game)
	if err == nil {
		_, err = h.courier.Tell(ctx, n, g)
	}
	if _, undeliverable := troubleIn(err); undeliverable && !h.presence.isDown(n.Guild) {
		h.log.Info("cannot take a forgotten member's name off a post or thread", "game", g.ID, "error", err)
	} else if err != nil {
		return err
	}
	return h.drop(ctx, n)
}

// playerWatch follows a game's players through slow work that ends by saving something of theirs.
type playerWatch struct {
	guild   ids.Guild
	mu      sync.Mutex
	players [2]ids.Member
}

// watch returns a way to get the players, less any who have been forgotten since.
func (p *privacy) watch(guild ids.Guild, players [2]ids.Member) (remaining func() [2]ids.Member, stop func()) {
	w := &playerWatch{guild: guild, players: players}
	p.watches.Store(w, true)
	return func() [2]ids.Member {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.players
	}, func() { p.watches.Delete(w) }
}

func (p *privacy) tellWatches(forgotten Request) {
	for key := range p.watches.Range {
		w := key.(*playerWatch)
		w.mu.Lock()
		if side := slices.Index(w.players[:], forgotten.Member); side >= 0 && w.guild == forgotten.Guild {
			w.players[side] = 0
		}
		w.mu.Unlock()
	}
}
