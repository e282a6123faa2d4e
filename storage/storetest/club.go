package storetest

import (
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

// highID has the top bit set, as the IDs of the computer and of teams have.
const highID = 1<<63 + 5

func clearingAShelf(s subject) {
	own := storage.Shelf{Guild: sample.Guild, Member: 1}
	on := func(shelf storage.Shelf, id puzzle.ID) storage.Puzzle {
		p := sample.Puzzle(id, 1500, "pin")
		p.Shelf = shelf
		return p
	}
	s.commit(storage.Change{Puzzles: []storage.Puzzle{on(own, "c"), on(own, "B"), on(own, "a"), on(storage.Shelf{Guild: sample.Guild}, "a")}})
	first := got(s.store.Puzzles(s.Context(), own, 2)).must(s)
	sample.Same(s, first, []storage.Puzzle{on(own, "B"), on(own, "a")})
	s.commit(storage.Change{DropPuzzles: first})
	s.commit(storage.Change{DropPuzzles: first})
	sample.Same(s, got(s.store.Puzzles(s.Context(), own, 0)).must(s), []storage.Puzzle{on(own, "c")})
	sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: own, Theme: "pin", Most: 2000}), []puzzle.ID{"c"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: storage.Shelf{Guild: sample.Guild}, Most: 2000}), []puzzle.ID{"a"})
}

func memberLists(s subject) {
	s.commit(storage.Change{Members: []storage.Member{{Guild: sample.Guild, ID: highID}, {Guild: sample.Guild, ID: 2}, {Guild: 7, ID: 1}}})
	sample.Same(s, got(s.store.Members(s.Context(), sample.Guild)).must(s),
		[]storage.Member{{Guild: sample.Guild, ID: 2, Version: 1}, {Guild: sample.Guild, ID: highID, Version: 1}})
}

func tournaments(s subject) {
	event := func(guild ids.Guild, id tournament.ID, state tournament.State) storage.Tournament {
		return storage.Tournament{Guild: guild, Tournament: tournament.Tournament{ID: id, State: state}}
	}
	listed := func(over bool, limit int) []tournament.ID {
		return list(got(s.store.Tournaments(s.Context(), sample.Guild, over, limit)).must(s), func(t storage.Tournament) tournament.ID { return t.ID })
	}
	running := event(sample.Guild, 2, tournament.Running)
	running.Due = sample.At(0)
	s.commit(storage.Change{Tournaments: []storage.Tournament{
		event(sample.Guild, 1, tournament.Cancelled), running, event(sample.Guild, highID, tournament.Open), event(7, 4, tournament.Open),
	}})
	s.refuse(storage.Change{Tournaments: []storage.Tournament{running}}, storage.ErrConflict)
	s.is(got(s.store.Tournament(s.Context(), sample.Guild, 4)).err, storage.ErrNotFound)
	running.Version = 1
	sample.Same(s, got(s.store.Tournament(s.Context(), sample.Guild, 2)).must(s), running)
	sample.Same(s, listed(false, 0), []tournament.ID{highID, 2})
	sample.Same(s, got(s.store.Due(s.Context(), storage.Share{}, 0)).must(s),
		[]storage.Due{{At: sample.At(0), Kind: storage.TournamentDue, Guild: sample.Guild, Tournament: 2}})

	finished := event(sample.Guild, 2, tournament.Finished)
	finished.Version = 1
	s.commit(storage.Change{Tournaments: []storage.Tournament{finished}})
	sample.Same(s, listed(false, 0), []tournament.ID{highID})
	sample.Same(s, listed(true, 0), []tournament.ID{2, 1})
	sample.Same(s, listed(true, 1), []tournament.ID{2})
	sample.Same(s, len(got(s.store.Due(s.Context(), storage.Share{}, 0)).must(s)), 0)
}

func rulings(s subject) {
	ruling := func(guild ids.Guild, id ids.Event) storage.Ruling {
		return storage.Ruling{ID: id, Guild: guild, Kind: storage.GameVoided, Reason: "'; --\x00"}
	}
	s.commit(storage.Change{Rulings: []storage.Ruling{ruling(sample.Guild, 2), ruling(sample.Guild, 1), ruling(7, 3), ruling(sample.Guild, 4)}})
	s.refuse(storage.Change{Rulings: []storage.Ruling{ruling(sample.Guild, 2)}}, storage.ErrConflict)
	sample.Same(s, got(s.store.Rulings(s.Context(), sample.Guild, 0, 2)).must(s), []storage.Ruling{ruling(sample.Guild, 4), ruling(sample.Guild, 2)})
	sample.Same(s, got(s.store.Rulings(s.Context(), sample.Guild, 2, 0)).must(s), []storage.Ruling{ruling(sample.Guild, 1)})
}

func reviews(s subject) {
	key := storage.ReviewKeyOf(sample.Game(1, 2, 3, "e2e4").Line)
	// A key is stored, so it can never change.
	sample.Same(s, key, "90a7b3e95431ece9ab504d746d035987")
	r := storage.Review{
		Guild: sample.Guild, Key: key, Missed: []puzzle.Puzzle{sample.Puzzle("a", 1500).Puzzle},
		Record: review.Record{Engine: "Engine 1", Positions: []review.Evaluation{{Centipawns: 20, Best: "e2e4"}, {Mate: -3}}},
	}
	s.commit(storage.Change{Reviews: []storage.Review{r}})
	s.refuse(storage.Change{Reviews: []storage.Review{r}}, storage.ErrConflict)
	sample.Same(s, got(s.store.Review(s.Context(), sample.Guild, key)).must(s), r)
	s.is(got(s.store.Review(s.Context(), 7, key)).err, storage.ErrNotFound)
}
