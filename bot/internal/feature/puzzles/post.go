package puzzles

import (
	"context"
	"errors"
	"strconv"
	"time"

	"pawnpost/bot/internal/host"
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

// PostPuzzle sets a member's puzzle in the request's channel. Nobody has checked that
// its moves are the best, so it is unrated and never picked.
func (f *feature) PostPuzzle(ctx context.Context, r host.Request, name string, p puzzle.Puzzle) (puzzle.Puzzle, error) {
	p.ID = puzzle.ID(strconv.FormatUint(uint64(r.Event), 36))
	p = miner.Classify(p)
	if err := p.Validate(); err != nil {
		return p, err
	}
	return p, f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		post := storage.PuzzlePost{Guild: r.Guild, Puzzle: p.ID, Created: tx.Now, Author: game.Player{ID: r.Member, Name: name}}
		tx.Puzzles = []storage.Puzzle{{Puzzle: p, Shelf: storage.Shelf{Guild: r.Guild}, Unlisted: true}}
		f.savePost(tx, post, false)
		f.tellOf(tx, post, storage.PostPuzzle, host.ChannelQueue(r.Channel))
		return nil
	})
}

// PuzzleShown records a message that shows a post as it was drawn, to keep it up to date.
func (f *feature) PuzzleShown(ctx context.Context, drawn storage.PuzzlePost, place storage.Place) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error { return f.placePost(ctx, tx, drawn, place) })
}

func (f *feature) placePost(ctx context.Context, tx *host.Tx, drawn storage.PuzzlePost, place storage.Place) error {
	post, err := f.Store.PuzzlePost(ctx, drawn.Guild, drawn.Puzzle)
	post.Places = append(post.Places, place)
	f.savePost(tx, post, post.Solvers != drawn.Solvers || post.Closed != drawn.Closed)
	return err
}

// uncount takes a solver off a post that is still open, so that they count once if they solve it anew.
func (f *feature) uncount(ctx context.Context, tx *host.Tx, a storage.Attempt) error {
	if !a.Counted {
		return nil
	}
	post, err := f.Store.PuzzlePost(ctx, a.Guild, a.Puzzle)
	if err == nil && !post.Closed && post.Solvers > 0 && a.Post.Equal(post.Created) {
		if post.Solvers--; post.First.ID == a.Member {
			post.First = game.Player{}
		}
		f.savePost(tx, post, true)
	}
	return err
}

// savePost drafts a post. However often it changes, one update waits in the outbox.
func (f *feature) savePost(tx *host.Tx, post storage.PuzzlePost, changed bool) {
	if changed && !post.Stale && len(post.Places) > 0 {
		post.Stale = true
		f.tellOf(tx, post, storage.UpdatePuzzle, host.ServerQueue(post.Guild))
	}
	tx.PuzzlePosts = append(tx.PuzzlePosts, post)
}

func (f *feature) tellOf(tx *host.Tx, post storage.PuzzlePost, kind game.NoticeKind, queue host.Queue) {
	n := host.NoticeOf(kind, queue)
	n.Guild, n.Puzzle = post.Guild, post.Puzzle
	tx.Send(n)
}

// postingOf returns a puzzle that a server has been set.
func (s *Stock) postingOf(ctx context.Context, read *host.Reader, guild ids.Guild, id puzzle.ID) (p Posting, err error) {
	post, postErr := read.Store.PuzzlePost(ctx, guild, id)
	server, serverErr := read.Store.Server(ctx, guild)
	posted, err := s.library.Find(ctx, storage.Shelf{Guild: guild}, id)
	var previous storage.Puzzle
	if err == nil && post.Previous != "" && post.Previous != id {
		previous, err = s.library.Find(ctx, storage.Shelf{Guild: guild}, post.Previous)
	}
	return Posting{PuzzlePost: post, Puzzle: posted.Puzzle, Previous: previous.Puzzle, Server: server}, errors.Join(postErr, serverErr, err)
}
