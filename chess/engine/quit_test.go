package engine

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func (f fake) wantQuit() {
	f.t.Helper()
	if f.wantGone(); !strings.HasSuffix(f.log(), "stop\nquit\n"+tidiedUp+"\n") {
		f.t.Errorf("it was not left to quit:\n%s", f.log())
	}
}

func (f fake) awaitSearch() {
	waitUntil(func() bool { return strings.Contains(f.log(), "go nodes") })
}

func TestAClosedOrFaultyEngineIsLeftToQuit(t *testing.T) {
	for _, script := range []string{goodAnswer, "bestmove e2e5", "ponder"} {
		u, f := mustStartFake(t, script)
		if script == "ponder" {
			u.timeout = 50 * time.Millisecond
		}
		if _, err := u.Search(t.Context(), firstMove()); err == nil {
			_ = u.Close()
		}
		f.wantQuit()
	}
}

func TestASearchThatIsCutShortGivesNoAnswer(t *testing.T) {
	for _, closed := range []bool{false, true} {
		u, f := mustStartFake(t, "ponder")
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			if f.awaitSearch(); closed {
				_ = u.Close()
			} else {
				cancel()
			}
		}()
		if analysis, err := u.Search(ctx, firstMove()); !errors.Is(err, ErrStopped) {
			t.Errorf("got %v, %v", analysis, err)
		}
		f.wantQuit()
		cancel()
	}
}

func TestPoolLeavesItsEnginesToQuit(t *testing.T) {
	idle := newFakePool(t, goodAnswer, PoolOptions{Idle: time.Millisecond})
	idle.wantAnswer(firstMove(), "Fake 1.0")
	waitUntil(func() bool { return idle.processes() == 0 })
	idle.wantQuit()

	busy := newFakePool(t, "ponder", PoolOptions{})
	go func() { _, _ = busy.Search(t.Context(), firstMove()) }()
	busy.awaitSearch()
	_ = busy.Close()
	busy.wantQuit()
}
