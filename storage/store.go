// Package storage defines what the bot keeps and the contract of a store for it.
//
// The seam is plain data: reads, and one write, [Store.Commit], which checks the
// version of every record that it touches. No transaction escapes a store.
package storage

import (
	"context"
	"errors"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage/ids"
)

var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = errors.New("no such record")
	// ErrConflict means that a record has changed since it was read. Read it
	// again and decide afresh.
	ErrConflict = errors.New("the record has changed since it was read")
	// ErrRepeat means that the event has a receipt: it was handled before.
	ErrRepeat = errors.New("the event was already handled")
	// ErrInDoubt means that the change may or may not be kept: a disk would not
	// confirm it, or the connection to a database was lost while it was on its way.
	ErrInDoubt = errors.New("the store would not confirm the last change")
)

// Store keeps everything that must outlive the process. It is safe for
// concurrent use. Only this module implements it, so it may gain methods.
type Store interface {
	// Commit applies all of a change, durably, or none of it. ErrRepeat outranks
	// ErrConflict.
	Commit(ctx context.Context, change Change) error

	// Game returns one game, or ErrNotFound.
	Game(ctx context.Context, id game.ID) (Game, error)
	// Games returns the games that a query selects, newest first.
	Games(ctx context.Context, query GameQuery) ([]Game, error)
	// Playing returns a member's games in progress in all servers, in order of server and ID.
	Playing(ctx context.Context, member ids.Member) ([]Game, error)
	// Homes lists where a server's games in progress are played, without loading them.
	Homes(ctx context.Context, guild ids.Guild) ([]GameHome, error)

	// Challenge returns one challenge, or ErrNotFound.
	Challenge(ctx context.Context, id game.ID) (Challenge, error)
	// Challenges returns a server's challenges, oldest first: those from or to one
	// member, or all if that is zero.
	Challenges(ctx context.Context, guild ids.Guild, member ids.Member) ([]Challenge, error)

	// Member returns a member's record in a server. It is blank, with its IDs set
	// and version zero, if none is stored.
	Member(ctx context.Context, guild ids.Guild, id ids.Member) (Member, error)
	// Members returns a server's stored members, in order of ID.
	Members(ctx context.Context, guild ids.Guild) ([]Member, error)
	// Shard returns a shard's record. It is blank, with its share set and version
	// zero, if none is stored.
	Shard(ctx context.Context, share Share) (Shard, error)
	// Shards returns the stored shards of every count, in order of count and ID.
	Shards(ctx context.Context) ([]Shard, error)
	// Server returns a server's record. It is blank, with its ID set and version
	// zero, if none is stored. So are the results of Attempt and PuzzlePost.
	Server(ctx context.Context, id ids.Guild) (Server, error)

	// Puzzle returns one puzzle, or ErrNotFound.
	Puzzle(ctx context.Context, shelf Shelf, id puzzle.ID) (Puzzle, error)
	// Puzzles returns a shelf's puzzles in order of ID, up to a limit if that is not zero.
	Puzzles(ctx context.Context, shelf Shelf, limit int) ([]Puzzle, error)
	// PickPuzzle names one of the puzzles that a query selects, or returns ErrNotFound.
	PickPuzzle(ctx context.Context, query PuzzleQuery) (puzzle.ID, error)
	// Attempt returns a member's attempt at a puzzle.
	Attempt(ctx context.Context, guild ids.Guild, member ids.Member, id puzzle.ID) (Attempt, error)
	// Attempts returns a member's attempts in order of puzzle ID, up to a limit if that is not zero.
	Attempts(ctx context.Context, guild ids.Guild, member ids.Member, limit int) ([]Attempt, error)
	// PuzzlePost returns a server's post of a puzzle.
	PuzzlePost(ctx context.Context, guild ids.Guild, id puzzle.ID) (PuzzlePost, error)
	// PuzzlePosts returns the posts that name a member, as Author or First, in order of puzzle ID.
	PuzzlePosts(ctx context.Context, guild ids.Guild, member ids.Member) ([]PuzzlePost, error)

	// Tournament returns one of a server's tournaments, or ErrNotFound.
	Tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (Tournament, error)
	// Tournaments returns those of a server's tournaments that are over, or else those
	// that are not, newest first, up to a limit if that is not zero.
	Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]Tournament, error)
	// Rulings returns a server's rulings below an ID, newest first. Zero is no bound, and no limit.
	Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]Ruling, error)
	// Review returns a review made in a server, or ErrNotFound.
	Review(ctx context.Context, guild ids.Guild, key ReviewKey) (Review, error)

	// Record returns one record. It is blank, with its names set and version zero, if none is stored.
	Record(ctx context.Context, guild ids.Guild, kind RecordKind, key RecordKey) (Record, error)
	// Records returns the records that a query selects, in order of kind and key.
	Records(ctx context.Context, query RecordQuery) ([]Record, error)

	// Handled reports whether an event has a receipt.
	Handled(ctx context.Context, event ids.Event) (bool, error)
	// Due returns a share's first entries in the index of due times, earliest first,
	// up to a limit if that is not zero.
	Due(ctx context.Context, share Share, limit int) ([]Due, error)
	// Queues lists the outbox queues that hold a notice of a share's servers.
	Queues(ctx context.Context, share Share) ([]Queue, error)
	// NextNotice returns a share's oldest notice in a queue, or ErrNotFound. A member's
	// queue can hold notices of several shares.
	NextNotice(ctx context.Context, share Share, queue Queue) (Notice, error)
	// Notices returns the notices whose Member is the given one, in order of queue and ID.
	Notices(ctx context.Context, member ids.Member) ([]Notice, error)

	// Guilds lists, in order, a share's servers of which anything is stored.
	Guilds(ctx context.Context, share Share) ([]ids.Guild, error)
	// GuildsOf lists, in order, the servers that have a record with a person's ID in it.
	// It reads all tournaments and rulings, so it is for rare use.
	GuildsOf(ctx context.Context, member ids.Member) ([]ids.Guild, error)

	// Close waits for commits in flight and releases the store.
	Close() error
}

