package openings

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// entry is what one game has added to the tallies. It is saved with them, so no game is added twice, and
// a ruling takes out exactly what went in, even if the book has changed since.
type entry struct {
	Results
	// Plies are those of its moves that were counted, from zero.
	Plies []int `json:"plies,omitempty"`
}

// counts reports whether a game belongs in the tallies, as long as it has a result.
func counts(g game.Game) bool {
	start := g.Line.Start()
	fromUsualStart := start.Variant() == chess.Standard && start.Key() == chess.Start().Key() && g.Given == 0
	return fromUsualStart && g.UnderWay() && !g.Has(game.Computer)
}

// entryOf counts a position that a game repeats only once, for the first book move that was played from it.
func entryOf(g game.Game) (e entry) {
	switch g.Outcome.Result {
	case chess.WhiteWins:
		e.WhiteWins = 1
	case chess.Draw:
		e.Draws = 1
	case chess.BlackWins:
		e.BlackWins = 1
	default:
		return e
	}
	counted, ply := map[chess.Key]bool{}, 0
	for p, m := range g.Line.Steps() {
		if !counted[p.Key()] && staysInBook(p, m) {
			counted[p.Key()], e.Plies = true, append(e.Plies, ply)
		}
		ply++
	}
	return e
}

func askToCount(_ context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
	if counts(g.Game) {
		tx.Notify(*g, host.NoticeOf(countNotice, host.ServerQueue(g.Guild).Beside("openings")))
	}
	return nil
}

// deliverCount brings the tallies in line with a game as it stands. It saves an entry even for a void
// game, so that a backfill which has read the game before the ruling cannot count it.
func (f *feature) deliverCount(ctx context.Context, n host.Delivery) error {
	return n.Finish(ctx, func(tx *host.Tx) error {
		return f.count(ctx, tx, n.Guild, func(l *ledger) error {
			g, err := f.Game(ctx, n.Guild, n.Game)
			if errors.Is(err, host.ErrNoGame) {
				return nil
			} else if err != nil {
				return err
			}
			old, err := l.entry(ctx, g.ID)
			if err != nil {
				return err
			}
			return l.enter(ctx, g.Game, old)
		})
	})
}

// count drafts what change does to a server's tallies, unless the server is being erased.
// change must read its games itself.
func (f *feature) count(ctx context.Context, tx *host.Tx, guild ids.Guild, change func(*ledger) error) error {
	server, err := f.Store.Server(ctx, guild)
	if err != nil || server.Tenure.Erasing {
		return err
	}
	l := ledger{store: f.Store, tx: tx, guild: guild, tallies: map[storage.RecordKey]host.Record[tally]{}}
	if err := change(&l); err != nil {
		return err
	}
	if len(tx.Records) > 0 {
		// An erasure that has begun since the server was read makes this conflict, so nothing outlasts it.
		tx.Servers = append(tx.Servers, server)
	}
	return l.save()
}

// ledger changes a server's tallies within one transaction, and reads and saves each only once.
type ledger struct {
	store   storage.Store
	tx      *host.Tx
	guild   ids.Guild
	tallies map[storage.RecordKey]host.Record[tally]
}

func (l *ledger) entry(ctx context.Context, id game.ID) (host.Record[entry], error) {
	return host.Decode[entry](l.store.Record(ctx, l.guild, entryRecord, storage.RecordKey(ids.Format(id))))
}

// enter counts a game in the place of its old entry.
func (l *ledger) enter(ctx context.Context, g game.Game, old host.Record[entry]) error {
	now := host.Record[entry]{Record: old.Record, Value: entryOf(g)}
	return errors.Join(l.add(ctx, g.Line, old.Value, -1), l.add(ctx, g.Line, now.Value, +1), now.Save(l.tx))
}

func (l *ledger) add(ctx context.Context, line chess.Line, e entry, sign int) error {
	ply := -1
	for p, m := range line.Steps() {
		if ply++; !slices.Contains(e.Plies, ply) {
			continue
		}
		t, err := l.tally(ctx, keyOf(p))
		if err != nil {
			return err
		}
		move := p.UCI(m)
		r := t[move]
		t[move] = Results{r.WhiteWins + sign*e.WhiteWins, r.Draws + sign*e.Draws, r.BlackWins + sign*e.BlackWins}
		if t[move].Games() == 0 {
			delete(t, move)
		}
	}
	return nil
}

func (l *ledger) tally(ctx context.Context, key storage.RecordKey) (tally, error) {
	if r, read := l.tallies[key]; read {
		return r.Value, nil
	}
	r, err := host.Decode[tally](l.store.Record(ctx, l.guild, tallyRecord, key))
	if r.Value == nil {
		r.Value = tally{}
	}
	l.tallies[key] = r
	return r.Value, err
}

func (l *ledger) save() (err error) {
	for _, r := range l.tallies {
		if len(r.Value) > 0 {
			err = errors.Join(err, r.Save(l.tx))
		} else {
			l.tx.DropRecords = append(l.tx.DropRecords, r.Record)
		}
	}
	return err
}
