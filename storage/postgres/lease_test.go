package postgres

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
)

var even, odd = storage.Share{ID: 0, Count: 2}, storage.Share{ID: 1, Count: 2}

// take asks for a shard until it is free.
func take(t *testing.T, s *Store, share storage.Share) storage.Lease {
	t.Helper()
	for range 1200 {
		l, err := s.Lease(t.Context(), share)
		if !errors.Is(err, storage.ErrTaken) {
			is(t, err, nil)
			return l
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatalf("shard %d never became free", share.ID)
	return nil
}

func oneOwner(t *testing.T, server *pgtest.Server) {
	ctx, url := t.Context(), server.NewDatabase()
	a, b := open(t, url), open(t, url)
	first := take(t, a, even)
	is(t, failure(a.Lease(ctx, even)), storage.ErrTaken)
	is(t, failure(b.Lease(ctx, even)), storage.ErrTaken)
	says(t, failure(b.Lease(ctx, storage.Share{ID: 2, Count: 2})), "no shard 2 of 2")
	other := take(t, a, odd)
	take(t, open(t, server.NewDatabase()), even)
	owned, err := b.OwnedShards(ctx)
	is(t, err, nil)
	sample.Same(t, owned, []storage.Share{even, odd})

	is(t, first.Close(), nil)
	is(t, failure(b.Lease(ctx, even)), nil)
	is(t, first.Commit(ctx, newGame(1)), storage.ErrLeaseLost)
	is(t, other.Commit(ctx, newGame(1)), nil)
	is(t, a.Close(), nil)
	is(t, context.Cause(other.Context()), storage.ErrLeaseLost)
	take(t, b, odd)
}

func oneCount(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	a, b, ofFour := open(t, url), open(t, url), storage.Share{ID: 3, Count: 4}
	old := take(t, a, even)
	is(t, failure(b.Lease(t.Context(), ofFour)), storage.ErrOtherCount)
	says(t, failure(b.Lease(t.Context(), ofFour)), "it has 2, and this one 4")
	is(t, old.Close(), nil)
	take(t, b, ofFour)
	is(t, failure(a.Lease(t.Context(), even)), storage.ErrTaken)
}

// The former owner has not noticed that its lock is gone, and its other connections work.
func fencing(t *testing.T, server *pgtest.Server) {
	for _, successor := range []storage.Share{even, {ID: 2, Count: 3}} {
		url := server.NewDatabase()
		a, b := open(t, url), open(t, url)
		former := take(t, a, even)
		a.keeper.mu.Lock()
		a.keeper.unlock(even)
		a.keeper.mu.Unlock()
		is(t, former.Commit(t.Context(), newGame(1)), nil)
		take(t, b, successor)
		is(t, former.Commit(t.Context(), newGame(2)), storage.ErrLeaseLost)
		is(t, former.Context().Err(), context.Canceled)
		is(t, failure(b.Game(t.Context(), 2)), storage.ErrNotFound)
	}
}

func mail(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	sender, receiver := take(t, open(t, url), even), take(t, open(t, url), odd)
	n := sample.Notice(1, 1)
	n.Guild = 1 << 22
	is(t, sender.Commit(t.Context(), storage.Change{Notices: []storage.Notice{n}}), nil)
	select {
	case <-receiver.Mail():
	case <-sender.Mail():
		t.Fatal("the mail went to its sender")
	case <-time.After(time.Minute):
		t.Fatal("no mail came")
	}
	is(t, failure(receiver.NextNotice(t.Context(), odd, 1)), nil)
}

// relay stands between a store and its server.
type relay struct {
	// hangUp ends a connection in place of its next answer, and mute swallows all requests.
	hangUp, mute atomic.Bool
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func relayed(t *testing.T, server *pgtest.Server, url string) (*Store, *relay) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	is(t, err, nil)
	t.Cleanup(func() { _ = listener.Close() })
	r := new(relay)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(t.Context(), client, server.Address())
		}
	}()
	return open(t, strings.Replace(url, server.Address(), listener.Addr().String(), 1)), r
}

func (r *relay) serve(ctx context.Context, client net.Conn, address string) {
	defer client.Close()
	database, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer database.Close()
	context.AfterFunc(ctx, func() { _ = database.Close() })
	go func() {
		_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
			if r.mute.Load() {
				return len(data), nil
			}
			return database.Write(data)
		}), client)
	}()
	_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
		if r.hangUp.Swap(false) {
			return 0, io.EOF
		}
		return client.Write(data)
	}), database)
}

func lostAnswer(t *testing.T, server *pgtest.Server) {
	s, r := relayed(t, server, server.NewDatabase()+"&pool_max_conns=1")
	// A connection that has been idle is tested first, which would use up the fault.
	for id := range game.ID(10) {
		is(t, s.Commit(t.Context(), newGame(2*id+1)), nil)
		r.hangUp.Store(true)
		if err := s.Commit(t.Context(), newGame(2*id+2)); err != nil {
			is(t, err, storage.ErrInDoubt)
			is(t, s.Commit(t.Context(), newGame(2*id+2)), storage.ErrRepeat)
			return
		}
	}
	t.Fatal("every commit was confirmed")
}

func silentOwner(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	cutOff, r := relayed(t, server, url)
	former := take(t, cutOff, even)
	r.mute.Store(true)
	take(t, open(t, url), even)
	<-former.Context().Done()
	is(t, context.Cause(former.Context()), storage.ErrUnreachable)
}

func TestRestartEndsLeasesAndKeepsCommits(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t, "synchronous_commit=off")
	ctx, url := t.Context(), server.NewDatabase()
	s := open(t, url)
	before := take(t, s, even)
	is(t, before.Commit(ctx, newGame(1)), nil)
	server.Crash()
	if err := failure(before.Game(ctx, 1)); err == nil || before.Context().Err() == nil {
		t.Fatalf("a read without a server gave error %v, and left the lease with %v", err, before.Context().Err())
	}
	is(t, before.Close(), nil)
	is(t, failure(s.Lease(ctx, even)), storage.ErrUnreachable)
	is(t, failure(Open(ctx, url)), storage.ErrUnreachable)
	server.Resume()
	is(t, failure(take(t, s, even).Game(ctx, 1)), nil)
}

func TestAFullServerCostsNoLease(t *testing.T) {
	t.Parallel()
	l := take(t, open(t, pgtest.Start(t, "max_connections=5", "superuser_reserved_connections=0").NewDatabase()), even)
	var writers sync.WaitGroup
	for id := range game.ID(64) {
		writers.Go(func() {
			if err := l.Commit(t.Context(), newGame(id+1)); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	is(t, context.Cause(l.Context()), nil)
}
