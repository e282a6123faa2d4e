package play

import (
	"context"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

func (f *feature) move(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if suggested, is := chat.ParseControl(discord.CustomID(c.Text("move"))); is && suggested.Verb == chat.PlayMove {
		c.Control = suggested
		return f.chosenMove(ctx, c)
	}
	games, err := f.Candidates(ctx, c)
	if err != nil {
		return nil, err
	}
	text, namesGame := c.WithoutLabel(c.Text("move"))
	if wish := host.WishIn(text); wish == host.WantsHelp {
		return f.help(ctx, c)
	} else if wish != host.NoWish {
		return c.Tell(wishCommands[wish])
	}
	switch games = host.ForMove(games, c.User.ID); {
	case len(games) == 0:
		return nil, host.ErrNoGameWaiting
	case len(games) > 1 || namesGame && games[0].Awaits(c.User.ID):
		looks, err := f.LooksOf(ctx, c)
		return chat.Reply(whichGame(looks, games, text), err)
	}
	g, err := f.Host.Writable(ctx, c.Request, games[0].ID)
	if err != nil {
		return nil, err
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	reading := chat.ReadCommanded(g.Position(), text, s.Notation)
	switch {
	case reading.Verdict != typed.Play:
		return chat.Reply(readingAnswer(s, reading))
	case !s.MayMove(reading.Move.From()):
		return nil, game.ErrTouched
	case s.Confirm:
		return chat.Reply(preview(s, reading.Move))
	default:
		return chat.Reply(f.playMove(ctx, c, s, reading.Move))
	}
}

func (f *feature) playMove(ctx context.Context, c *chat.Call, s chat.Scene, m chess.Move) (discord.Message, error) {
	after, err := f.Host.Move(ctx, c.Request, host.Board{Game: s.ID, Turn: s.Turn}, m)
	if err != nil {
		return discord.Message{}, err
	}
	if c.Kind == discord.Component && !c.OnPrivate {
		return played(f.VoiceIn(c.Guild), s.Game, s.SAN(m), c.Channel), nil
	}
	answer := played(c.Voice, s.Game, s.SAN(m), c.Channel)
	if !s.OwnSide {
		return answer, nil
	}
	// The public board turns to the opponent, so one who keeps their own side at the bottom gets that view here.
	return s.Picture(answer, chat.Scene{Game: after}.Diagram(s.ToMove()))
}

func (f *feature) suggestMoves(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	games, err := f.Candidates(ctx, c)
	if err != nil {
		return nil, err
	}
	looks, err := f.LooksOf(ctx, c)
	return looks.MoveChoices(host.Waiting(games, c.User.ID), c.Text("move")), err
}

func (f *feature) moveMenu(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.MoverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.Control.Verb == chat.OpenMoveMenu {
		return chat.Reply(menus(s, s.Touched.First()))
	}
	from, err := chess.ParseSquare(c.Picked())
	if err != nil {
		return nil, game.ErrIllegalMove
	}
	if s.Terms.Strict {
		s.Game, err = f.Host.Act(ctx, c.Request, host.Board{Game: s.ID, Turn: s.Turn},
			func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
				g, err := g.Touch(player, from, now)
				return g, nil, err
			})
		if err != nil {
			return nil, err
		}
	}
	return chat.FollowOn(menus(s, from))
}

func (f *feature) pickedGame(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	c.Control, _ = chat.ParseControl(discord.CustomID(c.Picked()))
	c.Control.Verb, c.Values = chat.PlayMove, nil
	return f.chosenMove(ctx, c)
}

// chosenMove plays or previews a move that a button or a menu carries.
func (f *feature) chosenMove(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.MoverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	coordinates := c.Control.Detail
	if c.Control.Verb == pickTarget {
		coordinates = c.Picked()
	}
	m, err := s.Position().ParseUCI(coordinates)
	switch {
	case err != nil:
		return nil, game.ErrIllegalMove
	case !s.MayMove(m.From()):
		return nil, game.ErrTouched
	case c.Control.Verb == previewMove || c.Control.Verb != chat.ConfirmMove && s.Confirm:
		return chat.FollowOn(preview(s, m))
	case c.Kind == discord.SlashCommand:
		return chat.Reply(f.playMove(ctx, c, s, m))
	default:
		return chat.Replace(f.playMove(ctx, c, s, m))
	}
}

// menus lets the player pick a piece, and then its square. from is NoSquare until they have picked one.
func menus(s chat.Scene, from chess.Square) discord.Message {
	p := s.Position()
	moves := slices.DeleteFunc(chat.OrderedMoves(p), func(m chess.Move) bool { return !s.MayMove(m.From()) })
	m := discord.Message{Rows: s.MoveMenus(p, moves, from, chat.OnTurn(pickPiece, s.Game.Game, ""), func(row int) chat.Control {
		return chat.OnTurn(pickTarget, s.Game.Game, strconv.Itoa(row))
	})}
	switch {
	case len(m.Rows) == 1 && s.Terms.Strict:
		m.Text = s.T("play.menu.pick-with-care")
	case len(m.Rows) == 1:
		m.Text = s.T("play.menu.pick")
	case s.Terms.Strict:
		m.Text = s.T("play.menu.touched", "Piece", words.Role(s.Printer, p.Board().At(from).Role), "Square", from.String())
	default:
		m.Text = s.T("play.menu.where", "Piece", words.Role(s.Printer, p.Board().At(from).Role), "Square", from.String())
	}
	return m
}
