package conditional

import (
	"context"
	"errors"
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

// playerScene returns the game that a command is about, and the member's side in it.
func (f *feature) playerScene(ctx context.Context, c *chat.Call) (s chat.Scene, side chess.Color, err error) {
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err == nil {
		side, err = g.Actor(c.User.ID, f.When(c.Request))
	}
	if err == nil {
		s, err = f.Scene(ctx, c, g)
	}
	return s, side, err
}

func (f *feature) addPlan(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, side, err := f.playerScene(ctx, c)
	if err != nil {
		return nil, err
	}
	moves, err := readLine(s, c.Text("line"))
	if err != nil {
		return nil, err
	}
	s.Game, err = f.Host.Act(ctx, c.Request, host.Board{Game: s.ID, Turn: s.Turn},
		func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
			g, err := g.AddPlan(player, moves, now)
			return g, nil, err
		})
	if contradiction, is := errors.AsType[*game.Contradiction](err); is {
		return chat.Reply(PlanContradicts(s, contradiction.Saved))
	} else if err != nil {
		return nil, err
	}
	return chat.Reply(Plans(s, side, true))
}

// readLine reads moves from the scene's position, each of which must be beyond doubt.
func readLine(s chat.Scene, line string) (moves []chess.Move, err error) {
	position := s.Position()
	for _, text := range typed.SplitFrom(position, line, s.Notation) {
		reading := chat.ReadCommanded(position, text, s.Notation)
		if reading.Verdict != typed.Play {
			return nil, chat.Said(BadLine(s, moves, text, position, reading))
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

func (f *feature) listPlans(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, side, err := f.playerScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return chat.Reply(Plans(s, side, false))
}

func (f *feature) clearPlans(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err != nil {
		return nil, err
	}
	_, err = f.Host.Act(ctx, c.Request, host.Board{Game: g.ID},
		func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
			g, err := g.ClearPlans(player, now)
			return g, nil, err
		})
	return chat.Reply(PlansCleared(), err)
}

// Plans lists a player's conditional lines. It is for their eyes only.
func Plans(s chat.Scene, side chess.Color, added bool) discord.Message {
	planned := s.PlannedLines(side)
	if len(planned) == 0 {
		return chat.Say("You have no conditional moves in this game. Add a line with `/conditional add`: your opponent's move, then your reply.")
	}
	heading := "Your conditional moves, which only you can see:"
	if added {
		heading = "Saved. " + heading
	}
	if side == s.ToMove() {
		heading += "\n" + chat.Small("It's your turn. A line begins once you play its first move yourself.")
	}
	// Thirty lines of thirty plies do not fit one embed.
	const embedRoom, messageRoom = 4000, 5900
	m, total := discord.Message{Text: heading, Embeds: []discord.Embed{{Color: chat.Accent}}}, 0
	for _, line := range planned {
		entry := "• " + s.Numbered(s.Position(), line...)
		entry = discord.Clip(entry, max(messageRoom/len(planned)-1, 1))
		if total += len(entry) + 1; total > embedRoom && len(m.Embeds) == 1 {
			m.Embeds = append(m.Embeds, discord.Embed{Color: chat.Accent})
		}
		last := &m.Embeds[len(m.Embeds)-1]
		last.Text = chat.Lines(last.Text, entry)
	}
	return m
}

// PlansCleared confirms that a player has no conditional lines left.
func PlansCleared() discord.Message {
	return chat.Say("Your conditional moves in this game are cleared.")
}

// PlanContradicts refuses a line that answers a position differently from a saved one.
func PlanContradicts(s chat.Scene, saved []chess.Move) discord.Message {
	return chat.Say("You already have a different reply there: **%s**. To change it, use `/conditional clear` and add your lines again.",
		s.Numbered(s.Position(), saved...))
}

// BadLine says which move of a typed line could not be read, after the good ones.
func BadLine(s chat.Scene, good []chess.Move, text string, at chess.Position, r typed.Reading) discord.Message {
	where := fmt.Sprintf("%s's move “%s”", at.Turn(), chat.Escape(discord.Clip(text, 40)))
	if len(good) > 0 {
		where += " after " + s.Numbered(s.Position(), good...)
	}
	if r.Verdict != typed.Ask {
		m := chat.Say("Nothing was saved. %s doesn't work.\n> %s", where, r.Reason)
		m.Rows = chat.Rows(s.Why(s.T("button.why"), r.Reason, good)...)
		return m
	}
	var spellings []string
	for _, m := range r.Choices {
		spellings = append(spellings, "`"+s.Notation.SAN(at, m)+"`")
	}
	return chat.Say("Nothing was saved. %s isn't clear. Write %s.", where, chat.List(spellings, "or"))
}
