package host

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"pawnpost/bot/internal/clock"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Eraser is an operator's way to erase a member or a server. It is a host that is never
// connected and starts no work, so what has to be said on Discord waits in the outbox.
type Eraser struct{ host *Host }

// Erasure names a member in all servers, or else all of one server.
type Erasure struct {
	Member ids.Member
	Server ids.Guild
}

// NewEraser returns an eraser, which holds nothing that needs closing. equip registers the host's features.
func NewEraser(ctx context.Context, store storage.Store, clock clock.Clock, equip func(*Host) error) (Eraser, error) {
	starting, dismiss := context.WithCancel(ctx)
	defer dismiss()
	h, err := Start(starting, Options{Store: store, Clock: clock, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		return Eraser{}, err
	}
	h.workers.stopTimers()
	return Eraser{h}, equip(h)
}

// Ask saves the requests for an erasure, which is safe while bots run. It lists the servers
// concerned, which are none if nothing is stored.
func (e Eraser) Ask(ctx context.Context, what Erasure) ([]ids.Guild, error) {
	if what.Member != 0 {
		return e.host.ForgetEverywhere(ctx, Request{Member: what.Member})
	}
	stored, err := e.host.store.Guilds(ctx, storage.Share{})
	if err != nil || !slices.Contains(stored, what.Server) {
		return nil, err
	}
	return []ids.Guild{what.Server}, e.host.Transact(ctx, 0, func(tx *Tx) error {
		tx.askToForget(storage.ForgetServer, what.Server, 0)
		return nil
	})
}

// Pending lists the servers in which what was asked is not done yet.
func (e Eraser) Pending(ctx context.Context, what Erasure) (guilds []ids.Guild, err error) {
	if what.Member != 0 {
		requests, err := e.host.forgetRequests(ctx, what.Member)
		for _, n := range requests {
			guilds = append(guilds, n.Guild)
		}
		return slices.Compact(slices.Sorted(slices.Values(guilds))), err
	}
	// A request leaves the outbox in the commit that marks its server, so they are read in this order.
	if _, err := e.host.store.NextNotice(ctx, storage.Share{}, forgetQueue(what.Server).key); !errors.Is(err, storage.ErrNotFound) {
		return []ids.Guild{what.Server}, err
	}
	s, err := e.host.store.Server(ctx, what.Server)
	if s.Tenure.Erasing {
		guilds = []ids.Guild{what.Server}
	}
	return guilds, err
}

// CarryOut does what was asked. No bot may be serving the store's servers meanwhile.
func (e Eraser) CarryOut(ctx context.Context, what Erasure) error {
	guilds, err := e.Pending(ctx, what)
	for i := 0; i < len(guilds) && err == nil; i++ {
		if what.Member != 0 {
			err = e.host.FinishForgetting(ctx, Request{Guild: guilds[i], Member: what.Member})
		} else if err = e.host.retention.beginErasure(ctx, guilds[i]); err == nil {
			err = e.host.retention.finishErasure(ctx, guilds[i])
		}
	}
	return err
}
