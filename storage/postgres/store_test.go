package postgres

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
	"pawnpost/storage/storetest"
)

func is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func says(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}

func failure[T any](_ T, err error) error { return err }

func open(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	return s
}

func check(t testing.TB, url string) storage.Report {
	t.Helper()
	s, err := OpenExisting(t.Context(), url)
	is(t, err, nil)
	defer s.Close()
	report, err := s.Check(t.Context())
	is(t, err, nil)
	return report
}

func TestContract(t *testing.T) {
	server := pgtest.Start(t)
	storetest.Run(t, func(t *testing.T) storage.Store {
		url := server.NewDatabase()
		s := open(t, url)
		t.Cleanup(func() {
			s, err := OpenExisting(context.Background(), url)
			is(t, err, nil)
			defer s.Close()
			report, err := s.Check(context.Background())
			is(t, err, nil)
			sample.Same(t, report.Problems, nil)
		})
		return s
	})
}

// TestStore shares one server among the tests that leave it running.
func TestStore(t *testing.T) {
	server := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, *pgtest.Server){
		"commits never deadlock":                 commitsNeverDeadlock,
		"errors name their cause and no secret":  errorsKeepSecrets,
		"processes create the schema together":   schemaIsCreatedOnce,
		"upgrades":                               upgrades,
		"check finds damage":                     checkFindsDamage,
		"import copies a store whole":            importCopiesWhole,
		"import reads every format":              importReadsEveryFormat,
		"a failed import leaves nothing":         failedImportLeavesNothing,
		"no shard is served during an import":    importKeepsBotsOut,
		"a shard has one owner":                  oneOwner,
		"two counts never run together":          oneCount,
		"a former owner's commits are refused":   fencing,
		"mail reaches the owner":                 mail,
		"a lost answer to a commit is in doubt":  lostAnswer,
		"a silent owner stands down and is gone": silentOwner,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, server)
		})
	}
}

func commitsNeverDeadlock(t *testing.T, server *pgtest.Server) {
	const crowd, records, rounds = 8, 6, 10
	s := open(t, server.NewDatabase())
	var writers errgroup.Group
	for seed := range uint64(crowd) {
		writers.Go(func() error {
			random := rand.New(rand.NewPCG(seed, 0))
			for done := 0; done < rounds; {
				members, err := s.Members(t.Context(), sample.Guild)
				for len(members) < records {
					members = append(members, storage.Member{Guild: sample.Guild, ID: ids.Member(len(members) + 1)})
				}
				random.Shuffle(records, func(i, j int) { members[i], members[j] = members[j], members[i] })
				err = errors.Join(err, s.Commit(t.Context(), storage.Change{Members: members, Receipt: ids.Event(random.Uint64()), DropReceiptsBefore: 1 << 63}))
				if err == nil {
					done++
				} else if !errors.Is(err, storage.ErrConflict) {
					return err
				}
			}
			return nil
		})
	}
	is(t, writers.Wait(), nil)
	last, err := s.Member(t.Context(), sample.Guild, records)
	is(t, err, nil)
	sample.Same(t, last.Version, crowd*rounds)
}

func errorsKeepSecrets(t *testing.T, server *pgtest.Server) {
	const secret = "s3cret"
	foreign := server.NewDatabase()
	is(t, pgtest.Exec(foreign, `CREATE TABLE games (title text)`), nil)
	is(t, pgtest.Exec(foreign, `CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`), nil)
	at := func(password string) string {
		return fmt.Sprintf("postgres://pawnpost:%s@%s/postgres", password, server.Address())
	}
	for url, want := range map[string]string{
		at(secret):                   "check the user and the password",
		at(secret + "%zz"):           "cannot be read",
		at(secret) + "?sslmode=what": "cannot be read",
		server.URL("missing"):        "createdb",
		server.URL("latin"):          "not UTF8",
		foreign:                      "a database of its own",
	} {
		err := failure(Open(t.Context(), url))
		says(t, err, want)
		if text := err.Error(); strings.Contains(text, secret) || strings.Contains(text, pgtest.Password) || errors.Is(err, storage.ErrUnreachable) {
			t.Errorf("the error has the password, or invites a retry: %v", err)
		}
	}
	sample.Same(t, open(t, server.URL("postgres")).String(), "PostgreSQL at "+server.Address()+"/postgres")
}

