package bot

import (
	"context"
	"errors"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

func (b *shardBot) conditionalRoutes(r *routes) {
	which := b.gameOption(inProgress)
	r.add(command{name: "conditional", description: "Save your replies in advance", subcommands: []command{
		{name: "add", description: "Add a line: if they play this, I play that", run: b.addPlan, options: []option{
			textOption("line", "Their move, your reply, and so on, such as Nf3 Nc6 Bb5 a6", 1000).required(), which,
		}},
		{name: "list", description: "See your conditional moves in a game", run: b.listPlans, options: []option{which}},
		{name: "clear", description: "Remove your conditional moves in a game", run: b.clearPlans, options: []option{which}},
	}})
}

// playerScene returns the game that a command is about, and the member's side in it.
func (b *shardBot) playerScene(ctx context.Context, c *call) (s view.Scene, side chess.Color, err error) {
	g, err := b.pickGame(ctx, c, inProgress)
	if err == nil {
		side, err = g.Actor(c.User.ID, b.host.When(c.request))
	}
	if err == nil {
		s, err = b.scene(ctx, g, c.User.ID)
	}
	return s, side, err
}

func (b *shardBot) addPlan(ctx context.Context, c *call) (answer, error) {
	s, side, err := b.playerScene(ctx, c)
	if err != nil {
		return nil, err
	}
	moves, err := readLine(s, c.Text("line"))
	if err != nil {
		return nil, err
	}
	s.Game, err = b.host.Act(ctx, c.request, host.Board{Game: s.ID, Turn: s.Turn},
		func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
			g, err := g.AddPlan(player, moves, now)
			return g, nil, err
		})
	if contradiction, is := errors.AsType[*game.Contradiction](err); is {
		return reply(view.PlanContradicts(s, contradiction.Saved))
	} else if err != nil {
		return nil, err
	}
	return reply(view.Plans(s, side, true))
}

// readLine reads moves from the scene's position, each of which must be beyond doubt.
func readLine(s view.Scene, line string) (moves []chess.Move, err error) {
	position := s.Position()
	for _, text := range typed.SplitFrom(position, line, s.Settings.Notation) {
		reading := readCommanded(position, text, s.Settings.Notation)
		if reading.Verdict != typed.Play {
			return nil, said(view.BadLine(s, moves, text, position, reading))
		}
		if moves = append(moves, reading.Move); len(moves) > game.MaxPlanPlies {
			return nil, game.ErrPlanTooLong
		}
		if position, err = position.Play(reading.Move); err != nil {
			return nil, err
		}
	}
	return moves, nil
}

func (b *shardBot) listPlans(ctx context.Context, c *call) (answer, error) {
	s, side, err := b.playerScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return reply(view.Plans(s, side, false))
}

func (b *shardBot) clearPlans(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, inProgress)
	if err != nil {
		return nil, err
	}
	_, err = b.host.Act(ctx, c.request, host.Board{Game: g.ID},
		func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
			g, err := g.ClearPlans(player, now)
			return g, nil, err
		})
	return reply(view.PlansCleared(), err)
}
