package host

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"pawnpost/bot/internal/crash"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// After patientConflicts, transactions take turns, as when a round's games all end at once.
	patientConflicts = 2
	// maxConflicts ends a transaction that keeps losing to other writers.
	maxConflicts = 100
)

// draft is a change in the making, in one server.
type draft struct {
	storage.Change
	host *Host
	now  time.Time
	// moves counts those played in the draft.
	moves uint64
	// decided holds, as they were before, the games whose outcome the draft has changed.
	decided []game.Game
}

// transact commits what build drafts, and has it draft afresh if a record changed
// meanwhile. build must read what it changes, and call nothing but the store. An
// event that already has its receipt gives storage.ErrRepeat.
func (h *Host) transact(ctx context.Context, receipt ids.Event, build func(*draft) error) error {
	for conflicts := 0; ; conflicts++ {
		if conflicts == patientConflicts {
			h.contended.Lock()
			defer h.contended.Unlock()
		}
		d := &draft{host: h, now: h.clock.Now()}
		err := build(d)
		if err == nil {
			err = d.conclude(ctx)
		}
		if err != nil || reflect.ValueOf(d.Change).IsZero() {
			return h.unlessRepeat(ctx, receipt, err)
		}
		d.Receipt = receipt
		crash.At(crash.BeforeCommit)
		switch err := h.store.Commit(ctx, d.Change); {
		case err == nil:
			crash.At(crash.AfterCommit)
			h.meter.moves.Add(d.moves)
			h.followUp(d.Change)
			return nil
		case errors.Is(err, storage.ErrRepeat) || ctx.Err() != nil:
			return err
		case !errors.Is(err, storage.ErrConflict) || conflicts == maxConflicts:
			h.log.Error("cannot save to the store", "error", err)
			h.presence.cannotSave(d.now, receipt)
			if errors.Is(err, storage.ErrInDoubt) {
				return fmt.Errorf("%w: %w: %w", ErrUnsure, ErrUnsaved, err)
			}
			return fmt.Errorf("%w: %w", ErrUnsaved, err)
		}
	}
}

// unlessRepeat keeps an event from being refused for what it did the first time.
func (h *Host) unlessRepeat(ctx context.Context, receipt ids.Event, err error) error {
	if err != nil && receipt != 0 {
		if handled, _ := h.store.Handled(ctx, receipt); handled {
			return storage.ErrRepeat
		}
	}
	return err
}

// followUp starts the work that a committed change calls for.
func (h *Host) followUp(change storage.Change) {
	for _, n := range change.Notices {
		if h.share.Has(n.Guild) {
			h.deliverSoon(n.Queue, n)
		} else {
			h.elsewhere(n.Guild)
		}
	}
	var due time.Time
	for _, g := range change.Games {
		due = earlier(due, g.Due)
		if computerActs(g.Game) {
			h.thinkSoon(g.Guild, g.ID)
		}
	}
	for _, t := range change.Tournaments {
		due = earlier(due, t.Due)
	}
	for _, c := range change.Challenges {
		due = earlier(due, c.Due)
	}
	for _, m := range change.Members {
		due = earlier(due, m.Due)
	}
	for _, s := range change.Servers {
		due = earlier(due, s.Due)
	}
	if !due.IsZero() {
		h.sweeper.routine.promptBy(due.Add(sweepGrace))
	}
}

// advance drafts a game's next state with its notices and its due time, and returns
// the record as it will be stored.
func (d *draft) advance(g storage.Game, next game.Game, notices []game.Notice) storage.Game {
	if next.Turn != g.Turn {
		g.Seen = 0
	}
	before := g.Game
	d.countMoves(before, next)
	g.Game = next
	for _, n := range notices {
		if !forComputer(next, n) {
			d.notify(g, storage.Notice{Notice: n})
		}
	}
	if next.Outcome != before.Outcome {
		d.decided = append(d.decided, before)
		d.updatePost(g)
	}
	return d.save(g)
}

// save drafts a game's record, in place of any earlier draft of it.
func (d *draft) save(g storage.Game) storage.Game {
	g.Vote.Ballot = ballotOf(g, d.now)
	switch outages := d.host.presence.outages(g.Guild, d.now); {
	case computerActs(g.Game):
		g.Due = d.now.Add(thinkAgainAfter)
	case voting(g.Game):
		g.Due, _ = ballotDue(g, outages)
	default:
		g.Due, _ = g.Game.Due(outages)
	}
	d.Games = replacing(d.Games, g, func(other storage.Game) bool { return other.ID == g.ID })
	return g
}

// replacing puts a record in the place of the same one, or else at the end.
func replacing[Record any](records []Record, record Record, same func(Record) bool) []Record {
	if i := slices.IndexFunc(records, same); i >= 0 {
		records[i] = record
		return records
	}
	return append(records, record)
}

// member returns a member's record as the draft has it so far.
func (d *draft) member(ctx context.Context, guild ids.Guild, id ids.Member) (storage.Member, error) {
	if i := slices.IndexFunc(d.Members, func(m storage.Member) bool { return m.ID == id }); i >= 0 {
		return d.Members[i], nil
	}
	return d.host.Member(ctx, guild, id)
}

func (d *draft) saveMember(m storage.Member) {
	d.Members = replacing(d.Members, m, func(other storage.Member) bool { return other.ID == m.ID })
}

// notify drafts a notice about a game, in the game's own queue unless it names another.
func (d *draft) notify(g storage.Game, n storage.Notice) {
	n.Guild, n.Game, n.Turn = g.Guild, g.ID, g.Turn
	if n.Queue == 0 {
		n.Queue = storage.Queue(g.ID)
	}
	d.send(n)
}

func (d *draft) send(n storage.Notice) {
	n.Created = d.now
	d.Notices = append(d.Notices, n)
}

func (d *draft) updatePost(g storage.Game) {
	d.notify(g, noticeOf(storage.UpdatePost, storage.Queue(g.Home.Parent)))
}

func noticeOf(kind game.NoticeKind, queue storage.Queue) storage.Notice {
	return storage.Notice{Notice: game.Notice{Kind: kind}, Queue: queue}
}

// editGame commits what edit drafts for one game, given its latest record.
func (h *Host) editGame(ctx context.Context, guild ids.Guild, id game.ID, receipt ids.Event, edit func(*draft, storage.Game) error) error {
	return h.transact(ctx, receipt, func(d *draft) error {
		g, err := h.gameAsSeen(ctx, guild, id)
		if err != nil {
			return err
		}
		return edit(d, g)
	})
}
