package storetest

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

const sought ids.Member = 123456789012345678

// waysToName returns a change for each way in which a record can have a member's ID in it.
// Each is in the server that guild gives for its number.
func waysToName(member ids.Member, guild func(n int) ids.Guild) (changes []storage.Change) {
	player := game.Player{ID: member}
	inGame := func(g storage.Game) func(ids.Guild, game.ID) storage.Change {
		return func(guild ids.Guild, id game.ID) storage.Change {
			g.Guild, g.ID, g.Due = guild, id, sample.At(0)
			return storage.Change{Games: []storage.Game{g}}
		}
	}
	voted := func(white, black ids.Member) storage.Game {
		g := sample.Game(0, white, black)
		g.Vote = storage.Vote{Starter: member, Window: time.Hour}
		return g
	}
	for n, way := range []func(ids.Guild, game.ID) storage.Change{
		inGame(sample.Game(0, member, 2)), inGame(sample.Resigned(sample.Game(0, 2, member))),
		inGame(voted(game.WhiteTeam, game.Computer)), inGame(voted(game.Computer, game.BlackTeam)),
		func(guild ids.Guild, id game.ID) storage.Change {
			c := sample.Challenge(id, 2, member)
			c.Guild = guild
			return storage.Change{Challenges: []storage.Challenge{c}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Members: []storage.Member{{Guild: guild, ID: member, Due: sample.At(0)}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Attempts: []storage.Attempt{{Guild: guild, Member: member, Puzzle: "a"}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			p := sample.Puzzle("a", 1500, "pin")
			p.Shelf = storage.Shelf{Guild: guild, Member: member}
			return storage.Change{Puzzles: []storage.Puzzle{p}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{PuzzlePosts: []storage.PuzzlePost{{Guild: guild, Puzzle: "a", Author: player}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{PuzzlePosts: []storage.PuzzlePost{{Guild: guild, Puzzle: "b", First: player}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			event := tournament.Tournament{ID: 1, Entrants: []tournament.Entrant{{Player: player}}}
			return storage.Change{Tournaments: []storage.Tournament{{Guild: guild, Tournament: event}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Rulings: []storage.Ruling{{Guild: guild, ID: 1, Member: member}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Rulings: []storage.Ruling{{Guild: guild, ID: 2, Reason: "ask <@" + ids.Format(member) + ">"}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Servers: []storage.Server{{ID: guild, Club: storage.Club{Barred: []ids.Member{member}}}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Notices: []storage.Notice{{Queue: 1, Guild: guild, Member: member}}}
		},
		func(guild ids.Guild, _ game.ID) storage.Change {
			return storage.Change{Records: []storage.Record{{Guild: guild, Kind: "note", Members: []ids.Member{2, member}}}}
		},
	} {
		changes = append(changes, way(guild(n), game.ID(guild(n))+game.ID(n)))
	}
	return changes
}

func serversOfEachRecord(s subject) {
	var theirs, others []ids.Guild
	for n, change := range waysToName(sought, func(n int) ids.Guild { return guildOn(uint64(2 * n)) }) {
		s.commit(change)
		theirs = append(theirs, guildOn(uint64(2*n)))
	}
	for n, change := range waysToName(sought+1, func(n int) ids.Guild { return guildOn(uint64(2*n + 1)) }) {
		s.commit(change)
		others = append(others, guildOn(uint64(2*n+1)))
	}
	others = append(others, 1<<64-1)
	s.commit(storage.Change{
		Reviews: []storage.Review{{Guild: 1<<64 - 1, Key: "k"}},
		// These belong to no server.
		Puzzles: []storage.Puzzle{sample.Puzzle("a", 1500)}, Notices: []storage.Notice{{Queue: 1, Member: sought}},
	})
	sample.Same(s, got(s.store.GuildsOf(s.Context(), sought)).must(s), theirs)
	sample.Same(s, len(got(s.store.GuildsOf(s.Context(), sought+2)).must(s)), 0)
	sample.Same(s, got(s.store.Guilds(s.Context(), storage.Share{ID: 0, Count: 2})).must(s), theirs)
	sample.Same(s, got(s.store.Guilds(s.Context(), storage.Share{ID: 1, Count: 2})).must(s), others)
}

func erasingAServer(s subject) {
	doomed, kept := guildOn(1), guildOn(2)
	for _, guild := range [...]ids.Guild{doomed, kept} {
		for _, change := range waysToName(sought, func(int) ids.Guild { return guild }) {
			s.commit(change)
		}
	}
	many := storage.Change{Reviews: []storage.Review{{Guild: doomed, Key: "k"}}, Puzzles: []storage.Puzzle{sample.Puzzle("a", 1500)}}
	for member := range ids.Member(2 * storage.EraseBatch) {
		many.Attempts = append(many.Attempts, storage.Attempt{Guild: doomed, Member: member + 1, Puzzle: "a"})
	}
	s.commit(many)
	if s.store.Commit(s.Context(), storage.Change{EraseServer: doomed, Servers: []storage.Server{{ID: 7}}}) == nil {
		s.Fatal("an erasure was saved together with a record")
	}

	for range 3 {
		sample.Same(s, got(s.store.Server(s.Context(), doomed)).must(s).Version, 1)
		s.commit(storage.Change{EraseServer: doomed})
	}
	s.commit(storage.Change{EraseServer: doomed})
	sample.Same(s, got(s.store.Guilds(s.Context(), storage.Share{})).must(s), []ids.Guild{kept})
	sample.Same(s, list(got(s.store.Due(s.Context(), storage.Share{}, 0)).must(s), func(d storage.Due) ids.Guild { return d.Guild }),
		[]ids.Guild{kept, kept, kept, kept, kept})
	sample.Same(s, len(got(s.store.Notices(s.Context(), sought)).must(s)), 1)
	sample.Same(s, s.picks(storage.PuzzleQuery{Most: 2000}), []puzzle.ID{"a"})
	sample.Same(s, s.picks(storage.PuzzleQuery{Shelf: storage.Shelf{Guild: kept, Member: sought}, Most: 2000}), []puzzle.ID{"a"})
}

func noticesOfAMember(s subject) {
	s.commit(storage.Change{Notices: []storage.Notice{
		{Queue: 9, Member: sought, Round: 1}, {Queue: storage.Queue(sought), Member: 2, Round: 2}, {Queue: 3, Guild: 7, Member: sought, Round: 3},
	}})
	theirs := got(s.store.Notices(s.Context(), sought)).must(s)
	sample.Same(s, list(theirs, func(n storage.Notice) int { return n.Round }), []int{3, 1})
	s.commit(storage.Change{DropNotices: theirs})
	sample.Same(s, got(s.store.Queues(s.Context(), storage.Share{})).must(s), []storage.Queue{storage.Queue(sought)})
}

func redactingRulings(s subject) {
	ruling := storage.Ruling{ID: 1, Guild: sample.Guild, Member: sought, Reason: "Ann was rude"}
	redacted := []storage.Ruling{{ID: 1, Guild: sample.Guild}}
	s.refuse(storage.Change{Redacted: redacted}, storage.ErrConflict)
	s.commit(storage.Change{Rulings: []storage.Ruling{ruling}})
	s.commit(storage.Change{Redacted: redacted})
	sample.Same(s, got(s.store.Rulings(s.Context(), sample.Guild, 0, 0)).must(s), redacted)
}
