package postgres

import (
	"testing"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
)

func TestTheFirstSchemaOpensWhole(t *testing.T) {
	ctx, url := t.Context(), pgtest.Start(t).NewDatabase()
	old, err := history{first}.open(ctx, url, true)
	is(t, err, nil)
	defer old.Close()
	stored := newGame(1)
	stored.Servers = []storage.Server{{ID: sample.Guild, Greeted: true}}
	stored.Attempts = []storage.Attempt{{Guild: 7, Member: 1, Puzzle: "a"}}
	is(t, old.Commit(ctx, stored), nil)

	reader, err := OpenToRead(ctx, url)
	is(t, err, nil)
	defer reader.Close()
	before, err := reader.Check(ctx)
	is(t, err, nil)
	sample.Same(t, []int{len(before.Problems), before.Records["games"]}, []int{0, 1})
	is(t, failure(OpenExisting(ctx, url)), ErrOutdated)

	upgraded := open(t, url)
	sample.Same(t, check(t, url), before)
	g, err := upgraded.Game(ctx, 1)
	is(t, err, nil)
	stored.Games[0].Version = 1
	sample.Same(t, g, stored.Games[0])
	guilds, err := upgraded.GuildsOf(ctx, 1)
	is(t, err, nil)
	sample.Same(t, guilds, []ids.Guild{7, sample.Guild})
	is(t, upgraded.Commit(ctx, storage.Change{EraseServer: sample.Guild}), nil)
	is(t, failure(upgraded.Game(ctx, 1)), storage.ErrNotFound)
	is(t, failure(history{first}.open(ctx, url, true)), ErrNewer)
}
