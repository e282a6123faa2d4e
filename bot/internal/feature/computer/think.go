package computer

import (
	"context"
	"sync"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// thinkAgainAfter is when the sweeper prompts a computer that has not acted, as after a restart.
const thinkAgainAfter = 5 * time.Second

// thinking holds the games that the computer is busy with, and whether each has changed since.
type thinking struct {
	mu    sync.Mutex
	again map[game.ID]bool
}

// Acts reports whether a game waits for the computer's move, or for its answer to a draw offer.
func Acts(g game.Game) bool {
	side, plays := g.Side(game.Computer)
	return plays && !g.Over() && (side == g.ToMove() || g.DrawOffer.By(side.Other()))
}

// answer allows every takeback. It refuses a move or a draw offer if its own reply would help with another game.
func (f *feature) answer(ctx context.Context, r host.Request, before game.Game, step *host.Step) (err error) {
	switch next := step.Game; {
	case next.Line.Len() > before.Line.Len(), next.DrawOffer.ID != 0 && next.DrawOffer != before.DrawOffer:
		err = f.engines.RefuseHelp(ctx, f.Reader, r, chess.NewLine(next.Position()))
	case next.TakebackOffer.ID != 0:
		step.Game, step.Notices, err = next.Accept(game.Computer, next.TakebackOffer.ID, f.When(r))
	}
	return err
}

func promptLater(tx *host.Tx, g *storage.Game) {
	if Acts(g.Game) {
		g.Due = tx.Now.Add(thinkAgainAfter)
	}
}

func (f *feature) prompt(g storage.Game) {
	if Acts(g.Game) {
		f.thinkSoon(g.Guild, g.ID)
	}
}

// thinkSoon has the computer act in a game. It thinks outside every queue.
func (f *feature) thinkSoon(guild ids.Guild, id game.ID) {
	t := &f.thinking
	t.mu.Lock()
	defer t.mu.Unlock()
	_, busy := t.again[id]
	if t.again[id] = busy; busy {
		return
	}
	f.Host.Go(func(ctx context.Context) {
		defer func() {
			t.mu.Lock()
			again := t.again[id]
			delete(t.again, id)
			t.mu.Unlock()
			if again {
				f.thinkSoon(guild, id)
			}
		}()
		if err := f.think(ctx, guild, id); err != nil && ctx.Err() == nil {
			f.Log.Warn("the computer cannot move yet", "game", id, "error", err)
		}
	})
}

func (f *feature) think(ctx context.Context, guild ids.Guild, id game.ID) error {
	g, err := f.Game(ctx, guild, id)
	if err != nil || !Acts(g.Game) {
		return err
	}
	began, shared := f.Clock.Now(), f.engineFor(g)
	act, engineName, err := f.decide(ctx, shared, g)
	if err != nil {
		return err
	}
	thought := max(f.Clock.Now().Sub(began)-shared.waited, 0)
	return f.Host.EditGame(ctx, guild, id, 0, func(tx *host.Tx, latest storage.Game) error {
		// Whatever changed the game has prompted the computer again.
		if latest.Turn != g.Turn || latest.DrawOffer != g.DrawOffer {
			return nil
		}
		before := latest.Game
		if before.Awaits(game.Computer) && before.DrawOffer.ID == 0 {
			// The position reaches the computer when an engine is free for it.
			before = before.Show(before.Turn, tx.Now.Add(-min(thought, before.Clock.Left[before.ToMove()])))
		}
		next, notices, err := act(before, game.Computer, f.At(guild, tx.Now))
		if err == nil {
			latest.Computer.Engine = engineName
			tx.Advance(latest, next, notices)
		}
		return err
	})
}

// decide returns what the computer does next, and the engine that has made its latest move then.
func (f *feature) decide(ctx context.Context, e engine.Engine, g storage.Game) (host.Action, string, error) {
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
		clock = computer.Clock{Left: max(g.TimeLeft(side, f.Now(g.Guild)), time.Millisecond), Increment: control.Increment + control.PerMove}
	}
	choice, err := computer.Player{Engine: e, Level: g.Computer.Level, Seed: g.Computer.Seed}.Move(ctx, g.Line, clock)
	return func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
		return g.Move(player, choice.Move, now)
	}, choice.Engine, err
}

func declining(answer computer.DrawAnswer) host.Action {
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

func declined(why i18n.ID) chat.Wording {
	return func(s chat.Scene, _ storage.Notice) (discord.Message, error) {
		return discord.Message{Text: chat.Lines(s.T(why), s.DeadlineLine())}, nil
	}
}
