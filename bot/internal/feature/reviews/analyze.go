package reviews

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// A move may have missed a win if the mover's chances were at least so high.
	winning review.Percent = 70
	// maxExamined bounds the errors of one game that are searched for puzzles.
	maxExamined = 8
)

const (
	errReviewing game.Refusal = "the member waits for a review already"
	errBusy      game.Refusal = "too many reviews are waiting"
)

// reviewed is a review, with the number of puzzles that it holds for whoever asked.
type reviewed struct {
	review.Review
	puzzles int
}

// judge reviews a game that passes review.Check, and puts the wins that each side missed on
// that player's shelf. Unless it was kept from before, it waits behind live play and takes
// a while: progress is then told, first with nothing done. It must not block.
func (f *feature) judge(ctx context.Context, r host.Request, line chess.Line, players [2]ids.Member, progress func(done, total int)) (reviewed, error) {
	if err := f.engines.RefuseHelp(ctx, f.Reader, r, line); err != nil {
		return reviewed{}, err
	}
	remaining, stopWatching := f.Host.Watch(r.Guild, players)
	defer stopWatching()
	kept, err := f.keptReview(ctx, r.Guild, line)
	if errors.Is(err, storage.ErrNotFound) {
		kept, err = f.analyze(ctx, r, line, progress)
	}
	if err != nil {
		return reviewed{}, err
	}
	var result reviewed
	if result.Review, err = review.New(line, kept.Record); err != nil {
		return result, err
	}
	for _, p := range kept.Missed {
		if players[p.Position().Turn()] == r.Member {
			result.puzzles++
		}
	}
	return result, f.Host.Transact(ctx, 0, func(tx *host.Tx) error { return f.shelve(ctx, tx, r.Guild, kept.Missed, remaining()) })
}

// keptReview returns a game's review, or else storage.ErrNotFound and an empty one with the
// key to keep it by. A stored review never changes, so one that marks a mate on a single
// search is succeeded under a second key.
func (f *feature) keptReview(ctx context.Context, guild ids.Guild, line chess.Line) (storage.Review, error) {
	key := storage.ReviewKeyOf(line)
	kept, err := f.Store.Review(ctx, guild, key)
	if judged, unfit := review.New(line, kept.Record); err == nil && unfit == nil && judged.NeedsRecheck() {
		key += "-rechecked"
		kept, err = f.Store.Review(ctx, guild, key)
	}
	if err != nil {
		kept = storage.Review{Guild: guild, Key: key}
	}
	return kept, err
}

func (f *feature) analyze(ctx context.Context, r host.Request, line chess.Line, progress func(done, total int)) (kept storage.Review, err error) {
	leave, err := f.waiting.Admit(r.Asker())
	if errors.Is(err, fair.ErrMemberBusy) {
		return kept, errReviewing
	} else if err != nil {
		return kept, errBusy
	}
	defer leave()
	progress(0, line.Len())
	turn, err := f.running.Borrow(ctx, r.Asker(), 1)
	if err != nil {
		return kept, err
	}
	defer turn.Return()
	err = f.engines.Background(ctx, func(e engine.Engine) (err error) {
		// The opponent may have asked for it first.
		if kept, err = f.keptReview(ctx, r.Guild, line); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		if kept.Record, err = review.Analyze(ctx, e, line, review.Options{Progress: progress}); err != nil {
			return err
		}
		if kept.Missed, err = missedWins(ctx, e, line, kept.Record); err != nil {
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

func missedWins(ctx context.Context, e engine.Engine, line chess.Line, record review.Record) (missed []puzzle.Puzzle, err error) {
	judged, err := review.New(line, record)
	if err != nil {
		return nil, err
	}
	errs := slices.DeleteFunc(judged.TurningPoints(line.Len()), func(m review.Move) bool {
		return m.Ply == 1 || review.WinChance(m.Before) < winning
	})
	for _, m := range errs[:min(len(errs), maxExamined)] {
		p, found, err := miner.Examine(ctx, e, line.Undo(line.Len()-m.Ply+1), miner.Options{})
		if err != nil {
			return nil, err
		}
		if !found || p.Solution[0] == m.Played {
			continue
		}
		// The letter keeps it from hiding a public puzzle with the same position.
		p.ID, p.Themes = "g"+puzzle.IDOf(p.Position()), append(p.Themes, puzzle.MyGames)
		if !slices.ContainsFunc(missed, func(other puzzle.Puzzle) bool { return other.ID == p.ID }) {
			missed = append(missed, p)
		}
	}
	return missed, nil
}

func (f *feature) shelve(ctx context.Context, tx *host.Tx, guild ids.Guild, missed []puzzle.Puzzle, players [2]ids.Member) error {
	for _, p := range missed {
		shelf := storage.Shelf{Guild: guild, Member: players[p.Position().Turn()]}
		if !shelf.Member.IsPerson() {
			continue
		}
		if _, err := f.Store.Puzzle(ctx, shelf, p.ID); errors.Is(err, storage.ErrNotFound) {
			tx.Puzzles = append(tx.Puzzles, storage.Puzzle{Puzzle: p, Shelf: shelf})
		} else if err != nil {
			return err
		}
	}
	return nil
}
