package host

import (
	"context"
	"reflect"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// forgetBatch bounds the records that one transaction erases or anonymises.
const forgetBatch = 200

// Forget erases what a server knows of a member: their record, puzzles, votes and challenges,
// and their place in games and tournaments. Games in progress are resigned, or aborted if
// they can be. A bar and the arbiters' log stay.
func (h *Host) Forget(ctx context.Context, r Request) error {
	for _, step := range [...]func(*draft, context.Context, Request) error{
		(*draft).forgetAttempts, (*draft).forgetShelf, (*draft).forgetPosts, (*draft).dropVotes,
		(*draft).forgetTournament, (*draft).forgetGames, (*draft).forgetMember,
	} {
		// Each step is repeated until it finds nothing left.
		for more := true; more; {
			err := h.transact(ctx, 0, func(d *draft) error {
				err := step(d, ctx, r)
				more = !reflect.ValueOf(d.Change).IsZero()
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *draft) forgetAttempts(ctx context.Context, r Request) error {
	attempts, err := d.host.store.Attempts(ctx, r.Guild, r.Member, forgetBatch)
	d.DropAttempts = append(d.DropAttempts, attempts...)
	return err
}

func (d *draft) forgetShelf(ctx context.Context, r Request) error {
	puzzles, err := d.host.store.Puzzles(ctx, r.shelf(), forgetBatch)
	d.DropPuzzles = append(d.DropPuzzles, puzzles...)
	return err
}

func (d *draft) forgetPosts(ctx context.Context, r Request) error {
	posts, err := d.host.store.PuzzlePosts(ctx, r.Guild, r.Member)
	for _, post := range posts {
		for _, named := range [...]*game.Player{&post.Author, &post.First} {
			if named.ID == r.Member {
				*named = game.Player{}
			}
		}
		d.savePost(post, false)
	}
	return err
}

func (d *draft) forgetTournament(ctx context.Context, r Request) error {
	for _, over := range [...]bool{false, true} {
		events, err := d.host.store.Tournaments(ctx, r.Guild, over, 0)
		if err != nil {
			return err
		}
		for _, t := range events {
			if _, entered := t.Seat(r.Member); !entered && t.Organiser != r.Member {
				continue
			}
			if t.Organiser == r.Member {
				t.Organiser = 0
			}
			return d.progress(ctx, t, t.Forget(r.Member, d.now), nil)
		}
	}
	return nil
}

func (d *draft) forgetGames(ctx context.Context, r Request) error {
	for _, finished := range [...]bool{false, true} {
		games, err := d.host.store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member, Finished: finished, Limit: forgetBatch})
		if err != nil {
			return err
		}
		for _, g := range games {
			next, notices, err := g.Forget(r.Member, d.host.When(r))
			if err != nil {
				return err
			}
			d.advance(g, next, notices)
		}
	}
	return nil
}

func (d *draft) forgetMember(ctx context.Context, r Request) error {
	m, err := d.host.Member(ctx, r.Guild, r.Member)
	if err != nil {
		return err
	}
	if m.Version != 0 {
		d.DropMembers = append(d.DropMembers, d.giveBand(m, 0))
	}
	challenges, err := d.host.store.Challenges(ctx, r.Guild, r.Member)
	d.DropChallenges = append(d.DropChallenges, challenges...)
	return err
}
