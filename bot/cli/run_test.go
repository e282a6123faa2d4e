package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"pawnpost/bot/standin"
)

// startDiscord returns an environment that points the bot at a stand-in.
func startDiscord(t *testing.T, token string) []string {
	t.Helper()
	server, err := standin.New(standin.Options{MessageContent: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return []string{"PAWNPOST_DISCORD_API_URL=" + server.URL(), "DISCORD_TOKEN=Bot " + token}
}

func TestRunWithoutATokenSaysHowToGetOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, r := range []result{pawnpost(t), pawnpost(t, "run")} {
		if r.fails(1, "discord.com/developers").fails(1, "DISCORD_TOKEN"); strings.Count(r.stderr, "\n") != 3 {
			t.Errorf("not three lines: %q", r.stderr)
		}
	}
	wantFiles(t, ".")
}

func TestAFatalErrorIsOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "bad.yaml", "log:\n  levl: info")
	write(t, "notes.txt", strings.Repeat("not a store\n", 2000))
	environ := append(startDiscord(t, "wrong.SECRET"), "PAWNPOST_LOG_LEVEL=error")
	for want, r := range map[string]result{
		"bad.yaml, line 2":     invocation{environ: environ}.run(t, "--config", "bad.yaml"),
		"gone.yaml":            invocation{environ: environ}.run(t, "run", "--config", "gone.yaml"),
		"token":                invocation{environ: environ}.run(t),
		"not a Pawnpost store": invocation{environ: append([]string{"PAWNPOST_STORAGE_PATH=notes.txt"}, environ...)}.run(t),
	} {
		if r.fails(1, want); strings.Count(r.stderr, "\n") != 1 || strings.Contains(r.stderr, "SECRET") {
			t.Errorf("got %q", r.stderr)
		}
	}
}

func TestRunHostsUntilASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot signal itself here")
	}
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		t.Fatal(err)
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Chdir(t.TempDir())
		environ := append(startDiscord(t, standin.DefaultToken), "PAWNPOST_LOG_FORMAT=json", "PAWNPOST_LOG_LEVEL=debug")
		logged, stderr := io.Pipe()
		var stdout strings.Builder
		code := make(chan int, 1)
		ctx, giveUp := context.WithTimeout(t.Context(), time.Minute)
		go func() {
			code <- execute(ctx, nil, &process{environ: environ, stdout: &stdout, stderr: stderr})
			_ = stderr.Close()
		}()

		snapshot := ""
		for lines := bufio.NewScanner(logged); lines.Scan(); {
			var entry struct{ Msg, File string }
			if err := json.Unmarshal(lines.Bytes(), &entry); err != nil || strings.Contains(lines.Text(), standin.DefaultToken) {
				t.Errorf("logged %s", lines.Text())
			}
			if entry.Msg == "snapshot taken" {
				snapshot = entry.File
				if err := self.Signal(signal); err != nil {
					t.Error(err)
				}
			}
		}
		if got := <-code; got != 0 || stdout.Len() != 0 || ctx.Err() != nil {
			t.Errorf("%v: got exit %d, output %q, %v", signal, got, &stdout, ctx.Err())
		}
		giveUp()
		pawnpost(t, "check").prints("ok")
		pawnpost(t, "restore", snapshot, "--replace").prints("restored")
	}
}

func TestStoppingTakesUnderTenSeconds(t *testing.T) {
	errDisk := errors.New("disk gone")
	for _, c := range []struct {
		drains, took time.Duration
		err, want    error
	}{
		{3 * time.Second, 3 * time.Second, nil, nil},
		{0, 0, context.Canceled, nil},
		{time.Second, time.Second, errDisk, errDisk},
		{time.Hour, 9 * time.Second, errDisk, nil},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			time.AfterFunc(time.Minute, stop)
			err := runUntilStopped(ctx, slog.New(slog.DiscardHandler), func() error {
				<-ctx.Done()
				time.Sleep(c.drains)
				return c.err
			})
			if took := time.Since(simulatedStart) - time.Minute; took != c.took || !errors.Is(err, c.want) {
				t.Errorf("%+v: took %v, with %v", c, took, err)
			}
			time.Sleep(c.drains)
		})
	}
}
