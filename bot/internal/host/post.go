package host

import (
	"context"
	"errors"
	"strconv"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxCopies bounds the messages that members can have show one post, since each solver has them all edited.
const maxCopies = 20

// Posting is all that a puzzle's public message is made of.
type Posting struct {
	storage.PuzzlePost
	Puzzle puzzle.Puzzle
	// Previous is blank unless a daily puzzle came before.
	Previous puzzle.Puzzle
	Server   storage.Server
}

// Closes returns when a daily puzzle's solution comes out.
func (p Posting) Closes() time.Time { return scheduleOf(p.Server.Daily.DailySettings).On(p.Day + 1) }

// Crowded reports whether so many messages show the post that no more should.
func (p Posting) Crowded() bool { return len(p.Places) >= maxCopies }

// Posting returns a puzzle that a server has been set.
func (h *Host) Posting(ctx context.Context, guild ids.Guild, id puzzle.ID) (p Posting, err error) {
	post, postErr := h.store.PuzzlePost(ctx, guild, id)
	server, serverErr := h.Server(ctx, guild)
	posted, err := h.library.Find(ctx, storage.Shelf{Guild: guild}, id)
	var previous storage.Puzzle
	if err == nil && post.Previous != "" && post.Previous != id {
		previous, err = h.library.Find(ctx, storage.Shelf{Guild: guild}, post.Previous)
	}
	return Posting{PuzzlePost: post, Puzzle: posted.Puzzle, Previous: previous.Puzzle, Server: server}, errors.Join(postErr, serverErr, err)
}

// PostPuzzle sets a member's puzzle in the request's channel. Nobody has checked that
// its moves are the best, so it is unrated and never picked.
func (h *Host) PostPuzzle(ctx context.Context, r Request, name string, p puzzle.Puzzle) (puzzle.Puzzle, error) {
	p.ID = puzzle.ID(strconv.FormatUint(uint64(r.Event), 36))
	p = miner.Classify(p)
	if err := p.Validate(); err != nil {
		return p, err
	}
	return p, h.transact(ctx, r.Event, func(d *draft) error {
		post := storage.PuzzlePost{Guild: r.Guild, Puzzle: p.ID, Created: d.now, Author: game.Player{ID: r.Member, Name: name}}
		d.Puzzles = []storage.Puzzle{{Puzzle: p, Shelf: storage.Shelf{Guild: r.Guild}, Unlisted: true}}
		d.savePost(post, false)
		d.tellOf(post, storage.PostPuzzle, storage.Queue(r.Channel))
		return nil
	})
}

// PuzzleShown records a message that shows a post as it was drawn, to keep it up to date.
func (h *Host) PuzzleShown(ctx context.Context, drawn storage.PuzzlePost, place storage.Place) error {
	return h.transact(ctx, 0, func(d *draft) error { return d.placePost(ctx, drawn, place) })
}

func (d *draft) placePost(ctx context.Context, drawn storage.PuzzlePost, place storage.Place) error {
	post, err := d.host.store.PuzzlePost(ctx, drawn.Guild, drawn.Puzzle)
	post.Places = append(post.Places, place)
	d.savePost(post, post.Solvers != drawn.Solvers || post.Closed != drawn.Closed)
	return err
}

// uncount takes a solver off a post that is still open, so that they count once if they solve it anew.
func (d *draft) uncount(ctx context.Context, a storage.Attempt) error {
	if !a.Counted {
		return nil
	}
	post, err := d.host.store.PuzzlePost(ctx, a.Guild, a.Puzzle)
	if err == nil && !post.Closed && post.Solvers > 0 && a.Post.Equal(post.Created) {
		if post.Solvers--; post.First.ID == a.Member {
			post.First = game.Player{}
		}
		d.savePost(post, true)
	}
	return err
}

// savePost drafts a post. However often it changes, one update waits in the outbox.
func (d *draft) savePost(post storage.PuzzlePost, changed bool) {
	if changed && !post.Stale && len(post.Places) > 0 {
		post.Stale = true
		d.tellOf(post, storage.UpdatePuzzle, storage.Queue(post.Guild))
	}
	d.PuzzlePosts = append(d.PuzzlePosts, post)
}

func (d *draft) tellOf(post storage.PuzzlePost, kind game.NoticeKind, queue storage.Queue) {
	n := noticeOf(kind, queue)
	n.Guild, n.Puzzle = post.Guild, post.Puzzle
	d.send(n)
}

func (h *Host) deliverPuzzle(ctx context.Context, n delivery) error {
	post, err := h.store.PuzzlePost(ctx, n.Guild, n.Puzzle)
	switch {
	case err != nil:
		return err
	case n.Kind == storage.UpdatePuzzle:
		return h.updatePuzzle(ctx, n.Notice, post)
	}
	if late, err := h.tooLate(ctx, post); err != nil {
		return err
	} else if late {
		return h.drop(ctx, n.Notice)
	}
	message, err := n.once(func() (ids.Message, error) { return h.courier.Tell(ctx, n.Notice, storage.Game{}) })
	trouble, undeliverable := troubleIn(err)
	if err != nil && (!undeliverable || h.presence.isDown(n.Guild)) {
		return err
	}
	if undeliverable {
		h.log.Warn("cannot post a puzzle", "channel", n.Queue, "error", err)
	}
	return h.transact(ctx, 0, func(d *draft) error {
		d.DropNotices = []storage.Notice{n.Notice}
		if post.Day != 0 {
			if err := d.noteDailyTrouble(ctx, n.Guild, ids.Channel(n.Queue), trouble); err != nil {
				return err
			}
		}
		if undeliverable {
			return nil
		}
		// An earlier try may have drawn it, before anyone had solved it.
		return d.placePost(ctx, storage.PuzzlePost{Guild: n.Guild, Puzzle: n.Puzzle}, storage.Place{Channel: ids.Channel(n.Queue), Message: message})
	})
}

func (h *Host) updatePuzzle(ctx context.Context, n storage.Notice, drawn storage.PuzzlePost) error {
	if _, err := h.courier.Tell(ctx, n, storage.Game{}); err != nil {
		if _, undeliverable := troubleIn(err); !undeliverable {
			return err
		}
	}
	return h.transact(ctx, 0, func(d *draft) error {
		post, err := h.store.PuzzlePost(ctx, n.Guild, n.Puzzle)
		d.DropNotices, post.Stale = []storage.Notice{n}, false
		d.savePost(post, post.Version != drawn.Version)
		return err
	})
}
