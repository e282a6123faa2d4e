package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"pawnpost/bot/internal/config"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
)

type reviewCommand struct {
	File  string `arg:"" help:"A PGN file, or - for standard input."`
	PGN   bool   `help:"Print the games as annotated PGN instead of a summary."`
	Nodes uint32 `default:"150000" help:"How far the engine searches each position."`
	encodingFlag
}

func (c reviewCommand) Run(ctx context.Context, p *process, settings config.Config) error {
	ctx, stop := untilSignalled(ctx)
	defer stop()
	pool := newEngine(settings.Engine, func(err error) { p.complain(fmt.Errorf("the built-in engine takes over: %w", err)) })
	defer pool.Close()
	print := printSummary
	if c.PGN {
		print = func(w io.Writer, _ int, g pgn.Game, r review.Review) error { return pgn.Write(w, r.Annotate(g)) }
	}
	return c.eachGame(p, c.File, false, func(out *bufio.Writer, number int, g pgn.Game) error {
		if err := review.Check(g.Line); err != nil {
			return badGame{fmt.Errorf("game %d: %w", number, err)}
		}
		record, err := review.Analyze(ctx, pool, g.Line, review.Options{Limits: engine.Limits{Nodes: int64(c.Nodes)}})
		if errors.Is(err, review.ErrNoEngine) {
			return badGame{fmt.Errorf("game %d: %w", number, err)}
		} else if err != nil {
			return err
		}
		judged, err := review.New(g.Line, record)
		if err != nil {
			return err
		}
		return errors.Join(print(out, number, g, judged), out.Flush())
	})
}

func printSummary(w io.Writer, number int, g pgn.Game, r review.Review) error {
	text := fmt.Appendf(nil, "Game %d: %q vs %q, %s, reviewed by %s\n", number, cmp.Or(g.Tag("White"), "?"), cmp.Or(g.Tag("Black"), "?"), g.Result, r.Engine)
	goal := "mate"
	if variant := r.Game.Start().Variant(); !variant.IsOrthodox() {
		goal, text = "a win", fmt.Appendf(text, "  Variant: %s\n", variant.Title())
	}
	for color, side := range r.Sides {
		if side.Moves > 0 {
			text = fmt.Appendf(text, "  %s: accuracy %.0f%%, inaccuracies %d, mistakes %d, blunders %d\n",
				chess.Color(color), side.Accuracy, side.Inaccuracies, side.Mistakes, side.Blunders)
		}
	}
	for _, m := range r.Moves {
		dots := [...]string{chess.White: ".", chess.Black: "..."}[m.Position.Turn()]
		played := fmt.Sprintf("%d%s %s", m.Position.MoveNumber(), dots, m.Position.SAN(m.Played))
		if m.Verdict != review.Fine {
			text = fmt.Appendf(text, "  %s: %s, win chance from %.0f%% to %.0f%%, better was %s\n",
				played, m.Verdict, review.WinChance(m.Before), review.WinChance(m.After), m.Position.SAN(m.Best))
		}
		if mate, passed := m.PassedMate(); passed {
			text = fmt.Appendf(text, "  %s: missed %s in one with %s\n", played, goal, m.Position.SAN(mate))
		}
	}
	_, err := w.Write(text)
	return err
}

// newEngine returns a pool of the configured engines, or else of Stockfish and Fairy-Stockfish where they are installed.
func newEngine(settings config.Engine, onFault func(error)) *engine.Pool {
	stockfish, _ := engine.Find()
	fairy, _ := engine.FindForVariants()
	return engine.NewPool(engine.PoolOptions{Path: cmp.Or(settings.Path, stockfish), VariantPath: cmp.Or(settings.VariantPath, fairy), OnFault: onFault})
}
