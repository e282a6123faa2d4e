package play

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// picking is a player's private picker for one turn of a game.
type picking struct {
	chat.Scene
	// sitting is nil unless they are going through their waiting games.
	sitting *sitting
	// news says what has just happened, if anything.
	news string
	// away says that the member is on vacation.
	away bool
}

func (f *feature) pickingIn(ctx context.Context, c *chat.Call, g storage.Game, s *sitting) (picking, error) {
	scene, err := f.Scene(ctx, c, g)
	if err != nil || s == nil {
		return picking{Scene: scene}, err
	}
	member, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	return picking{Scene: scene, sitting: s, away: member.Vacation.Active(c.ID.Time())}, err
}

// control carries a step and, after a dot, any sitting.
func (p picking) control(verb chat.Verb, step chat.Step) chat.Control {
	detail := string(step)
	if p.sitting != nil {
		detail += "." + p.sitting.String()
	}
	return chat.OnTurn(verb, p.Game.Game, detail)
}

// pickingOf returns the picker that a control belongs to, as its game stands now, and the step that was pressed.
func (f *feature) pickingOf(ctx context.Context, c *chat.Call) (p picking, _ chat.Step, err error) {
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err == nil && !g.Has(c.User.ID) {
		err = game.ErrNotPlayer
	}
	if err != nil {
		return p, "", err
	}
	step, carried, inSitting := strings.Cut(c.Control.Detail, ".")
	switch c.Control.Verb {
	case chat.OpenMoveMenu:
		step = ""
	case pieceMenu, targetMenu:
		step = c.Picked()
	default:
		if inSitting {
			p.sitting = new(parseSitting(carried))
		}
	}
	p, err = f.pickingIn(ctx, c, g, p.sitting)
	return p, chat.Step(step), err
}

// onTurn serves a picker's control if it was made for the position on the board, and that is the member's to move in.
func (f *feature) onTurn(serve func(context.Context, *chat.Call, picking, chat.Step) (chat.Answer, error)) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		p, step, err := f.pickingOf(ctx, c)
		if err != nil {
			return nil, err
		}
		_, err = p.Mover(c.User.ID, f.When(c.Request))
		if err == nil && p.Turn == c.Control.Turn() {
			return serve(ctx, c, p, step)
		}
		if san, was := p.playedAt(c.Control.Turn(), c.User.ID, step); was {
			// A second tap gets the first one's answer, since either may arrive last.
			return f.afterMove(ctx, c, p, san)
		}
		return f.afterStalePress(ctx, c, p, err)
	}
}

// playedAt reports whether a step is the move that a player made in a turn, with no more than its reply since.
func (p picking) playedAt(turn game.Turn, player game.PlayerID, step chat.Step) (san string, was bool) {
	plies := p.Latest.Played
	switch {
	case plies == 0 || turn >= p.Turn || p.Turn-turn > 2:
		return "", false
	case p.Turn-turn == 2:
		plies++
	}
	if plies > p.Line.Len() {
		return "", false
	}
	before, m := p.Line.Undo(plies).Position(), p.Line.Moves()[p.Line.Len()-plies]
	if m.String() != string(step) || p.Players[before.Turn()].ID != player {
		return "", false
	}
	return p.Notation.SAN(before, m), true
}

// afterStalePress offers the present position, unless there is a reason why the member cannot move in it.
func (f *feature) afterStalePress(ctx context.Context, c *chat.Call, p picking, cannotMove error) (chat.Answer, error) {
	switch {
	case p.sitting != nil && cannotMove != nil:
		return f.goOn(ctx, c, *p.sitting, c.T("play.next.no-longer", "Game", p.link(c)), 0)
	case cannotMove != nil:
		return nil, cmp.Or(host.CheckTurn(p.Game, c.Request, c.Control.Turn()), cannotMove)
	}
	p.news = c.T("play.picker.moved-on")
	return f.present(ctx, c, p)
}

// link names the game by the member's opponent.
func (p picking) link(c *chat.Call) string {
	side, _ := p.Side(c.User.ID)
	return p.GameLinkFor(side, p.Game)
}

