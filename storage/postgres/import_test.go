package postgres

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
)

// source has a record in every table, and has delivered its latest notice.
func source(t *testing.T) *bolt.Store {
	s, err := bolt.Open(filepath.Join(t.TempDir(), "source.db"))
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	g := sample.Game(1<<64-1, 1, 1<<63, "e2e4")
	g.Players[0].Name, g.Due = "nul\x00♞", sample.At(0)
	change := storage.Change{
		Receipt: 1 << 63, Games: []storage.Game{g}, Challenges: []storage.Challenge{sample.Challenge(2, 1, 2)},
		Members: []storage.Member{{Guild: sample.Guild, ID: 1}}, Shards: []storage.Shard{{ID: 1, Count: 2}},
		Servers: []storage.Server{{ID: sample.Guild}}, Attempts: []storage.Attempt{{Guild: sample.Guild, Member: 1, Puzzle: "p1"}},
		PuzzlePosts: []storage.PuzzlePost{{Guild: sample.Guild, Puzzle: "p2"}},
		Tournaments: []storage.Tournament{{Guild: sample.Guild, Tournament: tournament.Tournament{ID: 3, State: tournament.Open}}},
		Rulings:     []storage.Ruling{{Guild: sample.Guild, ID: 4}}, Reviews: []storage.Review{{Guild: sample.Guild, Key: "k"}},
		Records: []storage.Record{{Guild: sample.Guild, Kind: "note", Members: []ids.Member{1 << 63, 1}, Due: sample.At(1), Body: []byte(`{}`)}, {Kind: "bare"}},
		Notices: []storage.Notice{sample.Notice(9, 1), sample.Notice(8, 2), sample.Notice(9, 3), sample.Notice(7, 4)},
	}
	for i := range pageSize + 1 {
		change.Puzzles = append(change.Puzzles, sample.Puzzle(puzzle.ID(fmt.Sprint("p", i)), i, "pin"))
	}
	is(t, s.Commit(t.Context(), change), nil)
	g.Version = 1
	is(t, s.Commit(t.Context(), storage.Change{Games: []storage.Game{g}, DropNotices: []storage.Notice{{Queue: 7, ID: 4}}}), nil)
	return s
}

func importCopiesWhole(t *testing.T, server *pgtest.Server) {
	ctx, url, from := t.Context(), server.NewDatabase(), source(t)
	to := open(t, url)
	copied, err := to.Import(ctx, from)
	is(t, err, nil)
	want, err := from.Check(ctx)
	is(t, err, nil)
	for name, count := range want.Records {
		if count == 0 {
			t.Errorf("the source has no %s to copy", name)
		}
	}
	sample.Same(t, copied, want.Records)
	report := check(t, url)
	sample.Same(t, report.Records, want.Records)
	sample.Same(t, report.Problems, nil)

	original, _ := from.Game(ctx, 1<<64-1)
	g, err := to.Game(ctx, original.ID)
	is(t, err, nil)
	sample.Same(t, g, original)
	id, _ := to.PickPuzzle(ctx, storage.PuzzleQuery{Theme: "pin", Least: 77, Most: 77})
	sample.Same(t, id, "p77")
	is(t, to.Commit(ctx, storage.Change{Receipt: 1 << 63}), storage.ErrRepeat)
	is(t, to.Commit(ctx, storage.Change{Games: []storage.Game{g}, Notices: []storage.Notice{sample.Notice(9, 5)}}), nil)
	for _, want := range []storage.NoticeID{1, 3, 5} {
		n, err := to.NextNotice(ctx, storage.Share{}, 9)
		is(t, err, nil)
		sample.Same(t, []int{int(n.ID), int(n.Turn)}, []int{int(want), int(want)})
		is(t, to.Commit(ctx, storage.Change{DropNotices: []storage.Notice{n}}), nil)
	}
	is(t, failure(to.Import(ctx, from)), ErrNotEmpty)
}

// fickle changes after it has been read once.
type fickle struct {
	*bolt.Store
	change *storage.Change
}

func (f fickle) Export(ctx context.Context, visit func(string, []byte) error) (storage.NoticeID, error) {
	defer func() { _, *f.change = f.Commit(ctx, *f.change), storage.Change{} }()
	return f.Store.Export(ctx, visit)
}

func failedImportLeavesNothing(t *testing.T, server *pgtest.Server) {
	to, from := open(t, server.NewDatabase()), source(t)
	altered := storage.Change{Members: []storage.Member{{Guild: sample.Guild, ID: 1, Version: 1, Name: "Ann"}}}
	says(t, failure(to.Import(t.Context(), fickle{from, &altered})), "the copy of members 900 1 differs")
	fewer := storage.Change{DropNotices: []storage.Notice{{Queue: 8, ID: 2}}}
	says(t, failure(to.Import(t.Context(), fickle{from, &fewer})), "the copy has 3 notices, and its source 2")
	is(t, failure(to.Import(t.Context(), from)), nil)
}

// watched does something else while it is read.
type watched struct {
	*bolt.Store
	meanwhile func()
}

func (w watched) Export(ctx context.Context, visit func(string, []byte) error) (storage.NoticeID, error) {
	w.meanwhile()
	return w.Store.Export(ctx, visit)
}

func importKeepsBotsOut(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	to, bot, from := open(t, url), open(t, url), source(t)
	early := take(t, bot, even)
	says(t, failure(to.Import(t.Context(), from)), "a bot is running on it")
	is(t, early.Close(), nil)
	is(t, failure(to.Import(t.Context(), watched{from, func() { is(t, failure(bot.Lease(t.Context(), even)), storage.ErrTaken) }})), nil)
	take(t, bot, even)
}
