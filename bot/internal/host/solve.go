package host

import (
	"context"
	"errors"
	"slices"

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
	// Offered says that they have no puzzle open, and that this is the one to turn to.
	Offered bool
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
// have open, or else one that is Offered: what they set aside, or today's.
func (h *Host) Solving(ctx context.Context, r Request, id puzzle.ID) (s Solving, err error) {
	if s.Member, err = h.Member(ctx, r.Guild, r.Member); err != nil {
		return s, err
	}
	if id == "" {
		return h.openPuzzle(ctx, r, s.Member.Puzzles)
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

func (h *Host) openPuzzle(ctx context.Context, r Request, solver storage.Solver) (Solving, error) {
	server, err := h.Server(ctx, r.Guild)
	if err != nil {
		return Solving{}, err
	}
	for _, id := range [...]puzzle.ID{solver.Current, solver.SetAside, server.Daily.Puzzle} {
		if id == "" {
			continue
		}
		s, err := h.Solving(ctx, r, id)
		s.Offered = id != solver.Current
		if err != nil || !s.Attempt.Over() && (!s.Offered || s.postIsOpen() || id == solver.SetAside) {
			return s, err
		}
	}
	return Solving{}, ErrNoOpenPuzzle
}

// HalfDone returns the puzzle that the member is halfway through, whether it is open or set aside.
func (h *Host) HalfDone(ctx context.Context, r Request) (s Solving, found bool, err error) {
	m, err := h.Member(ctx, r.Guild, r.Member)
	for _, id := range [...]puzzle.ID{m.Puzzles.Current, m.Puzzles.SetAside} {
		if id != "" && err == nil && !s.Attempt.HalfDone() {
			s, err = h.Solving(ctx, r, id)
		}
	}
	return s, s.Attempt.HalfDone(), err
}

// HasTheme reports whether any puzzle that the member could be given has a theme, seen or not.
func (h *Host) HasTheme(ctx context.Context, r Request, theme puzzle.Theme) (bool, error) {
	if !theme.Valid() {
		return false, nil
	}
	_, err := h.library.Pick(ctx, storage.PuzzleQuery{Shelf: r.shelf(), Theme: theme, Most: puzzle.MaxRating})
	if errors.Is(err, storage.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// unsolvedMiss returns a puzzle from the member's games that they have not solved, or
// storage.ErrNotFound. They take turns, beginning after the current one.
func (h *Host) unsolvedMiss(ctx context.Context, r Request, current puzzle.ID) (storage.Puzzle, error) {
	own, err := h.store.Puzzles(ctx, r.shelf(), 0)
	if err != nil {
		return storage.Puzzle{}, err
	}
	next := slices.IndexFunc(own, func(p storage.Puzzle) bool { return p.ID == current }) + 1
	for _, p := range slices.Concat(own[next:], own[:next]) {
		if a, err := h.store.Attempt(ctx, r.Guild, r.Member, p.ID); err != nil || !a.Solved() {
			return p, err
		}
	}
	return storage.Puzzle{}, storage.ErrNotFound
}

// NextPuzzle opens a puzzle that the member has not seen, near their rating. Those from
// their own games come back until they are solved.
func (h *Host) NextPuzzle(ctx context.Context, r Request, theme puzzle.Theme, difficulty puzzle.Difficulty) (Solving, error) {
	m, err := h.Member(ctx, r.Guild, r.Member)
	if err != nil {
		return Solving{}, err
	}
	target := m.Puzzles.Target(difficulty)
	p, err := h.library.Pick(ctx, storage.PuzzleQuery{
		Shelf: r.shelf(), Guild: r.Guild, Member: r.Member, Theme: theme, Least: target - ratingSpread, Most: target + ratingSpread,
	})
	if errors.Is(err, storage.ErrNotFound) && theme == puzzle.MyGames {
		p, err = h.unsolvedMiss(ctx, r, m.Puzzles.Current)
	}
	if errors.Is(err, storage.ErrNotFound) {
		return Solving{}, ErrNoPuzzlesLeft
	} else if err != nil {
		return Solving{}, err
	}
	return h.editSolving(ctx, r, p.ID, func(_ *draft, s *Solving) {
		s.Member.Puzzles.Theme, s.Member.Puzzles.Difficulty = theme, difficulty
		if s.Attempt.Over() {
			s.Attempt = restart(s.Attempt)
		}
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
// streak and the puzzle's post. A puzzle that is only Offered is opened and no step is taken,
// since they may never have seen its board.
func (h *Host) Solve(ctx context.Context, r Request, name string, id puzzle.ID, take func(Solving) puzzle.Step) (Solving, error) {
	return h.editSolving(ctx, r, id, func(d *draft, s *Solving) {
		if s.Attempt.Over() || s.Offered {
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

// turnTo makes a puzzle the current one, and sets the last aside if that is half done.
func (h *Host) turnTo(ctx context.Context, r Request, solver *storage.Solver, id puzzle.ID) error {
	last := solver.Current
	if solver.Current = id; solver.SetAside == id {
		solver.SetAside = ""
	}
	if last == "" || last == id {
		return nil
	}
	a, err := h.store.Attempt(ctx, r.Guild, r.Member, last)
	if a.HalfDone() {
		solver.SetAside = last
	}
	return err
}

func (h *Host) editSolving(ctx context.Context, r Request, id puzzle.ID, edit func(*draft, *Solving)) (s Solving, err error) {
	err = h.transact(ctx, r.Event, func(d *draft) (err error) {
		if s, err = h.Solving(ctx, r, id); err != nil {
			return err
		}
		edit(d, &s)
		if err := h.turnTo(ctx, r, &s.Member.Puzzles, s.Puzzle.ID); err != nil {
			return err
		}
		d.saveMember(s.Member)
		d.Attempts = append(d.Attempts, s.Attempt)
		return nil
	})
	return s, err
}
