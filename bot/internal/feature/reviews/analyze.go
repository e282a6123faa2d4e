package reviews

import (
	"context"
	"errors"

	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/reviews/coach"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	errReviewing game.Refusal = "the member waits for a review already"
	errBusy      game.Refusal = "too many reviews are waiting"
	errNotKept   game.Refusal = "the game has no kept review"
)

// judge reviews a game that passes its check, and puts the puzzles of each side on that
// player's shelf. Unless it was kept from before, it waits behind live play and takes
// a while: progress is then told, first with nothing done. It must not block.
func (f *feature) judge(ctx context.Context, r host.Request, played moves, players [2]ids.Member, progress func(done, total int)) (review.Review, training, error) {
	remaining, stopWatching := f.Host.Watch(r.Guild, players)
	defer stopWatching()
	kept, err := f.keptReview(ctx, r.Guild, played)
	if errors.Is(err, storage.ErrNotFound) {
		if err = f.engines.RefuseHelp(ctx, f.Reader, r, played.line); err == nil {
			kept, err = f.analyze(ctx, r, played, progress)
		}
	}
	if err != nil {
		return review.Review{}, training{}, err
	}
	judged, err := f.disclose(ctx, r, played, kept)
	if err != nil {
		return judged, training{}, err
	}
	// Not every kept review has its mates in one among its puzzles.
	missed := coach.Join(kept.Missed, coach.MatePuzzles(judged)...)
	if err := f.Host.Transact(ctx, 0, func(tx *host.Tx) error { return f.shelve(ctx, tx, r.Guild, missed, remaining()) }); err != nil {
		return judged, training{}, err
	}
	t, err := f.trainingOf(ctx, r, missed, players)
	return judged, t, err
}

// recall returns the kept review of a game in the viewer, without the engine.
func (f *feature) recall(ctx context.Context, r host.Request, id game.ID, line chess.Line) (review.Review, error) {
	played, err := f.movesInViewer(ctx, r.Guild, id, line)
	if err != nil {
		return review.Review{}, err
	}
	kept, err := f.keptReview(ctx, r.Guild, played)
	if errors.Is(err, storage.ErrNotFound) {
		err = errNotKept
	}
	if err != nil {
		return review.Review{}, err
	}
	return f.disclose(ctx, r, played, kept)
}

// disclose is the one way from a kept review to a member. It refuses one whose game, or any of whose
// lines, would help in a game that is running now.
func (f *feature) disclose(ctx context.Context, r host.Request, played moves, kept storage.Review) (review.Review, error) {
	judged, err := played.judgedBy(kept.Record)
	if err != nil {
		return judged, err
	}
	lines := []chess.Line{played.line}
	for _, m := range judged.Moves {
		if m.Verdict != review.Fine {
			lines = append(lines, m.BestLine, m.Reply)
		}
	}
	return judged, f.engines.RefuseHelp(ctx, f.Reader, r, lines...)
}

// keptReview returns a game's review, or else storage.ErrNotFound and an empty one with the
// key to keep it by. A stored review never changes, so one that marks a mate on a single
// search is succeeded under a second key.
func (f *feature) keptReview(ctx context.Context, guild ids.Guild, played moves) (storage.Review, error) {
	key := played.key()
	kept, err := f.Store.Review(ctx, guild, key)
	if judged, unfit := played.judgedBy(kept.Record); err == nil && unfit == nil && judged.NeedsRecheck() {
		key += "-rechecked"
		kept, err = f.Store.Review(ctx, guild, key)
	}
	if err != nil {
		kept = storage.Review{Guild: guild, Key: key}
	}
	return kept, err
}

func (f *feature) analyze(ctx context.Context, r host.Request, played moves, progress func(done, total int)) (kept storage.Review, err error) {
	leave, err := f.waiting.Admit(r.Asker())
	if errors.Is(err, fair.ErrMemberBusy) {
		return kept, errReviewing
	} else if err != nil {
		return kept, errBusy
	}
	defer leave()
	progress(0, played.line.Len())
	err = f.engines.InTurn(ctx, r.Asker(), func(e engine.Engine) (err error) {
		// The opponent may have asked for it first.
		if kept, err = f.keptReview(ctx, r.Guild, played); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		if kept.Record, err = review.Analyze(ctx, e, played.line, review.Options{Progress: progress}); err != nil {
			return err
		}
		judged, err := played.judgedBy(kept.Record)
		if err == nil {
			kept.Missed, err = coach.Puzzles(ctx, e, judged)
		}
		if err != nil {
			return err
		}
		return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			_, err := f.Store.Review(ctx, r.Guild, kept.Key)
			if errors.Is(err, storage.ErrNotFound) {
				tx.Reviews, err = []storage.Review{kept}, nil
			}
			return err
		})
	})
	if errors.Is(err, engine.ErrBusy) {
		err = errBusy
	}
	return kept, err
}
