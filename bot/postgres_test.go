package bot

import (
	"context"
	"errors"
	"net/url"
	"path"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/postgres/pgtest"
)

// copyDatabase copies between the databases whose names are the world's with these endings.
func (c *conversation) copyDatabase(from, to string) {
	address, err := url.Parse(c.postgres)
	c.check(err)
	name, maintenance := path.Base(address.Path), c.server.URL("postgres")
	c.check(pgtest.Exec(maintenance, "DROP DATABASE IF EXISTS "+name+to))
	c.check(pgtest.Exec(maintenance, "CREATE DATABASE "+name+to+" TEMPLATE "+name+from))
}

// eachRecord visits the body of every record in the store.
func (w *world) eachRecord(visit func(table string, body []byte) error) {
	if file, is := w.store.(*bolt.Store); is {
		_, err := file.Export(w.ctx, visit)
		w.check(err)
		return
	}
	conn, err := pgx.Connect(w.ctx, w.postgres)
	w.check(err)
	defer conn.Close(w.ctx)
	rows, _ := conn.Query(w.ctx, `SELECT table_name::text FROM information_schema.columns WHERE column_name = 'body' AND table_schema = current_schema()`)
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if w.check(err); len(tables) == 0 {
		w.t.Fatal("no table has records")
	}
	for _, table := range tables {
		var body []byte
		rows, _ := conn.Query(w.ctx, "SELECT body FROM "+pgx.Identifier{table}.Sanitize())
		_, err := pgx.ForEachRow(rows, []any{&body}, func() error { return visit(table, body) })
		w.check(err)
	}
}

// picksAsFile draws the puzzle that the file would, since each store has its own way of drawing
// and a transcript names the puzzle. The database must agree on whether there is one.
type picksAsFile struct {
	storage.Store
	world *world
}

func (p picksAsFile) PickPuzzle(ctx context.Context, q storage.PuzzleQuery) (puzzle.ID, error) {
	if _, err := p.Store.PickPuzzle(ctx, q); err != nil {
		return "", err
	}
	var copied storage.Change
	var err error
	copied.Puzzles, err = p.Puzzles(ctx, q.Shelf, 0)
	for _, shelved := range copied.Puzzles {
		attempt, attemptErr := p.Attempt(ctx, q.Guild, q.Member, shelved.ID)
		post, postErr := p.PuzzlePost(ctx, q.Guild, shelved.ID)
		if err = errors.Join(err, attemptErr, postErr); attempt.Version != 0 {
			attempt.Version = 0
			copied.Attempts = append(copied.Attempts, attempt)
		}
		if post.Version != 0 {
			post.Version = 0
			copied.PuzzlePosts = append(copied.PuzzlePosts, post)
		}
	}
	file, openErr := bolt.Open(filepath.Join(p.world.t.TempDir(), "picks.db"))
	if err := errors.Join(err, openErr); err != nil {
		return "", err
	}
	defer file.Close()
	if err := file.Commit(ctx, copied); err != nil {
		return "", err
	}
	id, err := file.PickPuzzle(ctx, q)
	if err != nil {
		p.world.t.Errorf("only the database has a puzzle for %+v: %v", q, err)
	}
	return id, err
}
