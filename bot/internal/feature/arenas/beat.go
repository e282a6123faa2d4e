package arenas

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// beatEvery is the least time between two looks at a running arena. Only a beat pairs, so players who come free together are paired together.
	beatEvery = 2 * time.Second
	// After an outage of more than patience, players may have walked away.
	patience = 2 * time.Minute
	// catchUpTime is how long the end waits after an outage, for the results that were typed in time to be read.
	catchUpTime = 10 * time.Second
)

func arenaOf(t storage.Tournament, players []storedPlayer) arena.Arena {
	return arena.Arena{Control: t.Settings.Control, Ends: endOf(t), Players: valuesOf(players)}
}

// Start implements [tournaments.Format].
func (f *feature) Start(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	next, _, err := t.Start(tx.Now)
	if err != nil {
		return err
	}
	t = tournaments.Advance(tx, t, next)
	tournaments.Save(tx, t)
	tournaments.Announce(tx, t, begun)
	return f.Tick(ctx, tx, t)
}

func (f *feature) beat(ctx context.Context, due storage.Due) error {
	if f.IsDown(due.Guild) {
		return host.ErrServerDown
	}
	id, err := ids.Parse[tournament.ID](string(due.RecordKey))
	if err != nil {
		return err
	}
	return tournaments.Edit(ctx, f.Shard, host.Request{Guild: due.Guild}, id, func(tx *host.Tx, t storage.Tournament) error { return f.Tick(ctx, tx, t) })
}

// Tick is one beat: it pairs those who are free, or ends the arena if its time is up.
func (f *feature) Tick(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	if t.Over() {
		return nil
	}
	l := f.ledger(tx, t)
	h, err := l.hall(ctx)
	players, playersErr := l.players(ctx)
	if err = errors.Join(err, playersErr); err != nil {
		return err
	}
	away := longestOutage(h.Value.Beat, f.At(t.Guild, tx.Now))
	back := h.Value.Removed || away > patience
	if back {
		h.Value.Back = tx.Now
	}
	switch h.Value.Removed = !f.HasJoined(t.Guild); {
	case !tx.Now.Before(endOf(t)) && away > 0:
		h.Value.Beat, h.Due = tx.Now, tx.Now.Add(catchUpTime)
		return h.Save(tx)
	case !tx.Now.Before(endOf(t)):
		return errors.Join(h.Save(tx), f.finish(ctx, tx, t, endOf(t)))
	case h.Value.Removed:
	case back:
		err = pauseAll(tx, t, players)
	default:
		err = f.pair(ctx, l, &h.Value, players)
	}
	if err != nil {
		return err
	}
	refresh(tx, t, &h.Value, arena.Standings(t.Entrants, valuesOf(players)))
	h.Value.Beat, h.Due = tx.Now, tx.Now.Add(max(beatEvery, arenaOf(t, players).NextChance(tx.Now).Sub(tx.Now)))
	if h.Due.After(endOf(t)) {
		h.Due = endOf(t)
	}
	return h.Save(tx)
}

// hasten brings the next beat forward for a player who has come. It writes the hall only
// if it must, so that a crowd of them cannot keep a beat from being saved.
func (l ledger) hasten(ctx context.Context) error {
	h, err := l.hall(ctx)
	if soon := l.tx.Now.Add(beatEvery); err == nil && h.Due.After(soon) {
		h.Due = soon
		return h.Save(l.tx)
	}
	return err
}

// longestOutage is the length of the longest that has ended since a time, if that is set.
func longestOutage(since time.Time, now game.Now) (longest time.Duration) {
	for _, s := range now.Outages {
		if !since.IsZero() && s.Until.After(since) {
			longest = max(longest, s.Until.Sub(s.From))
		}
	}
	return longest
}

// pauseAll has everyone say that they are still there.
func pauseAll(tx *host.Tx, t storage.Tournament, players []storedPlayer) error {
	for first := 0; first < len(players); first += calledAtOnce {
		n := noticeOf(callBack, t, host.ChannelQueue(t.Channel))
		n.Round = first
		tx.Send(n)
	}
	for seat := range players {
		if p := &players[seat]; p.Value.Paused == "" {
			p.Value.Paused = arena.ByOutage
			if err := p.Save(tx); err != nil {
				return err
			}
		}
	}
	return nil
}

// pair passes over those who are busy with another game, as if they had paused.
func (f *feature) pair(ctx context.Context, l ledger, h *hall, players []storedPlayer) error {
	a := arenaOf(l.t, players)
	if a.NextChance(l.tx.Now).After(l.tx.Now) {
		return nil
	}
	for seat, p := range a.Players {
		if !p.IsReady(l.tx.Now) {
			continue
		}
		if busy, err := f.isBusy(ctx, l.t, l.t.Entrants[seat].Player.ID); err != nil {
			return err
		} else if busy {
			a.Players[seat].Paused = arena.ByChoice
		}
	}
	for _, p := range a.Pair(l.tx.Now) {
		if err := f.begin(ctx, l, h, p, players); err != nil {
			return err
		}
	}
	return nil
}

func (f *feature) begin(ctx context.Context, l ledger, h *hall, p arena.Pairing, players []storedPlayer) error {
	h.Games++
	t, tx := l.t, l.tx
	entry := arena.Game{Number: h.Games, ID: host.ArrangedID(ids.Event(t.ID), int(h.Games), tx.Now), Seats: p.Seats}
	for side, seat := range p.Seats {
		r := &players[seat]
		entry.Ratings[side], entry.Previous[side] = t.Entrants[seat].Rating, r.Value.Latest
		r.Value = r.Value.Begin(entry, p.Board)
		if err := r.Save(tx); err != nil {
			return err
		}
	}
	place, queue, err := f.takeBoard(ctx, t, h, p.Board, entry.ID)
	if err != nil {
		return err
	}
	white, black := t.Entrants[p.Seats[chess.White]].Player, t.Entrants[p.Seats[chess.Black]].Player
	started := tournaments.NewGame(f.Shard, tx, t, entry.ID, white, black)
	g := storage.Game{Game: started, Guild: t.Guild, Round: storage.Round{Tournament: t.ID, Pairing: entry.Number, Name: t.Settings.Name}}
	if err := tx.Start(ctx, tx.Settle(g, place, queue), nil); err != nil {
		return err
	}
	return storedGame{Record: l.blank(gameRecord, int(entry.Number)), Value: entry}.Save(tx)
}

// takeBoard returns where a board's next game is played, and the queue in which it waits for that.
func (f *feature) takeBoard(ctx context.Context, t storage.Tournament, h *hall, number int, next game.ID) (host.Place, host.Queue, error) {
	for len(h.Boards) < number {
		h.Boards = append(h.Boards, board{})
	}
	was, place := h.Boards[number-1], host.Place{Channel: t.Channel, Threads: t.Threads, Listed: true, Board: number}
	h.Boards[number-1] = board{Latest: next}
	for _, id := range [...]game.ID{was.Latest, was.Housed} {
		if id == 0 || !t.Threads {
			break
		}
		last, err := f.Game(ctx, t.Guild, id)
		if err != nil {
			return place, host.Queue{}, err
		}
		if place.TakeOver(last) {
			h.Boards[number-1].Housed = id
			return place, host.GameQueue(id), nil
		}
	}
	return place, host.ChannelQueue(t.Channel), nil
}
