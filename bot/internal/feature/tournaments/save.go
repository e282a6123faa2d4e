package tournaments

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Find reads a tournament, or refuses.
func Find(ctx context.Context, store storage.Store, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	t, err := store.Tournament(ctx, guild, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = errNoTournament
	}
	return t, err
}

// Drafted returns a tournament as a transaction has it so far.
func Drafted(ctx context.Context, tx *host.Tx, store storage.Store, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	if i := slices.IndexFunc(tx.Tournaments, func(t storage.Tournament) bool { return t.ID == id }); i >= 0 {
		return tx.Tournaments[i], nil
	}
	return Find(ctx, store, guild, id)
}

// Edit commits what change drafts for a tournament as it stands.
func Edit(ctx context.Context, shard *chat.Shard, r host.Request, id tournament.ID, change func(*host.Tx, storage.Tournament) error) error {
	return shard.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		t, err := Find(ctx, shard.Store, r.Guild, id)
		if err != nil {
			return err
		}
		return change(tx, t)
	})
}

// Advance returns a tournament in its next state, and has its post redrawn if that shows the change. It must then be saved.
func Advance(tx *host.Tx, t storage.Tournament, next tournament.Tournament) storage.Tournament {
	before := t.Tournament
	if t.Tournament = next; next.State != before.State || next.Round != before.Round || !next.NextRound.Equal(before.NextRound) ||
		!slices.Equal(next.Entrants, before.Entrants) {
		return Redraw(tx, t)
	}
	return t
}

// Save drafts a tournament with its due time, in place of any earlier draft of it.
func Save(tx *host.Tx, t storage.Tournament) {
	t.Due = dueOf(t)
	tx.Tournaments = host.Replacing(tx.Tournaments, t, func(other storage.Tournament) bool { return other.ID == t.ID })
}

// Redraw keeps one update of the post in the outbox, however often the tournament changes. It must then be saved.
func Redraw(tx *host.Tx, t storage.Tournament) storage.Tournament {
	if !t.Stale {
		t.Stale = true
		Announce(tx, t, storage.UpdateTournament)
	}
	return t
}

// Announce drafts a notice about the present round, once for a whole transaction, in the queue of the tournament's channel.
func Announce(tx *host.Tx, t storage.Tournament, kind game.NoticeKind) {
	n := host.NoticeOf(kind, host.ChannelQueue(t.Channel))
	n.Guild, n.Tournament, n.Round = t.Guild, t.ID, t.Round
	if !slices.ContainsFunc(tx.Notices, func(sent storage.Notice) bool {
		return sent.Kind == kind && sent.Tournament == t.ID && sent.Round == t.Round
	}) {
		tx.Send(n)
	}
}

// SetFree drafts a game of a cancelled tournament as an ordinary one.
func SetFree(tx *host.Tx, g storage.Game) {
	g.Terms.NoFavours, g.Round = false, storage.Round{}
	tx.UpdatePost(tx.SaveGame(g))
}

// IsLive reports whether a tournament's players have to be present.
func IsLive(t storage.Tournament) bool {
	return ratings.PoolOf(t.Settings.Control) == ratings.LivePool
}

// NewGame begins a game on a tournament's terms. In Chess960, each has a start of its own.
func NewGame(shard *chat.Shard, tx *host.Tx, t storage.Tournament, id game.ID, white, black game.Player) game.Game {
	start := shard.FreshStart(t.Settings.Variant)
	started, _ := game.New(id, white, black, start, game.Terms{Control: t.Settings.Control, Rated: t.Rated, NoFavours: true}, shard.At(t.Guild, tx.Now))
	return started
}
