package puzzles

import (
	"context"
	"errors"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

const (
	errNoPuzzle     game.Refusal = "no such puzzle"
	errPuzzleGone   game.Refusal = "the puzzle is gone"
	errNoOpenPuzzle game.Refusal = "the member has no puzzle open"
)

// solving is a member at a puzzle.
type solving struct {
	Puzzle  storage.Puzzle
	Attempt storage.Attempt
	Member  storage.Member
	// Post has version zero unless the server has been set the puzzle.
	Post storage.PuzzlePost
	// Authorship is blank unless it is a member's puzzle.
	Authorship authored
	Failed     host.Record[failures]
	// Step is what the member has just done. Scored says that it moved their rating, and
	// Counted that it made them one of the post's solvers.
	Step            puzzle.Step
	Scored, Counted bool
	// Offered says that they have no puzzle open, and that this is the one to turn to.
	Offered bool
}

// rated reports whether the attempt is one that counts, hints aside. A member has
// been shown the solutions of their own shelf.
func (s solving) rated() bool {
	return !s.Attempt.Again && !s.Puzzle.Unlisted && !s.Post.Closed && s.Puzzle.Shelf.Member == 0
}

func (s solving) postIsOpen() bool { return s.Post.Version != 0 && !s.Post.Closed }

// watched reports whether the puzzle's author sees this member's tries.
func (s solving) watched() bool { return s.Authorship.watched() && s.Post.Author.ID != s.Member.ID }

// isLost reports whether an error says only that a puzzle is not in the store.
func isLost(err error) bool { return errors.Is(err, errNoPuzzle) || errors.Is(err, errPuzzleGone) }

// restart returns the attempt at its beginning again.
func restart(a storage.Attempt) storage.Attempt {
	a.Again, a.Gain, a.Attempt = a.Again || a.Decided(), 0, puzzle.Attempt{Shown: a.Shown}
	return a
}

func shelf(r host.Request) storage.Shelf { return storage.Shelf{Guild: r.Guild, Member: r.Member} }

// solvingOf returns how far a member is with a puzzle. With no ID, that is the one they
// have open, or else one that is Offered: what they set aside, or today's.
func (f *feature) solvingOf(ctx context.Context, r host.Request, id puzzle.ID) (s solving, err error) {
	if s.Member, err = f.Store.Member(ctx, r.Guild, r.Member); err != nil {
		return s, err
	}
	if id == "" {
		return f.currentPuzzle(ctx, r, s.Member.Puzzles)
	}
	if !id.Valid() {
		return s, errNoPuzzle
	}
	var attemptErr, postErr error
	s.Attempt, attemptErr = f.Store.Attempt(ctx, r.Guild, r.Member, id)
	s.Post, postErr = f.Store.PuzzlePost(ctx, r.Guild, id)
	s.Failed, err = failuresOf(ctx, f.Store, r)
	if err := errors.Join(attemptErr, postErr, err); err != nil {
		return s, err
	}
	s.Puzzle, s.Authorship, err = f.find(ctx, f.Store, shelf(r), id)
	if lost := isGone(err); lost && (s.Attempt.Version != 0 || s.Post.Version != 0) {
		return s, errPuzzleGone
	} else if lost {
		return s, errNoPuzzle
	}
	// Having met a puzzle before it was posted does not bar them from that post.
	if s.postIsOpen() && !s.Attempt.Post.Equal(s.Post.Created) {
		s.Attempt = restart(s.Attempt)
		s.Attempt.Post, s.Attempt.Shown, s.Attempt.Counted = s.Post.Created, false, false
	}
	return s, err
}

// find returns a puzzle with all the solutions that its author has accepted, or storage.ErrNotFound.
func (s *Stock) find(ctx context.Context, store storage.Store, own storage.Shelf, id puzzle.ID) (p storage.Puzzle, a authored, err error) {
	if p, err = s.library.Find(ctx, own, id); err == nil && p.Unlisted {
		a, err = authorshipOf(ctx, store, own.Guild, id)
		p.Puzzle = a.amend(p.Puzzle)
	}
	return p, a, err
}

func (f *feature) currentPuzzle(ctx context.Context, r host.Request, solver storage.Solver) (solving, error) {
	server, err := f.Store.Server(ctx, r.Guild)
	if err != nil {
		return solving{}, err
	}
	for _, id := range [...]puzzle.ID{solver.Current, solver.SetAside, server.Daily.Puzzle} {
		if id == "" {
			continue
		}
		s, err := f.solvingOf(ctx, r, id)
		if isLost(err) {
			continue
		}
		s.Offered = id != solver.Current
		if err != nil || !s.Attempt.Over() && (!s.Offered || s.postIsOpen() || id == solver.SetAside) {
			return s, err
		}
	}
	return solving{}, errNoOpenPuzzle
}

// open makes a puzzle the member's current one.
func (f *feature) open(ctx context.Context, r host.Request, id puzzle.ID) (solving, error) {
	return f.editSolving(ctx, r, id, func(*host.Tx, *solving) error { return nil })
}

// afresh starts an attempt again if it is over.
func afresh(_ *host.Tx, s *solving) error {
	if s.Attempt.Over() {
		s.Attempt = restart(s.Attempt)
	}
	return nil
}

// solve saves a step in a puzzle, with all that follows for the member's rating, their
// streak and the puzzle's post. A puzzle that is only Offered is opened and no step is taken,
// since they may never have seen its board.
func (f *feature) solve(ctx context.Context, c *chat.Call, id puzzle.ID, take func(solving) puzzle.Step) (solving, error) {
	return f.editSolving(ctx, c.Request, id, func(tx *host.Tx, s *solving) error {
		if s.Attempt.Over() || s.Offered {
			return nil
		}
		undecided, solver := !s.Attempt.Decided(), &s.Member.Puzzles
		s.Step = take(*s)
		s.Attempt.Attempt = s.Step.Attempt
		if undecided && s.rated() {
			next := solver.After(s.Puzzle.Puzzle, s.Step.Attempt, tx.Now)
			s.Scored, s.Attempt.Gain = next.Tried > solver.Tried, next.Rating.Points()-solver.Rating.Points()
			solver.Progress, s.Member.Name = next, c.User.Name
		}
		s.count(tx, chat.PlayerOf(c.User))
		return errors.Join(s.noteFailure(tx), f.noteTry(ctx, tx, s, chat.PlayerOf(c.User)))
	})
}

// count makes whoever has just solved an open post, with no move shown, one of its solvers.
func (s *solving) count(tx *host.Tx, solver game.Player) {
	if !s.Step.Solved() || s.Step.Shown || s.Attempt.Counted || !s.postIsOpen() || s.Post.Author.ID == solver.ID {
		return
	}
	s.Counted, s.Attempt.Counted = true, true
	if s.Post.Solvers++; s.Post.Solvers == 1 {
		s.Post.First = solver
	}
	if s.Post.Day != 0 {
		s.Member.Puzzles.Streak = s.Member.Puzzles.Streak.With(s.Post.Day, s.Post.Follows)
	}
	savePost(tx, s.Post, true)
}

// turnTo makes a puzzle the current one, and sets the last aside if that is half done.
func (f *feature) turnTo(ctx context.Context, r host.Request, solver *storage.Solver, id puzzle.ID) error {
	last := solver.Current
	if solver.Current = id; solver.SetAside == id {
		solver.SetAside = ""
	}
	if last == "" || last == id {
		return nil
	}
	a, err := f.Store.Attempt(ctx, r.Guild, r.Member, last)
	if a.HalfDone() {
		solver.SetAside = last
	}
	return err
}

func (f *feature) editSolving(ctx context.Context, r host.Request, id puzzle.ID, edit func(*host.Tx, *solving) error) (s solving, err error) {
	err = f.Host.Transact(ctx, r.Event, func(tx *host.Tx) (err error) {
		if s, err = f.solvingOf(ctx, r, id); err != nil {
			return err
		}
		if err := edit(tx, &s); err != nil {
			return err
		}
		if err := f.turnTo(ctx, r, &s.Member.Puzzles, s.Puzzle.ID); err != nil {
			return err
		}
		tx.SaveMember(s.Member)
		tx.Attempts = append(tx.Attempts, s.Attempt)
		return nil
	})
	return s, err
}
