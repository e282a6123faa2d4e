package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle/miner"
)

const (
	maxMineCount               = 1_000_000
	minMineNodes, maxMineNodes = 10_000, 100_000_000
	// mineReports is how many lines of progress a whole run prints.
	mineReports = 100
)

type mineCommand struct {
	File   string `arg:"" placeholder:"FILE" help:"The CSV file to create or to add to."`
	Count  int    `default:"1000" placeholder:"N" help:"Stop once the file holds this many puzzles. The default is 1000."`
	Seed   uint32 `default:"1" placeholder:"N" help:"Another seed plays other games. The default is 1."`
	Nodes  int64  `default:"40000" placeholder:"N" help:"Search this many positions to confirm each move. The default is 40000."`
	Engine string `placeholder:"PROGRAM" help:"A UCI engine. The default is stockfish."`
}

func (c mineCommand) Validate() error {
	if c.Count < 1 || c.Count > maxMineCount {
		return fmt.Errorf("--count must be from 1 to %d", maxMineCount)
	}
	if c.Nodes < minMineNodes || c.Nodes > maxMineNodes {
		return fmt.Errorf("--nodes must be from %d to %d", minMineNodes, maxMineNodes)
	}
	return nil
}

func (c mineCommand) Run(ctx context.Context, p *process) error {
	ctx, stop := untilSignalled(ctx)
	defer stop()
	uci, err := c.startEngine(ctx)
	if err != nil {
		return err
	}
	defer uci.Close()
	reported := -1
	done, err := miner.Mine(ctx, uci, miner.Job{
		Path: c.File, Count: c.Count, Seed: c.Seed, Options: miner.Options{Nodes: c.Nodes},
		Progress: func(now miner.Progress) {
			if step := now.Puzzles * mineReports / c.Count; step > reported && now.Puzzles < c.Count {
				reported = step
				_, _ = fmt.Fprintf(p.stderr, "Mining with %s: %d of %d puzzles, game %d\n", uci.Name(), now.Puzzles, c.Count, now.Games+1)
			}
		},
	})
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("stopped at %d of %d puzzles; run the same command to go on", done.Puzzles, c.Count)
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "Puzzles in %s: %d (%d new)\n", c.File, done.Puzzles, done.Added)
	return err
}

func (c mineCommand) startEngine(ctx context.Context) (*engine.UCI, error) {
	path := c.Engine
	if path == "" {
		var err error
		if path, err = engine.Find(); err != nil {
			return nil, fmt.Errorf("%w; install it (apt-get install stockfish) or name an engine with --engine", err)
		}
	}
	// One thread makes runs repeatable. The timeout allows for a busy machine.
	timeout := time.Minute + time.Duration(c.Nodes)*time.Millisecond/10
	return engine.StartUCI(ctx, path, engine.UCIOptions{Threads: 1, HashMB: 8, Timeout: timeout})
}
