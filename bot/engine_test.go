package bot

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess/engine"
)

// heldEngine thinks until it is released, and says when it has begun.
type heldEngine struct {
	Engine
	begun   chan struct{}
	release chan struct{}
}

func holdEngine(t *testing.T) (*conversation, heldEngine) {
	t.Parallel()
	c := newChat(t, true)
	held := heldEngine{c.engine, make(chan struct{}, 100), make(chan struct{})}
	c.engine = held
	c.start()
	return c, held
}

func (h heldEngine) wait(ctx context.Context) error {
	h.begun <- struct{}{}
	select {
	case <-h.release:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (h heldEngine) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	if err := h.wait(ctx); err != nil {
		return engine.Analysis{}, err
	}
	return h.Engine.Search(ctx, r)
}

func (h heldEngine) Background(ctx context.Context, job func(engine.Engine) error) error {
	if err := h.wait(ctx); err != nil {
		return err
	}
	return h.Engine.Background(ctx, job)
}

// run does not wait for the bot to be idle.
func (c *conversation) run(name, command string) {
	call, _ := c.call(command)
	c.await(c.discord.Run(c.member(name), c.here, call))
}

func TestEngineWorkDelaysNoGameBetweenPeople(t *testing.T) {
	c, held := holdEngine(t)
	c.do("Cy and Di start a game")
	c.do("Cy wins their game")
	c.do("in #chess")
	c.do("the bot loses Create Public Threads in #chess")
	c.do("Ann and Bo start a game")
	c.do("Ed: /computer color:white")

	c.say("Ed", c.here, "e4")
	<-held.begun
	c.run("Cy", "/review")
	<-held.begun
	before := c.discord.Cursor()
	c.run("Cy", "/review")
	c.awaitPost(before, "still working on your last review")
	c.say("Ann", c.here, "d4")
	c.awaitPost(before, "Ann played **1. d4**")

	close(held.release)
	c.settle()
	c.wantSeen("the computer answered", 1)
	c.wantSeen("accuracy ·", 2)
}

func TestAReviewShowsItsProgress(t *testing.T) {
	c := startedChat(t)
	c.do("Ann and Bo play: e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")
	c.do("Ann: /resign")
	c.do("Ann presses Resign")
	before := c.discord.Cursor()
	c.do("Bo: /review")
	var bars []string
	for _, change := range c.discord.Changes(before) {
		if change.Kind == standin.MessageEdited && strings.Contains(change.Message.Content, "▰") {
			bars = append(bars, change.Message.Content)
		}
	}
	if len(bars) != 3 {
		t.Errorf("progress was shown as %q", bars)
	}
}

type fullQueue struct{ Engine }

func (fullQueue) Background(context.Context, func(engine.Engine) error) error { return engine.ErrBusy }

func TestAFullQueueRefusesAReview(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.engine = fullQueue{c.engine}
	c.start()
	c.do("Ann and Bo start a game")
	c.do("Ann wins their game")
	c.do("Ann: /review")
	c.wantSeen("Many reviews are waiting", 1)
}

type brokenEngine struct{ Engine }

func (brokenEngine) Search(context.Context, engine.Request) (engine.Analysis, error) {
	return engine.Analysis{}, engine.ErrStopped
}

func TestTheComputerThinksOnAfterARestart(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	working := c.engine
	c.engine = brokenEngine{working}
	c.start()
	c.do("Ann: /computer color:white time:1+0")
	c.do("in thread 1")
	c.do("Ann: e4")
	c.do("Ann: d4")
	c.wantMoves(c.here, "e4")
	c.stop()
	c.wait(time.Hour)
	c.engine = working
	c.start()
	c.wantSeen("Ann played **1. e4**, and the computer answered", 1)
	if g := c.gameIn(c.here); g.Line.Len() != 2 || g.Over() {
		t.Errorf("the game has %d plies and the outcome %v", g.Line.Len(), g.Outcome)
	}
}

func TestAnEngineThatMovesIllegallyLosesNoGame(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the faulty engine is a shell script")
	}
	path := filepath.Join(t.TempDir(), "faulty")
	script := "#!/bin/sh\nwhile read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) echo bestmove a1h8;; esac; done\n"
	c := newChat(t, true)
	c.check(os.WriteFile(path, []byte(script), 0o700))
	faults := make(chan error, 100)
	pool := engine.NewPool(engine.PoolOptions{Path: path, OnFault: func(err error) { faults <- err }})
	defer pool.Close()
	c.engine = quickEngine{pool}
	c.start()
	c.do("Ann: /computer color:white level:8")
	c.do("in thread 1")
	c.do("Ann: a3")
	c.do("Ann: h3")
	c.wantSeen("and the computer answered", 2)
	c.wantSeen("Pawnpost engine", 2)
	if len(faults) == 0 {
		t.Error("the engine was never asked")
	}
}

func TestGamesAgainstTheComputerAreLimited(t *testing.T) {
	c := startedChat(t)
	for range 11 {
		c.do("Cy: /computer color:white")
	}
	c.wantSeen("which is the most", 1)
}

func TestAChess960RematchStopsNoReview(t *testing.T) {
	c := startedChat(t)
	for _, line := range []string{
		"in #chess", "Cy and Di start a game variant:chess960", "Cy wins their game", "Cy presses Rematch", "Di presses Accept", "Cy presses Review",
	} {
		c.do("%s", line)
	}
	c.wantSeen("accuracy ·", 2)
}