// openPicker leaves in place the board whose button was pressed, even a private one.
func (f *feature) openPicker(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	c.OnPrivate = false
	return f.onTurn(f.takeStep)(ctx, c)
}

func (f *feature) takeStep(ctx context.Context, c *chat.Call, p picking, step chat.Step) (_ chat.Answer, err error) {
	if m, chosen := p.picker().Chosen(step); chosen {
		return f.choose(ctx, c, p, m)
	}
	if from := step.From(); p.Terms.Strict && p.Touched == 0 && from != chess.NoSquare && !step.IsMove() {
		p.Game, err = f.Host.Act(ctx, c.Request, host.Board{Game: p.ID, Turn: p.Turn},
			func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
				touched, err := g.Touch(player, from, now)
				if errors.Is(err, game.ErrTouched) { // A picker in another channel was first.
					return g, nil, nil
				}
				return touched, nil, err
			})
		if err != nil {
			return nil, err
		}
	}
	return p.show(step)
}

// choose plays an allowed move, unless the member has to confirm it first.
func (f *feature) choose(ctx context.Context, c *chat.Call, p picking, m chess.Move) (_ chat.Answer, err error) {
	if p.Confirm && c.Control.Verb != confirmPick {
		return preview(p.Scene, m, p.control(confirmPick, chat.Step(m.String())), p.control(pickStep, ""))
	}
	san := p.SAN(m)
	if p.Game, err = f.Host.Move(ctx, c.Request, host.Board{Game: p.ID, Turn: p.Turn}, m); err != nil {
		return nil, err
	}
	return f.afterMove(ctx, c, p, san)
}

// afterMove stays with a game whose reply has come already, as a conditional one does.
func (f *feature) afterMove(ctx context.Context, c *chat.Call, p picking, san string) (chat.Answer, error) {
	if p.sitting == nil && !p.Awaits(c.User.ID) {
		return f.tellPlayed(ctx, c, p.Scene, san)
	}
	if p.news = c.T("play.played", "Move", san); p.Awaits(c.User.ID) {
		return f.present(ctx, c, p)
	}
	news := c.T("play.next.played", "Move", san, "Game", p.link(c))
	if p.Over() {
		news += " " + chat.Bold(c.ResultLine(p.Game.Game))
	}
	return f.goOn(ctx, c, *p.sitting, news, p.ID)
}

// present shows a position that the member may not have seen, after which they can also type their move.
func (f *feature) present(ctx context.Context, c *chat.Call, p picking) (chat.Answer, error) {
	if _, err := f.Host.Look(ctx, c.Request, p.ID); err != nil {
		return nil, err
	}
	return p.show("")
}

func (p picking) picker() chat.Picker {
	return chat.Picker{
		Looks: p.Looks, Position: p.Position(), Diagram: p.Diagram(p.ToMove()), Touched: p.Touched,
		Control: func(step chat.Step) chat.Control { return p.control(pickStep, step) },
	}
}

// show answers with the picker at a step, and any further buttons.
func (p picking) show(step chat.Step, further ...discord.Button) (chat.Answer, error) {
	picker := p.picker()
	if picker.Own = further; p.sitting != nil {
		picker.Own = append(picker.Own, p.sittingButtons(step)...)
	}
	at := picker.At(step)
	if !at.Picked && p.Terms.Strict {
		at.Prompt = p.T("play.picker.with-care")
	}
	var about string
	if p.sitting != nil {
		about = p.briefing()
	} else if p.news != "" {
		about = p.lastMove()
	}
	return p.FollowOnWith(discord.Message{Text: chat.Lines(p.news, about, at.Prompt), Rows: at.Rows}, at.Diagram)
}

func (p picking) lastMove() string {
	switch {
	case p.Line.Len() == 0:
		return ""
	case p.OwnPlies() == 0:
		return p.T("play.picker.last-given", "Move", p.LastMoves(1))
	default:
		return p.T("play.picker.last-move", "Opponent", p.Name(p.Waiter()), "Move", p.LastMoves(1))
	}
}
