// Package storetest is the contract of storage.Store as a suite of tests, which
// every store passes.
package storetest

import (
	"errors"
	"testing"

	"pawnpost/storage"
)

// Run tests the contract. open returns a new, empty store, and closes it when its
// test ends; the test may have closed it already.
func Run(t *testing.T, open func(t *testing.T) storage.Store) {
	for _, test := range []struct {
		name string
		run  func(subject)
	}{
		{"missing records", missingRecords},
		{"records come back whole", recordsComeBackWhole},
		{"variants come back whole", variantsComeBackWhole},
		{"records are copies", recordsAreCopies},
		{"versions", versions},
		{"drops", drops},
		{"all or nothing", allOrNothing},
		{"receipts", receipts},
		{"old receipts", oldReceipts},
		{"game queries", gameQueries},
		{"queries follow changes", queriesFollowChanges},
		{"challenge lists", challengeLists},
		{"puzzle shelves", puzzleShelves},
		{"puzzles by the hundred", puzzlesByTheHundred},
		{"picking puzzles", pickingPuzzles},
		{"picks vary", picksVary},
		{"attempts and posts", attemptsAndPosts},
		{"clearing a shelf", clearingAShelf},
		{"member lists", memberLists},
		{"tournaments", tournaments},
		{"rulings", rulings},
		{"reviews", reviews},
		{"record queries", recordQueries},
		{"record limits", recordLimits},
		{"due times", dueTimes},
		{"outbox", outbox},
		{"shares of due times", sharesOfDueTimes},
		{"shares of queues", sharesOfQueues},
		{"shards of each count", shardsOfEachCount},
		{"playing everywhere", playingEverywhere},
		{"servers of each record", serversOfEachRecord},
		{"erasing a server", erasingAServer},
		{"notices of a member", noticesOfAMember},
		{"redacting rulings", redactingRulings},
		{"one writer wins", oneWriterWins},
		{"failures stay apart", failuresStayApart},
		{"cancelled commits", cancelledCommits},
		{"close", closing},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(subject{t, open(t)}) })
	}
}

// subject is a test with its store.
type subject struct {
	*testing.T
	store storage.Store
}

func (s subject) commit(change storage.Change) {
	s.Helper()
	s.is(s.store.Commit(s.Context(), change), nil)
}

func (s subject) refuse(change storage.Change, want error) {
	s.Helper()
	s.is(s.store.Commit(s.Context(), change), want)
}

func (s subject) is(err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Fatalf("got error %v, want %v", err, want)
	}
}

// answer is what a read returned.
type answer[T any] struct {
	value T
	err   error
}

func got[T any](value T, err error) answer[T] { return answer[T]{value, err} }

func (a answer[T]) must(s subject) T {
	s.Helper()
	s.is(a.err, nil)
	return a.value
}

// list converts each item. It returns nil for none, whatever a store returns.
func list[T, U any](items []T, convert func(T) U) (converted []U) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
