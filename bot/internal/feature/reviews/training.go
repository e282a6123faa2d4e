package reviews

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// training counts a member's own puzzles. Train serves those that are unsolved, of this game and of others.
type training struct{ solved, unsolved, ofOtherGames int }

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

func (f *feature) trainingOf(ctx context.Context, r host.Request, missed []puzzle.Puzzle, players [2]ids.Member) (t training, err error) {
	own := slices.DeleteFunc(slices.Clone(missed), func(p puzzle.Puzzle) bool { return players[p.Solver()] != r.Member })
	if len(own) == 0 {
		return t, nil
	}
	waiting, err := puzzles.Unsolved(ctx, f.Store, r)
	for _, p := range own {
		if slices.ContainsFunc(waiting, func(w storage.Puzzle) bool { return w.ID == p.ID }) {
			t.unsolved++
		}
	}
	t.solved, t.ofOtherGames = len(own)-t.unsolved, len(waiting)-t.unsolved
	return t, err
}

// offer promises only what Train will serve.
func (t training) offer(v chat.Voice) (text string, buttons []discord.Button) {
	switch {
	case t.unsolved == 0 && t.solved == 0:
		return "", nil
	case t.unsolved == 0:
		return v.N("reviews.trained", t.solved), nil
	}
	if text = v.N("reviews.to-train", t.unsolved); t.ofOtherGames > 0 {
		text += " " + v.N("reviews.more-to-train", t.ofOtherGames)
	}
	return text, []discord.Button{v.Button("reviews.train", discord.Plain, puzzles.Practise(puzzle.MyGames))}
}
