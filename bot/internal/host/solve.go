package host

import (
	"context"
	"errors"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// ratingSpread is how far from its target a puzzle's rating may be at first choice.
const ratingSpread = 75

// The refusals about puzzles.
const (
	ErrNoPuzzle      game.Refusal = "no such puzzle"
	ErrNoOpenPuzzle  game.Refusal = "the member has no puzzle open"
	ErrNoPuzzlesLeft game.Refusal = "no unseen puzzle fits"
)

// Solving is a member at a puzzle.
type Solving struct {
	Puzzle  storage.Puzzle
	Attempt storage.Attempt
	Member  storage.Member
	// Post has version zero unless the server has been set the puzzle.
	Post storage.PuzzlePost
	// Step is what the member has just done. Scored says that it moved their rating, and
	// Counted that it made them one of the post's solvers.
	Step            puzzle.Step
	Scored, Counted bool
}

// Rated reports whether the attempt is one that counts, hints aside. A member has
// been shown the solutions of their own shelf.
func (s Solving) Rated() bool {
	return !s.Attempt.Again && !s.Puzzle.Unlisted && !s.Post.Closed && s.Puzzle.Shelf.Member == 0
}

func (s Solving) postIsOpen() bool { return s.Post.Version != 0 && !s.Post.Closed }

// restart returns the attempt at its beginning again.
func restart(a storage.Attempt) storage.Attempt {
	a.Again, a.Gain, a.Attempt = a.Again || a.Decided(), 0, puzzle.Attempt{Shown: a.Shown}
	return a
}

func (r Request) shelf() storage.Shelf { return storage.Shelf{Guild: r.Guild, Member: r.Member} }

// Solving returns how far a member is with a puzzle. With no ID, that is the one they
// have open, or else today's.
func (h *Host) Solving(ctx context.Context, r Request, id puzzle.ID) (s Solving, err error) {
	if s.Member, err = h.Member(ctx, r.Guild, r.Member); err != nil {
		return s, err
	}
	if id == "" {
		return h.openPuzzle(ctx, r, s.Member.Puzzles.Current)
	}
	if s.Puzzle, err = h.library.Find(ctx, r.shelf(), id); errors.Is(err, storage.ErrNotFound) {
		return s, ErrNoPuzzle
	} else if err != nil {
		return s, err
	}
	if s.Attempt, err = h.store.Attempt(ctx, r.Guild, r.Member, id); err != nil {
		return s, err
	}
	// Having met a puzzle before it was posted does not bar them from that post.
	if s.Post, err = h.store.PuzzlePost(ctx, r.Guild, id); s.postIsOpen() && !s.Attempt.Post.Equal(s.Post.Created) {
		s.Attempt = restart(s.Attempt)
		s.Attempt.Post, s.Attempt.Shown, s.Attempt.Counted = s.Post.Created, false, false
	}
	return s, err
}

func (h *Host) openPuzzle(ctx context.Context, r Request, current puzzle.ID) (Solving, error) {
	server, err := h.Server(ctx, r.Guild)
	if err != nil {
		return Solving{}, err
	}
	for _, id := range [...]puzzle.ID{current, server.Daily.Puzzle} {
		if id == "" {
			continue
		}
		if s, err := h.Solving(ctx, r, id); err != nil || !s.Attempt.Over() && (id == current || s.postIsOpen()) {
			return s, err
		}
	}
	return Solving{}, ErrNoOpenPuzzle
}

// NextPuzzle opens a puzzle that the member has not seen, near their rating.
func (h *Host) NextPuzzle(ctx context.Context, r Request, theme puzzle.Theme, difficulty puzzle.Difficulty) (Solving, error) {
	m, err := h.Member(ctx, r.Guild, r.Member)
	if err != nil {
		return Solving{}, err
	}
	target := m.Puzzles.Target(difficulty)
	p, err := h.library.Pick(ctx, storage.PuzzleQuery{
		Shelf: r.shelf(), Guild: r.Guild, Member: r.Member, Theme: theme, Least: target - ratingSpread, Most: target + ratingSpread,
	})
	if errors.Is(err, storage.ErrNotFound) {
		return Solving{}, ErrNoPuzzlesLeft
	} else if err != nil {
		return Solving{}, err
	}
	return h.editSolving(ctx, r, p.ID, func(_ *draft, s *Solving) {
		s.Member.Puzzles.Theme, s.Member.Puzzles.Difficulty = theme, difficulty
	})
}

// OpenPuzzle makes a puzzle the member's current one. One that is over starts afresh, if they ask.
func (h *Host) OpenPuzzle(ctx context.Context, r Request, id puzzle.ID, afresh bool) (Solving, error) {
	return h.editSolving(ctx, r, id, func(_ *draft, s *Solving) {
		if afresh && s.Attempt.Over() {
			s.Attempt = restart(s.Attempt)
		}
	})
}

// Solve saves a step in a puzzle, with all that follows for the member's rating, their
// streak and the puzzle's post.
func (h *Host) Solve(ctx context.Context, r Request, name string, id puzzle.ID, take func(Solving) puzzle.Step) (Solving, error) {
	return h.editSolving(ctx, r, id, func(d *draft, s *Solving) {
		if s.Attempt.Over() {
			return
		}
		undecided, solver := !s.Attempt.Decided(), &s.Member.Puzzles
		s.Step = take(*s)
		s.Attempt.Attempt = s.Step.Attempt
		if undecided && s.Rated() {
			next := solver.After(s.Puzzle.Puzzle, s.Step.Attempt, d.now)
			s.Scored, s.Attempt.Gain = next.Tried > solver.Tried, next.Rating.Points()-solver.Rating.Points()
			solver.Progress, s.Member.Name = next, name
		}
		if !s.Step.Solved() || s.Step.Shown || s.Attempt.Counted || !s.postIsOpen() || s.Post.Author.ID == r.Member {
			return
		}
		s.Counted, s.Attempt.Counted = true, true
		if s.Post.Solvers++; s.Post.Solvers == 1 {
			s.Post.First = game.Player{ID: r.Member, Name: name}
		}
		if s.Post.Day != 0 {
			solver.Streak = solver.Streak.With(s.Post.Day, s.Post.Follows)
		}
		d.savePost(s.Post, true)
	})
}

func (h *Host) editSolving(ctx context.Context, r Request, id puzzle.ID, edit func(*draft, *Solving)) (s Solving, err error) {
	err = h.transact(ctx, r.Event, func(d *draft) (err error) {
		if s, err = h.Solving(ctx, r, id); err != nil {
			return err
		}
		edit(d, &s)
		s.Member.Puzzles.Current = s.Puzzle.ID
		d.saveMember(s.Member)
		d.Attempts = append(d.Attempts, s.Attempt)
		return nil
	})
	return s, err
}
