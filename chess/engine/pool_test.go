package engine

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pawnpost/chess"
)

const goodAnswer = "info depth 1 score cp 7 pv e2e4\nbestmove e2e4"

// fakePool is a pool of fake engines, and the faults that it has reported.
type fakePool struct {
	*Pool
	fake
	faults chan error
}

func newFakePool(t *testing.T, script string, options PoolOptions) fakePool {
	f := fakePool{fake: fake{t, t.TempDir() + "/log"}, faults: make(chan error, 100)}
	options.Path, options.UCI.Args = os.Args[0], []string{fakeArgument, script, f.logPath}
	options.OnFault = func(err error) { f.faults <- err }
	f.Pool = NewPool(options)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func (f fakePool) wantAnswer(request Request, engine string) {
	f.t.Helper()
	analysis, err := f.Search(f.t.Context(), request)
	if err != nil || analysis.Engine != engine || len(analysis.Lines) == 0 || !request.Line.Position().IsLegal(analysis.Best) {
		f.t.Fatalf("got %v, %v; want an answer from %s", analysis, err, engine)
	}
}

func (f fakePool) pid() string {
	pid, _, _ := strings.Cut(f.log(), "\n")
	return pid
}

func (f fakePool) processes() int {
	f.programs.mu.Lock()
	defer f.programs.mu.Unlock()
	return len(f.programs.all)
}

func waitUntil(done func() bool) {
	for !done() {
		time.Sleep(time.Millisecond)
	}
}

func TestPoolAnswersWhateverTheEngineDoes(t *testing.T) {
	for _, script := range []string{"hang", "crash", "babble", "endless line", "mute", "bestmove e2e5"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			f := newFakePool(t, script, PoolOptions{UCI: UCIOptions{Timeout: 200 * time.Millisecond}})
			for range failuresBeforeRest + 2 {
				f.wantAnswer(firstMove(), BuiltIn{}.Name())
			}
			if len(f.faults) != failuresBeforeRest {
				t.Errorf("it was tried %d times", len(f.faults))
			}
			waitUntil(func() bool { return f.processes() == 0 })
			f.wantGone()
		})
	}
}

func TestPoolKeepsATimeLimitDespiteAHang(t *testing.T) {
	for _, script := range []string{"hang", "mute"} {
		request := firstMove()
		request.Limits.Time = 10 * time.Millisecond
		newFakePool(t, script, PoolOptions{UCI: UCIOptions{Timeout: time.Hour}}).wantAnswer(request, BuiltIn{}.Name())
	}
}

func TestPoolTriesAgainAfterARest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		faults := 0
		pool := NewPool(PoolOptions{Path: t.TempDir() + "/absent", OnFault: func(error) { faults++ }})
		defer pool.Close()
		for _, want := range []int{failuresBeforeRest, failuresBeforeRest + 1} {
			for range 5 {
				fakePool{Pool: pool, fake: fake{t: t}}.wantAnswer(firstMove(), BuiltIn{}.Name())
			}
			if faults != want {
				t.Errorf("it was tried %d times, want %d", faults, want)
			}
			time.Sleep(defaultRest)
		}
	})
}

func TestPoolStartsReusesAndReplacesAProcess(t *testing.T) {
	f := newFakePool(t, goodAnswer, PoolOptions{})
	flawed := firstMove()
	flawed.Flaws.Oversight = 10
	if f.wantAnswer(flawed, BuiltIn{}.Name()); f.processes() != 0 {
		t.Error("a process started before it was needed")
	}
	f.wantAnswer(firstMove(), "Fake 1.0")
	first := f.pid()
	if f.wantAnswer(firstMove(), "Fake 1.0"); f.pid() != first || f.Name() != "Fake 1.0" {
		t.Errorf("%s was not reused", f.Name())
	}
	if stat, _ := os.ReadFile("/proc/" + first + "/stat"); runtime.GOOS == "linux" {
		if nice, _ := strconv.Atoi(strings.Fields(string(stat))[18]); nice < 10 {
			t.Errorf("its niceness is %d", nice)
		}
	}
	_ = f.programs.all[0].uci.process.cmd.Process.Kill()
	f.wantAnswer(firstMove(), BuiltIn{}.Name())
	if f.wantAnswer(firstMove(), "Fake 1.0"); f.pid() == first {
		t.Error("it was not replaced")
	}
	_ = f.Close()
	f.wantGone()
}

func TestPoolStopsAnIdleProcess(t *testing.T) {
	f := newFakePool(t, goodAnswer, PoolOptions{Idle: time.Millisecond})
	for range 2 {
		f.wantAnswer(firstMove(), "Fake 1.0")
		waitUntil(func() bool { return f.processes() == 0 })
		f.wantGone()
	}
}