func TestPasswordsThatPassForNamesAreRefused(t *testing.T) {
	for _, password := range []string{"12/s3cret", "a@b/s3cret", "a/s3cret", "a@s3cret?c=d"} {
		is(t, failure(parseURL("postgres://pawnpost:"+password+"@127.0.0.1/chess")), errBadURL)
	}
}

func schemaIsCreatedOnce(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	is(t, failure(OpenExisting(t.Context(), url)), ErrNoTables)
	var starts errgroup.Group
	for range 4 {
		starts.Go(func() error {
			s, err := Open(t.Context(), url)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	is(t, starts.Wait(), nil)
}

func upgrades(t *testing.T, server *pgtest.Server) {
	ctx, url := t.Context(), server.NewDatabase()
	old := open(t, url)
	owner := take(t, old, storage.Share{Count: 1})
	is(t, owner.Commit(ctx, newGame(1)), nil)

	next := append(released[:len(released):len(released)], `ALTER TABLE games ADD COLUMN extra integer`)
	says(t, failure(append(next, `SELECT 1/0`).open(ctx, url, true)), "division by zero")
	is(t, owner.Commit(ctx, newGame(2)), nil)
	is(t, failure(next.open(ctx, url, false)), ErrOutdated)
	upgraded, err := next.open(ctx, url, true)
	is(t, err, nil)
	defer upgraded.Close()
	is(t, failure(upgraded.Game(ctx, 2)), nil)

	is(t, owner.Commit(ctx, newGame(3)), storage.ErrLeaseLost)
	is(t, owner.Close(), nil)
	is(t, failure(old.Lease(ctx, storage.Share{Count: 1})), ErrNewer)
	is(t, failure(Open(ctx, url)), ErrNewer)
}

func newGame(id game.ID) storage.Change {
	return storage.Change{Receipt: ids.Event(id), Games: []storage.Game{sample.Game(id, 1, 2, "e2e4")}}
}

func checkFindsDamage(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	s := open(t, url)
	for id := range game.ID(5) {
		is(t, s.Commit(t.Context(), newGame(id+1)), nil)
	}
	is(t, s.Commit(t.Context(), storage.Change{Puzzles: []storage.Puzzle{sample.Puzzle("a", 1500, "pin")}, Notices: []storage.Notice{sample.Notice(1, 1)}}), nil)
	is(t, s.Commit(t.Context(), storage.Change{Records: []storage.Record{
		{Guild: 1, Kind: "a", Members: []ids.Member{1}}, {Guild: 2, Kind: "a", Members: []ids.Member{2}},
	}}), nil)
	is(t, pgtest.Exec(url, `
		DELETE FROM record_members WHERE guild = 1;
		UPDATE records SET members = '{}' WHERE guild = 2;
		UPDATE games SET body = replace(body::text, 'e2e4', 'e2e5')::json WHERE id = 1;
		UPDATE games SET due = now() WHERE id = 2;
		UPDATE games SET body = (SELECT body FROM games WHERE id = 4) WHERE id = 3;
		DELETE FROM puzzle_themes WHERE theme = 'pin';
		UPDATE notices SET id = 7`), nil)
	report := check(t, url)
	sample.Same(t, report.Records["games"], 5)
	sample.Same(t, len(report.Problems), 7)
	for _, want := range []string{"games 1: ", "games 2: its columns", "games 3: its columns", "puzzle_themes: 1", "notices: 1", "record_members: 1", "records 2 "} {
		says(t, errors.New(strings.Join(report.Problems, "\n")), want)
	}
	says(t, failure(s.Game(t.Context(), 1)), "is damaged")
}
