package host

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// MaxComputerGames bounds one member's games in progress against the computer.
	MaxComputerGames = 10
	// thinkAgainAfter is when the sweeper prompts a computer that has not acted, as after a restart.
	thinkAgainAfter = 5 * time.Second
)

// The refusals about the computer.
const (
	ErrTooManyComputerGames game.Refusal = "too many games against the computer"
	ErrNoHints              game.Refusal = "hints are for games against the computer"
)

// Engine is an [engine.Pool].
type Engine interface {
	engine.Engine
	Background(ctx context.Context, job func(engine.Engine) error) error
}

// thinking holds the games that the computer is busy with, and whether each has changed since.
type thinking struct {
	mu    sync.Mutex
	again map[game.ID]bool
}

// ComputerPlayer returns the computer as it sits at a board.
func ComputerPlayer(level computer.Level) game.Player {
	return game.Player{ID: game.Computer, Name: fmt.Sprintf("Computer (level %d)", level)}
}

// PlayComputer starts the game of a member's drafted challenge to the computer. Its colour is not left to chance.
func (h *Host) PlayComputer(ctx context.Context, r Request, c game.Challenge, opponent storage.Computer, place Place) (err error) {
	c.ID, c.To = game.ID(r.Event), ComputerPlayer(opponent.Level)
	if c, err = c.Issue(r.Event.Time()); err != nil {
		return err
	}
	if err := h.refuseHelp(ctx, r.Guild, chess.NewLine(c.Start)); err != nil {
		return err
	}
	return h.transact(ctx, r.Event, func(d *draft) error { return d.startComputerGame(ctx, r, c, opponent, place) })
}

func (d *draft) startComputerGame(ctx context.Context, r Request, c game.Challenge, opponent storage.Computer, place Place) error {
	running := 0
	err := d.host.EachGame(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member}, func(g storage.Game) error {
		if g.Has(game.Computer) {
			running++
		}
		return nil
	})
	if err == nil && running >= MaxComputerGames {
		return ErrTooManyComputerGames
	}
	started, notices, acceptErr := c.Accept(c.To, chess.White, d.host.When(r))
	if err := errors.Join(err, acceptErr); err != nil {
		return err
	}
	opponent.Engine = ""
	return d.start(ctx, d.settle(storage.Game{Game: started, Guild: r.Guild, Computer: opponent}, place, 0), notices)
}

// computerActs reports whether a game waits for the computer's move, or for its answer to a draw offer.
func computerActs(g game.Game) bool {
	side, plays := g.Side(game.Computer)
	return plays && !g.Over() && (side == g.ToMove() || g.DrawOffer.By(side.Other()))
}

// forComputer reports whether a notice calls on the computer, which needs no telling.
func forComputer(g game.Game, n game.Notice) bool {
	return n.Kind == game.NewBoard && g.Awaits(game.Computer) || n.Kind == game.DrawOffered && g.Has(game.Computer)
}

// thinkSoon has the computer act in a game. It thinks outside every queue.
func (h *Host) thinkSoon(guild ids.Guild, id game.ID) {
	t := &h.thinking
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.again == nil {
		t.again = map[game.ID]bool{}
	}
	_, busy := t.again[id]
	if t.again[id] = busy; busy {
		return
	}
	h.crew.run(func(ctx context.Context) {
		defer func() {
			t.mu.Lock()
			again := t.again[id]
			delete(t.again, id)
			t.mu.Unlock()
			if again {
				h.thinkSoon(guild, id)
			}
		}()
		if err := h.think(ctx, guild, id); err != nil && ctx.Err() == nil {
			h.log.Warn("the computer cannot move yet", "game", id, "error", err)
		}
	})
}

func (h *Host) think(ctx context.Context, guild ids.Guild, id game.ID) error {
	g, err := h.Game(ctx, guild, id)
	if err != nil || !computerActs(g.Game) {
		return err
	}
	began, metered := h.clock.Now(), &meteredEngine{Engine: h.engineFor(g)}
	act, engineName, err := h.decide(ctx, metered, g)
	if err != nil {
		return err
	}
	thought := max(h.clock.Now().Sub(began)-metered.waited, 0)
	return h.editGame(ctx, guild, id, 0, func(d *draft, latest storage.Game) error {
		// Whatever changed the game has prompted the computer again.
		if latest.Turn != g.Turn || latest.DrawOffer != g.DrawOffer {
			return nil
		}
		before := latest.Game
		if before.Awaits(game.Computer) && before.DrawOffer.ID == 0 {
			// The position reaches the computer when an engine is free for it.
			before = before.Show(before.Turn, d.now.Add(-min(thought, before.Clock.Left[before.ToMove()])))
		}
		next, notices, err := act(before, game.Computer, h.nowAt(guild, d.now))
		if err == nil {
			latest.Computer.Engine = engineName
			d.advance(latest, next, notices)
		}
		return err
	})
}

// meteredEngine adds up how long its searches, one after another, wait for other people's.
type meteredEngine struct {
	engine.Engine
	waited time.Duration
}

func (m *meteredEngine) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	analysis, err := m.Engine.Search(ctx, request)
	m.waited += analysis.Waited
	return analysis, err
}

// decide returns what the computer does next, and the engine that has made its latest move then.
func (h *Host) decide(ctx context.Context, e engine.Engine, g storage.Game) (Action, string, error) {
	side, _ := g.Side(game.Computer)
	offered := g.DrawOffer.By(side.Other())
	if _, claimable := g.Line.Claim(); offered || claimable {
		switch answer, err := computer.AnswerDraw(ctx, e, g.Line, side); {
		case err != nil || answer == computer.Accept:
			return game.Game.Draw, g.Computer.Engine, err
		case offered:
			return declining(answer), g.Computer.Engine, nil
		}
	}
	var clock computer.Clock
	if control := g.Terms.Control; !control.IsNone() {
		clock = computer.Clock{Left: max(g.TimeLeft(side, h.Now(g.Guild)), time.Millisecond), Increment: control.Increment + control.PerMove}
	}
	choice, err := computer.Player{Engine: e, Level: g.Computer.Level, Seed: g.Computer.Seed}.Move(ctx, g.Line, clock)
	return func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
		return g.Move(player, choice.Move, now)
	}, choice.Engine, err
}

func declining(answer computer.DrawAnswer) Action {
	return func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
		g, notices, err := g.Decline(player, g.DrawOffer.ID, now)
		for i := range notices {
			if notices[i].Kind = storage.AheadSoNoDraw; answer == computer.DeclineEarly {
				notices[i].Kind = storage.TooEarlyToDraw
			}
		}
		return g, notices, err
	}
}

// Hint returns a strong move in a game against the computer. It takes up to a second, once it has its turn.
func (h *Host) Hint(ctx context.Context, g storage.Game) (computer.Choice, error) {
	if !g.Has(game.Computer) {
		return computer.Choice{}, ErrNoHints
	}
	turn, err := h.turns.hints.Borrow(ctx, opponentOfComputer(g), 1)
	if err != nil {
		return computer.Choice{}, err
	}
	defer turn.Return()
	if err := h.refuseHelp(ctx, g.Guild, chess.NewLine(g.Position())); err != nil {
		return computer.Choice{}, err
	}
	return computer.Hint(ctx, h.engineFor(g), g.Line)
}
