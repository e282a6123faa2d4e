package record

import (
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The tables of every store. Their names and keys are stored.
var (
	Games = define("games", storeGame, storedGame.load, func(g *storage.Game) (Key, *storage.Version) {
		return keyOf(uint64(g.ID)), &g.Version
	}).verifiedBy(func(g storage.Game) error { return VerifyGame(g.Game) })
	Challenges = define("challenges", storeChallenge, storedChallenge.load, func(c *storage.Challenge) (Key, *storage.Version) {
		return keyOf(uint64(c.ID)), &c.Version
	})
	Members = define("members", storeMember, storedMember.load, func(m *storage.Member) (Key, *storage.Version) {
		return keyOf(uint64(m.Guild), uint64(m.ID)), &m.Version
	})
	Shards = define("shards", storeShard, storedShard.load, func(s *storage.Shard) (Key, *storage.Version) {
		return keyOf(uint64(s.Count), uint64(s.ID)), &s.Version
	})
	Servers = define("servers", storeServer, storedServer.load, func(s *storage.Server) (Key, *storage.Version) {
		return keyOf(uint64(s.ID)), &s.Version
	})
	Puzzles = define("puzzles", storePuzzle, storedPuzzle.load, func(p *storage.Puzzle) (Key, *storage.Version) {
		return keyOf(uint64(p.Shelf.Guild), uint64(p.Shelf.Member)).named(string(p.ID)), nil
	})
	Attempts = define("attempts", storeAttempt, storedAttempt.load, func(a *storage.Attempt) (Key, *storage.Version) {
		return keyOf(uint64(a.Guild), uint64(a.Member)).named(string(a.Puzzle)), &a.Version
	})
	Posts = define("posts", storePuzzlePost, storedPuzzlePost.load, func(p *storage.PuzzlePost) (Key, *storage.Version) {
		return keyOf(uint64(p.Guild)).named(string(p.Puzzle)), &p.Version
	})
	Tournaments = define("tournaments", storeTournament, storedTournament.load, func(t *storage.Tournament) (Key, *storage.Version) {
		return keyOf(uint64(t.Guild), uint64(t.ID)), &t.Version
	})
	Rulings = define("rulings", storeRuling, storedRuling.load, func(r *storage.Ruling) (Key, *storage.Version) {
		return keyOf(uint64(r.Guild), uint64(r.ID)), nil
	})
	Reviews = define("reviews", storeReview, storedReview.load, func(r *storage.Review) (Key, *storage.Version) {
		return keyOf(uint64(r.Guild)).named(string(r.Key)), nil
	})
	Records = define("records", storeRecord, storedRecord.load, func(r *storage.Record) (Key, *storage.Version) {
		return keyOf(uint64(r.Guild)).named(string(r.Kind), string(r.Key)), &r.Version
	})
	Notices = define("notices", storeNotice, storedNotice.load, func(n *storage.Notice) (Key, *storage.Version) {
		return keyOf(uint64(n.Queue), uint64(n.ID)), nil
	})
	Receipts = Table[ids.Event]{
		Name:     "receipts",
		Encode:   func(e ids.Event) ([]byte, error) { return []byte(ids.Format(e)), nil },
		Decode:   func(body []byte) (ids.Event, error) { return ids.Parse[ids.Event](string(body)) },
		identify: func(e *ids.Event) (Key, *storage.Version) { return keyOf(uint64(*e)), nil },
	}
)

// Tables lists them all.
var Tables = []AnyTable{Games, Challenges, Members, Shards, Servers, Puzzles, Attempts, Posts, Tournaments, Rulings, Reviews, Records, Receipts, Notices}
