package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage/ids"
)

func (b *shardBot) moveRoutes(r *routes) {
	r.add(command{
		name: "move", description: "Play a move", run: b.move,
		options: []option{
			textOption("move", "Such as e4, Nf3, knight to f3 or castle", 100).required().suggesting(b.suggestMoves),
			b.gameOption(inProgress),
		},
	})
	r.byVerb[view.OpenMoveMenu] = b.moveMenu
	r.byVerb[view.PickPiece] = b.moveMenu
	r.byVerb[view.PickGame] = b.pickedGame
	for _, verb := range [...]view.Verb{view.PickTarget, view.PlayMove, view.PreviewMove, view.ConfirmMove} {
		r.byVerb[verb] = b.chosenMove
	}
	r.byVerb[view.Dismiss] = dismiss
}

func (b *shardBot) move(ctx context.Context, c *call) (answer, error) {
	if suggested, is := view.ParseControl(discord.CustomID(c.Text("move"))); is && suggested.Verb == view.PlayMove {
		c.control = suggested
		return b.chosenMove(ctx, c)
	}
	games, err := b.candidates(ctx, c)
	if err != nil {
		return nil, err
	}
	text, namesGame := view.WithoutLabel(c.Text("move"))
	if wish := host.WishIn(text); wish == host.WantsHelp {
		return b.help(ctx, c)
	} else if wish != host.NoWish {
		return reply(view.WishNeedsCommand(wish))
	}
	switch games = host.ForMove(games, c.User.ID); {
	case len(games) == 0:
		return nil, host.ErrNoGameWaiting
	case len(games) > 1 || namesGame && games[0].Awaits(c.User.ID):
		member, err := b.host.Member(ctx, c.Guild, c.User.ID)
		return reply(view.WhichGame(games, text, member.Settings), err)
	}
	g, err := b.host.Writable(ctx, c.request, games[0].ID)
	if err != nil {
		return nil, err
	}
	s, err := b.scene(ctx, g, c.User.ID)
	if err != nil {
		return nil, err
	}
	reading := readCommanded(g.Position(), text, s.Settings.Notation)
	switch {
	case reading.Verdict != typed.Play:
		return reply(view.Reading(s, reading))
	case !s.MayMove(reading.Move.From()):
		return nil, game.ErrTouched
	case s.Settings.Confirm:
		return reply(view.Preview(s, reading.Move))
	default:
		return reply(b.play(ctx, c, s, reading.Move))
	}
}

// readCommanded takes coordinates, which autocomplete sends, as they are.
func readCommanded(p chess.Position, text string, notation typed.Notation) typed.Reading {
	if m, err := p.ParseUCI(text); err == nil {
		return typed.Reading{Verdict: typed.Play, Move: m}
	}
	return typed.Read(p, text, typed.Options{Explicit: true, Notation: notation})
}

func (b *shardBot) play(ctx context.Context, c *call, s view.Scene, m chess.Move) (discord.Message, error) {
	after, err := b.host.Move(ctx, c.request, host.Board{Game: s.ID, Turn: s.Turn}, m)
	if err != nil {
		return discord.Message{}, err
	}
	if c.Kind == discord.Component && !c.OnPrivate {
		return view.Played(s.Game, s.Settings.Notation.SAN(s.Position(), m), c.Channel), nil
	}
	return view.PlayedPrivately(s, m, after, c.Channel)
}

func (b *shardBot) suggestMoves(ctx context.Context, c *call) ([]discord.Choice, error) {
	games, err := b.candidates(ctx, c)
	if err != nil {
		return nil, err
	}
	member, err := b.host.Member(ctx, c.Guild, c.User.ID)
	return view.MoveChoices(host.Waiting(games, c.User.ID), c.Text("move"), member.Settings), err
}

// moverScene returns the game of a control, if it is still that turn and the member's.
func (b *shardBot) moverScene(ctx context.Context, c *call) (view.Scene, error) {
	g, err := b.pickGame(ctx, c, inProgress)
	if err == nil {
		err = host.CheckTurn(g, c.request, c.control.Turn())
	}
	if err == nil {
		_, err = g.Mover(c.User.ID, b.host.When(c.request))
	}
	if err != nil {
		return view.Scene{}, err
	}
	return b.scene(ctx, g, c.User.ID)
}

func (b *shardBot) moveMenu(ctx context.Context, c *call) (answer, error) {
	s, err := b.moverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.control.Verb == view.OpenMoveMenu {
		return reply(view.MoveMenu(s, s.Touched.First()))
	}
	from, err := chess.ParseSquare(c.picked())
	if err != nil {
		return nil, game.ErrIllegalMove
	}
	if s.Terms.Strict {
		s.Game, err = b.host.Act(ctx, c.request, host.Board{Game: s.ID, Turn: s.Turn},
			func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
				g, err := g.Touch(player, from, now)
				return g, nil, err
			})
		if err != nil {
			return nil, err
		}
	}
	return followOn(view.MoveMenu(s, from))
}

func (b *shardBot) pickedGame(ctx context.Context, c *call) (answer, error) {
	c.control, _ = view.ParseControl(discord.CustomID(c.picked()))
	c.control.Verb, c.Values = view.PlayMove, nil
	return b.chosenMove(ctx, c)
}

// chosenMove plays or previews a move that a button or a menu carries.
func (b *shardBot) chosenMove(ctx context.Context, c *call) (answer, error) {
	s, err := b.moverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	coordinates := c.control.Detail
	if c.control.Verb == view.PickTarget {
		coordinates = c.picked()
	}
	m, err := s.Position().ParseUCI(coordinates)
	switch {
	case err != nil:
		return nil, game.ErrIllegalMove
	case !s.MayMove(m.From()):
		return nil, game.ErrTouched
	case c.control.Verb == view.PreviewMove || c.control.Verb != view.ConfirmMove && s.Settings.Confirm:
		return followOn(view.Preview(s, m))
	case c.Kind == discord.SlashCommand:
		return reply(b.play(ctx, c, s, m))
	default:
		return replace(b.play(ctx, c, s, m))
	}
}

func dismiss(_ context.Context, c *call) (answer, error) {
	if c.control.Detail != ids.Format(c.User.ID) {
		return reply(view.NotYours())
	}
	return replace(view.Dismissed())
}
