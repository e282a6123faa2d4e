package openings

import (
	"context"
	"slices"
	"sync"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// backfillBatch bounds the games of one commit, which a move may have to wait for.
	backfillBatch = 20
	// backfillRest leaves the store to others between two batches.
	backfillRest  = 200 * time.Millisecond
	backfillRetry = time.Minute
)

// backfill counts the games that finished before there were tallies. A shard's servers take turns,
// one batch at a time, so it takes the same small share of the store however many they are.
type backfill struct {
	*feature

	mu      sync.Mutex
	waiting []ids.Guild
	busy    bool
}

// progress is how far a server's backfill has come, from its newest game down. It is saved with each batch.
type progress struct {
	Before game.ID `json:"before,string,omitzero"`
	Done   bool    `json:"done,omitzero"`
}

func (b *backfill) arrived(server discord.GuildAvailable) { b.add(server.Guild) }

func (b *backfill) add(guild ids.Guild) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Contains(b.waiting, guild) {
		b.waiting = append(b.waiting, guild)
	}
	if !b.busy {
		b.busy = true
		b.Host.Go(b.work)
	}
}

func (b *backfill) next() (guild ids.Guild, found bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.busy = len(b.waiting) > 0; b.busy {
		guild, b.waiting = b.waiting[0], b.waiting[1:]
	}
	return guild, b.busy
}

// work goes on until it has read some games, and then rests.
func (b *backfill) work(ctx context.Context) {
	for guild, found := b.next(); found; guild, found = b.next() {
		switch read, err := b.countBatch(ctx, guild); {
		case ctx.Err() != nil:
			return
		case err != nil:
			b.Log.Warn("cannot count a server's openings yet", "server", guild, "error", err)
			b.Clock.AfterFunc(backfillRetry, func() { b.add(guild) })
		case read > 0:
			if read == backfillBatch {
				b.add(guild)
			}
			b.Clock.AfterFunc(backfillRest, func() { b.Host.Go(b.work) })
			return
		}
	}
}

// countBatch returns how many games it has read. It leaves a game that has an entry to its notices.
func (b *backfill) countBatch(ctx context.Context, guild ids.Guild) (read int, err error) {
	err = b.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		read = 0
		at, err := host.Decode[progress](b.Store.Record(ctx, guild, backfillRecord, "progress"))
		if err != nil || at.Value.Done {
			return err
		}
		return b.count(ctx, tx, guild, func(l *ledger) error {
			games, err := b.Store.Games(ctx, storage.GameQuery{Guild: guild, Finished: true, Before: at.Value.Before, Limit: backfillBatch})
			// A server without a finished game gets no record.
			if read = len(games); err != nil || read == 0 && at.Version == 0 {
				return err
			}
			if at.Value = (progress{Done: read < backfillBatch}); !at.Value.Done {
				at.Value.Before = games[read-1].ID
			}
			if err := l.enterNew(ctx, games); err != nil {
				return err
			}
			return at.Save(tx)
		})
	})
	return read, err
}

func (l *ledger) enterNew(ctx context.Context, games []storage.Game) error {
	for _, g := range games {
		if !counts(g.Game) {
			continue
		}
		old, err := l.entry(ctx, g.ID)
		if err == nil && old.Version == 0 {
			err = l.enter(ctx, g.Game, old)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
