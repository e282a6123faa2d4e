package puzzles

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// failedRecord is keyed by a member. It lists the puzzles that are to come back to them, the longest waiting first.
const failedRecord storage.RecordKind = "puzzles_failed"

// keptFailed is how many a member has. The oldest makes way for another.
const keptFailed = 50

// pauses are how long a puzzle stays away after the first failure, the second, and any more.
var pauses = [...]time.Duration{3 * game.Day, 7 * game.Day, 14 * game.Day}

type failure struct {
	Puzzle puzzle.ID `json:"puzzle"`
	Due    time.Time `json:"due"`
	// Repeats counts the failures after the first.
	Repeats int `json:"repeats,omitempty"`
	// Back says that it has come back, and that this go is not decided yet.
	Back bool `json:"back,omitempty"`
}

type failures struct {
	Waiting []failure `json:"waiting,omitempty"`
	// Latest is the last that came back. A new puzzle follows it.
	Latest puzzle.ID `json:"latest,omitempty"`
}

func failuresOf(ctx context.Context, store storage.Store, r host.Request) (host.Record[failures], error) {
	failed, err := host.Decode[failures](store.Record(ctx, r.Guild, failedRecord, storage.RecordKey(ids.Format(r.Member))))
	failed.Members = []ids.Member{r.Member}
	return failed, err
}

// ComeBack drafts that a member has failed some of the library's puzzles, which /puzzle next then brings back.
// Call it once for a member in a transaction.
func ComeBack(ctx context.Context, store storage.Store, tx *host.Tx, r host.Request, failed ...puzzle.ID) error {
	record, err := failuresOf(ctx, store, r)
	if err != nil || len(failed) == 0 {
		return err
	}
	for _, id := range failed {
		record.Value.fail(id, tx.Now)
	}
	return record.Save(tx)
}

// of returns a puzzle's failure, or nil.
func (f *failures) of(id puzzle.ID) *failure {
	if i := slices.IndexFunc(f.Waiting, func(w failure) bool { return w.Puzzle == id }); i >= 0 {
		return &f.Waiting[i]
	}
	return nil
}

func (f *failures) drop(id puzzle.ID) {
	f.Waiting = slices.DeleteFunc(f.Waiting, func(w failure) bool { return w.Puzzle == id })
}

// put sends a puzzle to the back of the list, for its pause.
func (f *failures) put(w failure, now time.Time) {
	f.drop(w.Puzzle)
	w.Due = now.Add(pauses[min(w.Repeats, len(pauses)-1)])
	f.Waiting = append(f.Waiting[max(len(f.Waiting)+1-keptFailed, 0):], w)
}

// fail counts one failure for each go.
func (f *failures) fail(id puzzle.ID, now time.Time) {
	w := failure{Puzzle: id}
	if earlier := f.of(id); earlier != nil {
		if w.Repeats = earlier.Repeats; earlier.Back {
			w.Repeats++
		}
	}
	f.put(w, now)
}

// noteFailure drafts what a step does to the puzzles that come back. Those from a member's own games have a theme
// for that. Only a clean go after a pause counts as solved, since anyone can repeat what they have just seen.
func (s *solving) noteFailure(tx *host.Tx) error {
	failed, step := &s.Failed.Value, s.Step
	switch w := failed.of(s.Puzzle.ID); {
	case s.Puzzle.Unlisted || s.Puzzle.Shelf.Member != 0:
		return nil
	case step.Wrong != chess.NoMove || step.GaveUp || step.Hint == puzzle.MoveHint:
		failed.fail(s.Puzzle.ID, tx.Now)
	case w == nil || !step.Solved():
		return nil
	case !step.Missed && !step.Hinted && (w.Back || !w.Due.After(tx.Now)):
		failed.drop(s.Puzzle.ID)
	default:
		w.Back = false
	}
	return s.Failed.Save(tx)
}

// bringBack starts a failed puzzle afresh. If the member passes over it, it waits for another pause.
func bringBack(tx *host.Tx, s *solving) error {
	w := s.Failed.Value.of(s.Puzzle.ID)
	if w == nil {
		return nil
	}
	s.Attempt = restart(s.Attempt)
	s.Attempt.Again, w.Back, s.Failed.Value.Latest = true, true, s.Puzzle.ID
	s.Failed.Value.put(*w, tx.Now)
	return s.Failed.Save(tx)
}

// dueFailure returns the first failed puzzle with a theme whose pause is over, or storage.ErrNotFound.
// It passes over one that the library has lost, and over today's.
func (f *feature) dueFailure(ctx context.Context, r host.Request, failed failures, theme puzzle.Theme) (storage.Puzzle, error) {
	for _, w := range failed.Waiting {
		if w.Due.After(f.Clock.Now()) {
			continue
		}
		p, err := f.library.Find(ctx, shelf(r), w.Puzzle)
		if isGone(err) || err == nil && theme != "" && !p.Has(theme) {
			continue
		} else if err != nil {
			return p, err
		}
		if post, err := f.Store.PuzzlePost(ctx, r.Guild, p.ID); err != nil || post.Version == 0 || post.Closed {
			return p, err
		}
	}
	return storage.Puzzle{}, storage.ErrNotFound
}
