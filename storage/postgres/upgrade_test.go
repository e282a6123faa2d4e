package postgres

import (
	"os"
	"path/filepath"
	"testing"

	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
)

// The fixture is the output of `pg_dump --no-owner --inserts` (version 15), less its two lines
// for psql. The first release's own code made that database: under a lease, it committed the
// change from which it had made package bolt's fixture of format 1.
func TestTheFirstSchemaOpensWhole(t *testing.T) {
	ctx, url := t.Context(), pgtest.Start(t).NewDatabase()
	is(t, pgtest.Exec(url, string(sample.Unpack(t, "testdata/schema-1.sql.gz"))), nil)
	file := fixtureFile(t, "format-1.db.gz")

	reader, err := OpenToRead(ctx, url)
	is(t, err, nil)
	defer reader.Close()
	expectSame(t, reader, file)
	is(t, failure(OpenExisting(ctx, url)), ErrOutdated)

	upgraded := open(t, url)
	expectSame(t, upgraded, file)
	is(t, failure(history{first}.open(ctx, url, true)), ErrNewer)

	// The sequences of leases and notices go on from where they were.
	owner := take(t, upgraded, storage.Share{Count: 1})
	note := storage.Record{Guild: sample.Guild, Kind: "note", Members: []ids.Member{5}, Due: sample.At(0)}
	is(t, owner.Commit(ctx, storage.Change{Records: []storage.Record{note}, Notices: []storage.Notice{sample.Notice(1, 1)}}), nil)
	latest, err := upgraded.NextNotice(ctx, storage.Share{}, 1)
	is(t, err, nil)
	sample.Same(t, latest.ID, 13)
	is(t, owner.Commit(ctx, storage.Change{EraseServer: sample.Guild}), nil)
	guilds, err := upgraded.Guilds(ctx, storage.Share{})
	is(t, err, nil)
	sample.Same(t, guilds, nil)
	sample.Same(t, check(t, url).Problems, nil)
}

func importReadsEveryFormat(t *testing.T, server *pgtest.Server) {
	for _, name := range []string{"format-1.db.gz", "format-2.db.gz"} {
		to, file := open(t, server.NewDatabase()), fixtureFile(t, name)
		is(t, failure(to.Import(t.Context(), file)), nil)
		expectSame(t, to, file)
	}
}

// fixtureFile opens one of package bolt's fixtures without upgrading it.
func fixtureFile(t *testing.T, name string) *bolt.Store {
	path := filepath.Join(t.TempDir(), "pawnpost.db")
	is(t, os.WriteFile(path, sample.Unpack(t, "../bolt/testdata/"+name), 0o600), nil)
	s, err := bolt.OpenReadOnly(path)
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	return s
}

// expectSame compares a database with a fixture file through reads that reach each record and index.
func expectSame(t *testing.T, database *Store, file *bolt.Store) {
	t.Helper()
	ctx := t.Context()
	want, err := file.Check(ctx)
	is(t, err, nil)
	report, err := database.Check(ctx)
	is(t, err, nil)
	sample.Same(t, report.Problems, nil)
	sample.Same(t, report.Records, want.Records)

	var receipt ids.Event
	is(t, failure(file.Export(ctx, func(table string, body []byte) (err error) {
		if table == receipts.name {
			receipt, err = ids.Parse[ids.Event](string(body))
		}
		return err
	})), nil)
	read := func(s storage.Store) (answers []any) {
		keep := func(answer any, err error) {
			t.Helper()
			is(t, err, nil)
			answers = append(answers, answer)
		}
		own, all := storage.Shelf{Guild: sample.Guild, Member: 5}, storage.Share{}
		keep(s.Games(ctx, storage.GameQuery{Guild: sample.Guild}))
		keep(s.Games(ctx, storage.GameQuery{Guild: sample.Guild, Finished: true}))
		keep(s.Homes(ctx, sample.Guild))
		keep(s.Challenges(ctx, sample.Guild, 0))
		keep(s.Members(ctx, sample.Guild))
		keep(s.Shards(ctx))
		keep(s.Server(ctx, sample.Guild))
		keep(s.Puzzles(ctx, storage.Shelf{}, 0))
		keep(s.Puzzles(ctx, own, 0))
		keep(s.PickPuzzle(ctx, storage.PuzzleQuery{Shelf: own, Theme: "fork", Most: 2000}))
		keep(s.Attempts(ctx, sample.Guild, 5, 0))
		keep(s.PuzzlePosts(ctx, sample.Guild, 6))
		keep(s.Tournaments(ctx, sample.Guild, false, 0))
		keep(s.Rulings(ctx, sample.Guild, 0, 0))
		keep(s.Review(ctx, sample.Guild, "0123abcd"))
		keep(s.Record(ctx, sample.Guild, "note", "12/5"))
		keep(s.Records(ctx, storage.RecordQuery{Guild: sample.Guild, Kind: "note"}))
		keep(s.Records(ctx, storage.RecordQuery{Guild: sample.Guild, Member: 6}))
		keep(s.Handled(ctx, receipt))
		keep(s.Due(ctx, all, 0))
		keep(s.Guilds(ctx, all))
		keep(s.GuildsOf(ctx, 6))
		queues, err := s.Queues(ctx, all)
		keep(queues, err)
		for _, queue := range queues {
			keep(s.NextNotice(ctx, all, queue))
		}
		return answers
	}
	sample.Same(t, read(database), read(file))
}