func TestPoolCoversForWhatAnEngineLacks(t *testing.T) {
	f := newFakePool(t, "bare", PoolOptions{})
	f.wantAnswer(firstMove(), BuiltIn{}.Name())
	f.wantAnswer(Request{Line: lineOf(t, chess.StartFEN, chess.Chess960), Limits: Limits{Depth: 1}}, BuiltIn{}.Name())
	if len(f.faults) != 0 {
		t.Errorf("having no scores and no Chess960 was a fault: %v", <-f.faults)
	}
}

func (g *gate) queued() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.waiting)
}

func TestPoolIsBoundedAndClosesMidSearch(t *testing.T) {
	f := newFakePool(t, "hang", PoolOptions{Workers: 3})
	var searches sync.WaitGroup
	for range 10 {
		searches.Go(func() {
			if _, err := f.Search(t.Context(), firstMove()); !errors.Is(err, ErrStopped) {
				t.Errorf("got %v", err)
			}
		})
	}
	waitUntil(func() bool { return f.searches.queued() == 7 && f.processes() == 3 })
	_ = f.Close()
	searches.Wait()
	if len(f.faults) != 0 || f.processes() != 0 {
		t.Errorf("closing left %d faults and %d processes", len(f.faults), f.processes())
	}
}

func TestJobsQueueAndLeaveAWorkerFree(t *testing.T) {
	pool := NewPool(PoolOptions{Queue: 2})
	defer pool.Close()
	ctx, cancel := context.WithCancel(t.Context())
	var jobs sync.WaitGroup
	for range 3 {
		jobs.Go(func() {
			err := pool.Background(ctx, func(e Engine) error {
				_, err := e.Search(ctx, Request{Line: firstMove().Line, Limits: Limits{Time: time.Hour}})
				return err
			})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("a job ended with %v", err)
			}
		})
	}
	waitUntil(func() bool { return pool.jobs.queued() == 2 })
	ran := 0
	job := func(Engine) error { ran++; return nil }
	if err := pool.Background(ctx, job); !errors.Is(err, ErrBusy) {
		t.Errorf("a full queue gave %v", err)
	}
	fakePool{Pool: pool, fake: fake{t: t}}.wantAnswer(firstMove(), BuiltIn{}.Name())
	cancel()
	jobs.Wait()
	if err := pool.Background(t.Context(), job); err != nil || ran != 1 {
		t.Errorf("an empty queue gave %v, and %d jobs ran", err, ran)
	}
}

func TestLivePlayGoesAheadOfAJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []string
		pool := NewPool(PoolOptions{})
		defer pool.Close()
		pool.searches.free = 0
		note := func(who string) func(context.Context, time.Duration) error {
			return func(context.Context, time.Duration) error { order = append(order, who); return nil }
		}
		go func() {
			_ = pool.Background(t.Context(), func(e Engine) error {
				_, err := e.Search(t.Context(), firstMove())
				return err
			})
		}()
		synctest.Wait()
		go func() { _, _ = pool.Search(t.Context(), firstMove()) }()
		synctest.Wait()
		if waiting := pool.searches.waiting; len(waiting) != 2 || waiting[0].urgent || !waiting[1].urgent {
			t.Error("only live play should be urgent")
		}
		for _, who := range []string{"job 1", "live 1", "job 2", "live 2"} {
			go func() { _ = pool.within(t.Context(), &pool.searches, strings.HasPrefix(who, "live"), note(who)) }()
			synctest.Wait()
		}
		pool.searches.leave()
		synctest.Wait()
		if want := []string{"live 1", "live 2", "job 1", "job 2"}; !slices.Equal(order, want) {
			t.Errorf("served in the order %v", order)
		}
	})
}

func TestASearchSaysHowLongItQueued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(PoolOptions{})
		defer pool.Close()
		pool.searches.free = 0
		time.AfterFunc(7*time.Second, pool.searches.leave)
		for _, want := range []time.Duration{7 * time.Second, 0} {
			if analysis, err := pool.Search(t.Context(), firstMove()); err != nil || analysis.Waited != want {
				t.Errorf("it waited %v, want %v: %v", analysis.Waited, want, err)
			}
		}
	})
}

func TestAFaultyEngineLosesNoGame(t *testing.T) {
	for _, script := range []string{"hang", "crash", "babble", "bestmove a1b3"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			f := newFakePool(t, script, PoolOptions{UCI: UCIOptions{Timeout: 200 * time.Millisecond}})
			line := lineOf(t, "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", chess.Standard)
			for line.Len() < 100 && !line.Outcome().Over() {
				analysis, err := f.Search(t.Context(), Request{Line: line, Limits: Limits{Nodes: 5000}})
				if err == nil {
					line, err = line.Play(analysis.Best)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			if line.Outcome().Result != chess.WhiteWins || len(f.faults) == 0 {
				t.Errorf("after %d faults, the game ended in %s", len(f.faults), line.Position())
			}
		})
	}
}
