package storetest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

func puzzleShelves(s subject) {
	shelves := []storage.Shelf{{}, {Guild: sample.Guild}, {Guild: sample.Guild, Member: 1}, {Guild: 1 << 63}}
	var all []storage.Puzzle
	for i, shelf := range shelves {
		s.is(got(s.store.Puzzle(s.Context(), shelf, "a")).err, storage.ErrNotFound)
		p := sample.Puzzle("a", 1000+i, "fork", "fork")
		p.Shelf, p.Variations = shelf, [][]chess.Move{sample.Moves(p.Position(), "b1c3", "g7g5", "d1h5")}
		all = append(all, p)
		s.commit(storage.Change{Puzzles: []storage.Puzzle{p}})
	}
	for _, p := range all {
		sample.Same(s, got(s.store.Puzzle(s.Context(), p.Shelf, "a")).must(s), p)
		sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: p.Shelf, Least: p.Rating, Most: p.Rating}), []puzzle.ID{"a"})
		sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: p.Shelf, Least: p.Rating + 1, Most: 2000}), nil)
	}
	fresh, illegal := sample.Puzzle("b", 1000), sample.Puzzle("c", 1000)
	illegal.Solution = illegal.Solution[2:]
	illegal.Setup = illegal.Solution[0]
	s.refuse(storage.Change{Puzzles: []storage.Puzzle{fresh, all[0]}}, storage.ErrConflict)
	s.refuseAsBad(storage.Change{Puzzles: []storage.Puzzle{fresh, fresh}})
	s.refuseAsBad(storage.Change{Puzzles: []storage.Puzzle{fresh, illegal}})
	s.is(got(s.store.Puzzle(s.Context(), storage.Shelf{}, "b")).err, storage.ErrNotFound)
}

// A store may keep many puzzles that come together in another way than a few.
func puzzlesByTheHundred(s subject) {
	for _, shelf := range []storage.Shelf{{}, {Guild: 7}} {
		first, second, few := sample.Puzzles(shelf, "a", 300), sample.Puzzles(shelf, "a1_", 130), sample.Puzzles(shelf, "a2_", 3)
		second[5].Unlisted = true
		for _, added := range [][]storage.Puzzle{first, few, second} {
			s.commit(storage.Change{Puzzles: added})
		}
		holds := func(want []storage.Puzzle) {
			s.Helper()
			slices.SortFunc(want, func(a, b storage.Puzzle) int { return cmp.Compare(a.ID, b.ID) })
			sample.Same(s, got(s.store.Puzzles(s.Context(), shelf, 0)).must(s), want)
			sample.Same(s, got(s.store.Puzzles(s.Context(), shelf, 150)).must(s), want[:150])
			var forks []puzzle.ID
			for _, p := range want {
				sample.Same(s, got(s.store.Puzzle(s.Context(), shelf, p.ID)).must(s), p)
				if p.Has("fork") && p.Rating <= 1012 {
					forks = append(forks, p.ID)
				}
			}
			sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: shelf, Theme: "fork", Least: 1000, Most: 1012}), forks)
		}
		holds(slices.Concat(first, second, few))
		fresh := sample.Puzzles(shelf, "b", 120)
		for _, taken := range []storage.Puzzle{first[299], few[0], second[5]} {
			s.refuse(storage.Change{Puzzles: []storage.Puzzle{taken}}, storage.ErrConflict)
			s.refuse(storage.Change{Puzzles: append(slices.Clip(fresh), taken)}, storage.ErrConflict)
		}
		s.commit(storage.Change{DropPuzzles: first[:4]})
		for _, id := range []puzzle.ID{"a0", "b0", "A", "a15x", "z"} {
			s.is(got(s.store.Puzzle(s.Context(), shelf, id)).err, storage.ErrNotFound)
		}
		holds(slices.Concat(first[4:], second, few))
		first[0].Rating = 1007
		s.commit(storage.Change{Puzzles: append(slices.Clip(fresh), first[0])})
		holds(slices.Concat(first[:1], first[4:], second, few, fresh))
	}
	s.commit(storage.Change{Puzzles: sample.Puzzles(storage.Shelf{Guild: 8}, "a", 200)})
	sample.Same(s, got(s.store.Guilds(s.Context(), storage.Share{})).must(s), []ids.Guild{7, 8})
	s.commit(storage.Change{EraseServer: 7})
	s.commit(storage.Change{EraseServer: 7})
	sample.Same(s, got(s.store.Guilds(s.Context(), storage.Share{})).must(s), []ids.Guild{8})
	s.is(got(s.store.Puzzle(s.Context(), storage.Shelf{}, "a9")).err, nil)
}

// picks returns all that a query selects, by having a new member attempt each pick.
func (s subject) picks(query storage.PuzzleQuery) (picked []puzzle.ID) {
	s.Helper()
	query.Guild, query.Member = sample.Guild, 99
	for lots := rand.New(rand.NewPCG(1, 1)); ; {
		query.Lot = lots.Uint32()
		id, err := s.store.PickPuzzle(s.Context(), query)
		if errors.Is(err, storage.ErrNotFound) {
			s.commit(storage.Change{DropAttempts: got(s.store.Attempts(s.Context(), query.Guild, query.Member, 0)).must(s)})
			return slices.Sorted(slices.Values(picked))
		}
		s.is(err, nil)
		s.commit(storage.Change{Attempts: []storage.Attempt{{Guild: query.Guild, Member: query.Member, Puzzle: id}}})
		picked = append(picked, id)
	}
}

