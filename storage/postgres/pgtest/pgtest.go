// Package pgtest starts throwaway PostgreSQL servers on loopback, for tests.
package pgtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Password is that of every server's one user.
const Password = "en-passant-7"

const patience = time.Minute

// Server is a cluster of its own in a temporary folder.
type Server struct {
	t         testing.TB
	programs  string
	folder    string
	port      int
	settings  []string
	databases atomic.Int32

	running *exec.Cmd
	exited  chan struct{}
}

// Start returns a running server, which ends with the test. It skips the test under -short,
// and where PostgreSQL is not installed. Settings are as in "fsync=on"; without that one, the
// server outlives its own crash but not the machine's.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts a PostgreSQL server")
	}
	s := &Server{t: t, programs: findPrograms(), settings: append([]string{"fsync=off", "shared_buffers=32MB"}, settings...)}
	if s.programs == "" || !supported {
		t.Skip("PostgreSQL is not installed: initdb is neither on PATH nor in /usr/lib/postgresql/*/bin")
	}
	// The server's user could not enter t.TempDir's parent.
	folder, err := os.MkdirTemp("", "pgtest")
	s.must(err)
	s.folder = folder
	t.Cleanup(func() {
		s.Crash()
		s.must(os.RemoveAll(folder))
	})
	s.must(os.WriteFile(filepath.Join(folder, "password"), []byte(Password), 0o644))
	initdb := s.command("initdb", "--pgdata=data", "--username=pawnpost", "--pwfile=password", "--auth=scram-sha-256",
		"--encoding=UTF8", "--locale=C", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.port = listener.Addr().(*net.TCPAddr).Port
	s.must(listener.Close())
	s.Resume()
	return s
}

func findPrograms() string {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		if initdb, err = filepath.EvalSymlinks(initdb); err == nil {
			return filepath.Dir(initdb)
		}
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(slices.Max(found))
	}
	return ""
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.programs, program), args...)
	cmd.Dir, cmd.Env = s.folder, []string{"LC_ALL=C"}
	s.must(confine(cmd))
	return cmd
}

// Address is the server's host and port.
func (s *Server) Address() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(s.port)) }

// URL leads to a database, whether or not it exists.
func (s *Server) URL(database string) string {
	return fmt.Sprintf("postgres://pawnpost:%s@%s/%s?sslmode=disable", Password, s.Address(), database)
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase() string {
	s.t.Helper()
	name := fmt.Sprintf("chess%d", s.databases.Add(1))
	s.must(Exec(s.URL("postgres"), "CREATE DATABASE "+name))
	return s.URL(name)
}

// Exec runs statements in a database.
func Exec(url, sql string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	return err
}

// Resume starts a server that has crashed, and waits until it answers.
func (s *Server) Resume() {
	s.t.Helper()
	args := []string{"-D", "data", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-k", ""}
	for _, setting := range s.settings {
		args = append(args, "-c", setting)
	}
	log, err := os.Create(filepath.Join(s.folder, "log"))
	s.must(err)
	defer log.Close()
	cmd, exited := s.command("postgres", args...), make(chan struct{})
	cmd.Stderr = log
	s.must(cmd.Start())
	s.running, s.exited = cmd, exited
	go func() {
		defer close(exited)
		_ = cmd.Wait()
	}()
	for deadline := time.After(patience); Exec(s.URL("postgres"), "") != nil; {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		text, _ := os.ReadFile(log.Name())
		s.t.Fatalf("PostgreSQL did not start:\n%s", text)
	}
}

// Crash ends the server at once, so that it has to recover from its log.
func (s *Server) Crash() {
	if s.running != nil {
		_ = s.running.Process.Signal(quit)
		<-s.exited
		s.running = nil
	}
}