// Version counts the writes of a record. A record in a Change carries the version
// that was read, or zero if it is new, and is stored with the next.
type Version uint64

// Change is one transaction. A record may appear in it only once.
type Change struct {
	// Receipt is the event that the change answers, if any. A second change with
	// the same receipt fails with ErrRepeat.
	Receipt ids.Event

	Games      []Game
	Challenges []Challenge
	Members    []Member
	Shards     []Shard
	Servers    []Server

	Attempts    []Attempt
	PuzzlePosts []PuzzlePost
	Tournaments []Tournament
	Records     []Record

	// Puzzles, Rulings and Reviews never change: one that is there already is ErrConflict.
	Puzzles []Puzzle
	Rulings []Ruling
	Reviews []Review
	// Redacted rulings take the place of stored ones. One that is not there is ErrConflict.
	Redacted []Ruling

	DropChallenges []Challenge
	DropMembers    []Member
	DropAttempts   []Attempt
	DropRecords    []Record
	// DropPuzzles leave their shelves. One that is already gone is no error.
	DropPuzzles []Puzzle
	// DropReceiptsBefore removes receipts of earlier events, up to ReceiptBatch.
	DropReceiptsBefore ids.Event

	// Notices join the ends of their queues, in order, and get their IDs.
	Notices []Notice
	// DropNotices leave the outbox. One that is already gone is no error.
	DropNotices []Notice

	// EraseServer removes up to EraseBatch of a server's records, of any kind and version.
	// Its Server record is the last to go. Such a change can hold no other record.
	EraseServer ids.Guild
}

// FirstDue returns the earliest due time of the records that a change writes, or zero.
func (c Change) FirstDue() (first time.Time) {
	note := func(due time.Time) {
		if first.IsZero() || !due.IsZero() && due.Before(first) {
			first = due
		}
	}
	for _, r := range c.Games {
		note(r.Due)
	}
	for _, r := range c.Challenges {
		note(r.Due)
	}
	for _, r := range c.Members {
		note(r.Due)
	}
	for _, r := range c.Servers {
		note(r.Due)
	}
	for _, r := range c.Tournaments {
		note(r.Due)
	}
	for _, r := range c.Records {
		note(r.Due)
	}
	return first
}

// EraseBatch bounds the records that one change erases of a server, to keep it short.
const EraseBatch = 500

// ReceiptBatch bounds the receipts that one change removes, to keep it short.
const ReceiptBatch = 10000

// GameQuery selects games of one server. At most one of Member and Channel is set.
type GameQuery struct {
	Guild ids.Guild
	// Member selects the games that they play.
	Member ids.Member
	// Channel selects the games whose Home.Channel it is.
	Channel ids.Channel
	// Finished selects games that are over, instead of those in progress.
	Finished bool
	// Before selects lower IDs only, for paging. Zero is no bound.
	Before game.ID
	// Limit is the most games to return. Zero is no bound.
	Limit int
}

// GameHome is where a game in progress is played.
type GameHome struct {
	Game game.ID
	// Channel is zero until the game has one.
	Channel ids.Channel
}

// DueKind says what kind of record is due.
type DueKind uint8

// The kinds of record that have due times. The numbers are stored.
const (
	GameDue       DueKind = 1
	ChallengeDue  DueKind = 2
	MemberDue     DueKind = 3
	ServerDue     DueKind = 4
	TournamentDue DueKind = 5
	RecordDue     DueKind = 6
)

// Due is an entry of the index that holds every record's Due time that is not zero.
type Due struct {
	At    time.Time
	Kind  DueKind
	Guild ids.Guild
	// Game is set for a game or a challenge, Member for a member, and so on.
	Game       game.ID
	Member     ids.Member
	Tournament tournament.ID
	RecordKind RecordKind
	RecordKey  RecordKey
}