func pickingPuzzles(s subject) {
	unlisted := sample.Puzzle("unlisted", 1500, "pin")
	unlisted.Unlisted = true
	s.commit(storage.Change{
		Puzzles: []storage.Puzzle{
			sample.Puzzle("-", 0, "mate"), sample.Puzzle("a", 1499, "pin"), sample.Puzzle("aa", 1500, "pin", "mateIn1"),
			sample.Puzzle("b", 1550), sample.Puzzle("c", 1551, "pin"), sample.Puzzle("zzzzzzzzzzzz", puzzle.MaxRating),
			sample.Puzzle("posted", 1500, "pin"), unlisted,
		},
		PuzzlePosts: []storage.PuzzlePost{{Guild: sample.Guild, Puzzle: "posted"}, {Guild: 7, Puzzle: "a"}},
		Attempts:    []storage.Attempt{{Guild: sample.Guild, Member: 1, Puzzle: "b"}, {Guild: 7, Member: 99, Puzzle: "c"}},
	})
	sample.Same(s, s.picks(storage.PuzzleQuery{Least: -500, Most: 90000}), []puzzle.ID{"-", "a", "aa", "b", "c", "zzzzzzzzzzzz"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Least: 1500, Most: 1550}), []puzzle.ID{"aa", "b"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Theme: "pin", Most: 2000}), []puzzle.ID{"a", "aa", "c"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Theme: "mate", Most: 2000}), []puzzle.ID{"-"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Least: 2000, Most: 1000}), nil)
	s.commit(storage.Change{PuzzlePosts: []storage.PuzzlePost{{Guild: sample.Guild, Puzzle: "-"}}})
	sample.Same(s, got(s.store.PickPuzzle(s.Context(), storage.PuzzleQuery{})).must(s), "-")
}

func picksVary(s subject) {
	var change storage.Change
	for i := range 100 {
		change.Puzzles = append(change.Puzzles, sample.Puzzle(puzzle.ID(fmt.Sprintf("00%c%c", 'a'+i%26, 'A'+i/26*7)), 1500))
	}
	s.commit(change)
	times, lots := map[puzzle.ID]int{}, rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		times[got(s.store.PickPuzzle(s.Context(), storage.PuzzleQuery{Most: 2000, Lot: lots.Uint32()})).must(s)]++
	}
	if most := slices.Max(slices.Collect(maps.Values(times))); len(times) < 80 || most > 60 {
		s.Errorf("1000 picks gave %d of 100 puzzles, one of them %d times", len(times), most)
	}
}

func attemptsAndPosts(s subject) {
	attempt := func(member game.PlayerID, id puzzle.ID) storage.Attempt {
		return storage.Attempt{Guild: sample.Guild, Member: member, Puzzle: id}
	}
	post := func(id puzzle.ID, author, first game.PlayerID) storage.PuzzlePost {
		return storage.PuzzlePost{Guild: sample.Guild, Puzzle: id, Author: game.Player{ID: author}, First: game.Player{ID: first}}
	}
	sample.Same(s, got(s.store.Attempt(s.Context(), sample.Guild, 1, "a")).must(s), attempt(1, "a"))
	sample.Same(s, got(s.store.PuzzlePost(s.Context(), sample.Guild, "a")).must(s), post("a", 0, 0))
	sample.Same(s, got(s.store.Server(s.Context(), sample.Guild)).must(s), storage.Server{ID: sample.Guild})
	s.commit(storage.Change{
		Attempts:    []storage.Attempt{attempt(1, "c"), attempt(1, "a"), attempt(2, "aa"), attempt(1, "b"), {Guild: 7, Member: 1, Puzzle: "a"}},
		PuzzlePosts: []storage.PuzzlePost{post("b", 1, 2), post("a", 0, 1), post("c", 2, 0), {Guild: 7, Puzzle: "d", Author: game.Player{ID: 1}}},
		Servers:     []storage.Server{{ID: sample.Guild, Due: sample.At(0)}},
	})
	sample.Same(s, list(got(s.store.Attempts(s.Context(), sample.Guild, 1, 2)).must(s), func(a storage.Attempt) puzzle.ID { return a.Puzzle }),
		[]puzzle.ID{"a", "b"})
	naming := func() []puzzle.ID {
		return list(got(s.store.PuzzlePosts(s.Context(), sample.Guild, 1)).must(s), func(p storage.PuzzlePost) puzzle.ID { return p.Puzzle })
	}
	sample.Same(s, naming(), []puzzle.ID{"a", "b"})
	anonymous := post("b", 0, 2)
	anonymous.Version = 1
	s.commit(storage.Change{PuzzlePosts: []storage.PuzzlePost{anonymous}})
	sample.Same(s, naming(), []puzzle.ID{"a"})
	sample.Same(s, got(s.store.Due(s.Context(), storage.Share{}, 0)).must(s), []storage.Due{{At: sample.At(0), Kind: storage.ServerDue, Guild: sample.Guild}})
}
