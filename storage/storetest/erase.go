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

// waysToName returns a change for each way in which a server's record can have a member's ID in it.
func waysToName(member ids.Member, guild ids.Guild) []storage.Change {
	player, id := game.Player{ID: member}, game.ID(guild)
	inGame := func(g storage.Game, vote storage.Vote) storage.Change {
		g.Guild, g.Vote, g.Due = guild, vote, sample.At(0)
		return storage.Change{Games: []storage.Game{g}}
	}
	voted := storage.Vote{Starter: member, Window: time.Hour}
	challenge, shelved := sample.Challenge(id, 2, member), sample.Puzzle("a", 1500, "pin")
	challenge.Guild, shelved.Shelf = guild, storage.Shelf{Guild: guild, Member: member}
	event := tournament.Tournament{ID: 1, Entrants: []tournament.Entrant{{Player: player}}}
	return []storage.Change{
		inGame(sample.Game(id, member, 2), storage.Vote{}),
		inGame(sample.Resigned(sample.Game(id+1, 2, member)), storage.Vote{}),
		inGame(sample.Game(id+2, game.WhiteTeam, game.Computer), voted),
		inGame(sample.Game(id+3, game.Computer, game.BlackTeam), voted),
		{Challenges: []storage.Challenge{challenge}},
		{Members: []storage.Member{{Guild: guild, ID: member, Due: sample.At(0)}}},
		{Attempts: []storage.Attempt{{Guild: guild, Member: member, Puzzle: "a"}}},
		{Puzzles: []storage.Puzzle{shelved}},
		{PuzzlePosts: []storage.PuzzlePost{{Guild: guild, Puzzle: "a", Author: player}}},
		{PuzzlePosts: []storage.PuzzlePost{{Guild: guild, Puzzle: "b", First: player}}},
		{Tournaments: []storage.Tournament{{Guild: guild, Tournament: event}}},
		{Rulings: []storage.Ruling{{Guild: guild, ID: 1, Member: member}}},
		{Rulings: []storage.Ruling{{Guild: guild, ID: 2, Reason: "ask <@" + ids.Format(member) + ">"}}},
		{Servers: []storage.Server{{ID: guild, Club: storage.Club{Barred: []ids.Member{member}}}}},
		{Notices: []storage.Notice{{Queue: 1, Guild: guild, Member: member}}},
		{Records: []storage.Record{{Guild: guild, Kind: "note", Members: []ids.Member{2, member}}}},
	}
}

func serversOfEachRecord(s subject) {
	var theirs, others []ids.Guild
	for n := range waysToName(sought, 1) {
		theirs, others = append(theirs, guildOn(uint64(2*n))), append(others, guildOn(uint64(2*n+1)))
		s.commit(waysToName(sought, theirs[n])[n])
		s.commit(waysToName(sought+1, others[n])[n])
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
		for _, change := range waysToName(sought, guild) {
			s.commit(change)
		}
	}
	many := storage.Change{Reviews: []storage.Review{{Guild: doomed, Key: "k"}}, Puzzles: []storage.Puzzle{sample.Puzzle("a", 1500)}}
	for member := range ids.Member(2 * storage.EraseBatch) {
		many.Attempts = append(many.Attempts, storage.Attempt{Guild: doomed, Member: member + 1, Puzzle: "a"})
	}
	s.commit(many)
	s.refuseAsBad(storage.Change{EraseServer: doomed, Servers: []storage.Server{{ID: 7}}})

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
	sample.Same(s, s.queues(storage.Share{}), []storage.Queue{storage.Queue(sought)})
}

func redactingRulings(s subject) {
	ruling := storage.Ruling{ID: 1, Guild: sample.Guild, Member: sought, Reason: "Ann was rude"}
	redacted := []storage.Ruling{{ID: 1, Guild: sample.Guild}}
	s.refuse(storage.Change{Redacted: redacted}, storage.ErrConflict)
	s.commit(storage.Change{Rulings: []storage.Ruling{ruling}})
	s.commit(storage.Change{Redacted: redacted})
	sample.Same(s, got(s.store.Rulings(s.Context(), sample.Guild, 0, 0)).must(s), redacted)
}
