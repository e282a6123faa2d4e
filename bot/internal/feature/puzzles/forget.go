package puzzles

import (
	"context"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
)

func (f *feature) forgetAttempts(ctx context.Context, tx *host.Tx, r host.Request) error {
	attempts, err := f.Store.Attempts(ctx, r.Guild, r.Member, host.Batch)
	tx.DropAttempts = append(tx.DropAttempts, attempts...)
	for _, a := range attempts {
		if err := f.uncount(ctx, tx, a); err != nil {
			return err
		}
	}
	return err
}

func (f *feature) forgetShelf(ctx context.Context, tx *host.Tx, r host.Request) error {
	puzzles, err := f.Store.Puzzles(ctx, shelf(r), host.Batch)
	tx.DropPuzzles = append(tx.DropPuzzles, puzzles...)
	return err
}

func (f *feature) forgetPosts(ctx context.Context, tx *host.Tx, r host.Request) error {
	posts, err := f.Store.PuzzlePosts(ctx, r.Guild, r.Member)
	for _, post := range posts[:min(len(posts), host.Batch)] {
		for _, named := range [...]*game.Player{&post.Author, &post.First} {
			if named.ID == r.Member {
				*named = game.Player{}
			}
		}
		savePost(tx, post, true)
	}
	return err
}
