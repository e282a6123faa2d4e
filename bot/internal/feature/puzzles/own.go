package puzzles

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// Unsolved returns the puzzles from a member's games that they have not solved, in order of ID.
// Those are what the theme [puzzle.MyGames] serves.
func Unsolved(ctx context.Context, store storage.Store, r host.Request) (unsolved []storage.Puzzle, err error) {
	own, err := store.Puzzles(ctx, shelf(r), 0)
	if err != nil {
		return nil, err
	}
	for _, p := range own {
		if a, err := store.Attempt(ctx, r.Guild, r.Member, p.ID); err != nil {
			return nil, err
		} else if !a.Solved() {
			unsolved = append(unsolved, p)
		}
	}
	return unsolved, nil
}

// unsolvedMiss returns one of Unsolved, or storage.ErrNotFound. They take turns, beginning after the current one.
func (f *feature) unsolvedMiss(ctx context.Context, r host.Request, current puzzle.ID) (storage.Puzzle, error) {
	unsolved, err := Unsolved(ctx, f.Store, r)
	if err != nil || len(unsolved) == 0 {
		return storage.Puzzle{}, cmp.Or(err, storage.ErrNotFound)
	}
	return unsolved[max(slices.IndexFunc(unsolved, func(p storage.Puzzle) bool { return p.ID > current }), 0)], nil
}
