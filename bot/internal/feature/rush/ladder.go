package rush

import (
	"context"
	"errors"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ladder is the ratings that a row of puzzles aims at.
type ladder struct{ first, step int }

var (
	streakLadder = ladder{600, 40}
	raceLadder   = ladder{600, 50}
)

// rung is the wish for one puzzle. Whatever is picked has a rating of at least floor, which the
// caller keeps above that of the last. So each is harder than the one before, and none comes twice.
type rung struct{ least, most, floor int }

func (l ladder) rung(index, floor int) rung {
	least := max(l.first+index*l.step, floor)
	return rung{least, least + l.step - 1, floor}
}

// pick returns a puzzle for a rung, or a blank one if none is hard enough. It prefers one that a
// member has not seen, but never at the price of its rating, or runs could not be compared.
func (f *feature) pick(ctx context.Context, guild ids.Guild, member ids.Member, r rung) (puzzle.Puzzle, error) {
	query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: guild}, Guild: guild, Member: member, Least: r.least, Most: r.most}
	for wider := r.most - r.least + 1; ; {
		// The library settles for the nearest rating, on either side.
		p, err := f.stock.Library().Pick(ctx, query)
		if err != nil && !errors.Is(err, storage.ErrNotFound) {
			return puzzle.Puzzle{}, err
		}
		switch found := err == nil && p.Rating >= r.floor; {
		case query.Member != 0 && (!found || p.Rating < r.least || p.Rating > r.most):
			query.Member = 0
		case found:
			if spoils, err := f.spoilsDaily(ctx, guild, p.Puzzle); err != nil || !spoils {
				return p.Puzzle, err
			}
			r.floor = p.Rating + 1
			query.Least, query.Most = max(query.Least, r.floor), max(query.Most, r.floor)
		case query.Least <= r.floor && query.Most >= puzzle.MaxRating:
			return puzzle.Puzzle{}, nil
		default:
			query.Least, query.Most, wider = max(query.Least-wider, r.floor), query.Most+wider, 2*wider
		}
	}
}

// find returns a puzzle that was picked earlier. It is blank if it has since left the
// library, or become the daily puzzle.
func (f *feature) find(ctx context.Context, guild ids.Guild, id puzzle.ID) (puzzle.Puzzle, error) {
	p, err := f.stock.Library().Find(ctx, storage.Shelf{Guild: guild}, id)
	if errors.Is(err, storage.ErrNotFound) || p.Unlisted {
		return puzzle.Puzzle{}, nil
	} else if err != nil {
		return puzzle.Puzzle{}, err
	}
	if spoils, err := f.spoilsDaily(ctx, guild, p.Puzzle); err != nil || spoils {
		return puzzle.Puzzle{}, err
	}
	return p.Puzzle, nil
}

// spoilsDaily goes by positions, since the open daily puzzle may be in the library under another ID too.
func (f *feature) spoilsDaily(ctx context.Context, guild ids.Guild, p puzzle.Puzzle) (bool, error) {
	err := f.stock.RefuseSpoiler(ctx, f.Reader, guild, func(daily chess.Position) bool {
		for played := 0; played < len(p.Solution); played += 2 {
			if own, _ := p.At(puzzle.Attempt{Played: played}); own.Key() == daily.Key() {
				return true
			}
		}
		return false
	})
	if _, refused := errors.AsType[game.Refusal](err); refused {
		return true, nil
	}
	return false, err
}

// markSeen makes any later attempt at a puzzle practice. A member who may know the solution
// by then would else win rating points with it.
func (f *feature) markSeen(ctx context.Context, tx *host.Tx, r host.Request, id puzzle.ID) error {
	a, err := f.Store.Attempt(ctx, r.Guild, r.Member, id)
	if err == nil && !isPractice(a) {
		a.Again = true
		tx.Attempts = append(tx.Attempts, a)
	}
	return err
}

func isPractice(a storage.Attempt) bool { return a.Again || a.Decided() }
