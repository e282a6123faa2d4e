// Package sample makes the records that tests of stores share.
package sample

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Guild is the server of every sample.
const Guild ids.Guild = 900

// At returns a time so long after a fixed instant, which has nanoseconds.
func At(after time.Duration) time.Time {
	return time.Date(2026, time.March, 1, 12, 0, 0, 123456789, time.UTC).Add(after)
}

// Game returns a correspondence game after some moves in UCI, which must be legal.
func Game(id game.ID, white, black ids.Member, moves ...string) storage.Game {
	return VariantGame(chess.Standard, id, white, black, moves...)
}

// VariantGame is Game from a variant's start.
func VariantGame(variant chess.Variant, id game.ID, white, black ids.Member, moves ...string) storage.Game {
	g, _ := game.New(id, game.Player{ID: white, Name: "Ann"}, game.Player{ID: black, Name: "Bo"},
		variant.Start(), game.Terms{Control: game.TimeControl{PerMove: 3 * game.Day}}, game.Now{At: At(0)})
	return Play(storage.Game{Game: g, Guild: Guild}, moves...)
}

// Play returns a game after further moves in UCI, which must be legal.
func Play(g storage.Game, moves ...string) storage.Game {
	for _, move := range Moves(g.Position(), moves...) {
		var err error
		now := game.Now{At: g.Clock.Since.Add(1500 * time.Millisecond)}
		if g.Game, _, err = g.Move(g.Players[g.ToMove()].ID, move, now); err != nil {
			panic(err)
		}
	}
	return g
}

// Moves reads a line of legal moves in UCI.
func Moves(from chess.Position, texts ...string) (moves []chess.Move) {
	for _, text := range texts {
		move, err := from.ParseUCI(text)
		if err == nil {
			from, err = from.Play(move)
		}
		if err != nil {
			panic(err)
		}
		moves = append(moves, move)
	}
	return moves
}

// Resigned returns a game in progress after White has given up.
func Resigned(g storage.Game) storage.Game {
	var err error
	if g.Game, _, err = g.Resign(g.Players[chess.White].ID, game.Now{At: g.Clock.Since}); err != nil {
		panic(err)
	}
	return g
}

// Challenge returns an open challenge.
func Challenge(id game.ID, from, to ids.Member) storage.Challenge {
	return storage.Challenge{
		Guild: Guild, Channel: 70,
		Challenge: game.Challenge{
			ID: id, From: game.Player{ID: from, Name: "Ann"}, To: game.Player{ID: to},
			Color: game.ByLot, Start: chess.Start(), State: game.Open, Expires: At(game.Day),
		},
	}
}

// Puzzle returns a puzzle on everyone's shelf.
func Puzzle(id puzzle.ID, rating int, themes ...puzzle.Theme) storage.Puzzle {
	moves := Moves(chess.Start(), "e2e4", "f7f6", "d2d3", "g7g5", "d1h5")
	before, _ := chess.Start().Play(moves[0])
	return storage.Puzzle{Puzzle: puzzle.Puzzle{ID: id, Before: before, Setup: moves[1], Solution: moves[2:], Rating: rating, Themes: themes}}
}

// Notice returns the notice of a board.
func Notice(queue storage.Queue, turn game.Turn) storage.Notice {
	return storage.Notice{Notice: game.Notice{Kind: game.NewBoard, Turn: turn}, Queue: queue, Guild: Guild, Created: At(0)}
}

// Same fails a test unless two values are equal, and every time in got is in UTC.
func Same[T any](t testing.TB, got, want T) {
	t.Helper()
	positions := cmp.Comparer(func(a, b chess.Position) bool { return a == b })
	if diff := cmp.Diff(want, got, positions); diff != "" {
		t.Fatalf("wrong value (-want +got):\n%s", diff)
	}
	cmp.Equal(got, got, positions, cmp.Comparer(func(a, _ time.Time) bool {
		if a.Location() != time.UTC {
			t.Errorf("%v is not in UTC", a)
		}
		return true
	}))
}

// Unpack returns the contents of a gzipped fixture.
func Unpack(t testing.TB, path string) (data []byte) {
	t.Helper()
	packed, err := os.ReadFile(path)
	unpacker, formatErr := gzip.NewReader(bytes.NewReader(packed))
	if err = errors.Join(err, formatErr); err == nil {
		data, err = io.ReadAll(unpacker)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Puzzles returns so many puzzles for a shelf, whose IDs begin alike and are not in order. Every third is a fork.
func Puzzles(shelf storage.Shelf, prefix string, count int) (all []storage.Puzzle) {
	for i := range count {
		p := Puzzle(puzzle.ID(prefix+strconv.Itoa(i)), 1000+i%1000, "mate")
		if p.Shelf = shelf; i%3 == 0 {
			p.Themes = append(p.Themes, "fork")
		}
		all = append(all, p)
	}
	return all
}
