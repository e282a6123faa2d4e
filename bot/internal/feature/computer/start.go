package computer

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

const defaultLevel = 3

// LevelOption is the computer's strength.
func LevelOption() chat.Option {
	return chat.IntegerOption("level", int(computer.MinLevel), int(computer.MaxLevel))
}

// Opponent reads the option level.
func Opponent(shard *chat.Shard, c *chat.Call) storage.Computer {
	level, _ := c.Int("level")
	return storage.Computer{
		Level: min(max(computer.Level(cmp.Or(level, defaultLevel)), computer.MinLevel), computer.MaxLevel),
		Seed:  uint64(shard.Lot(math.MaxInt32)),
	}
}

func (f *feature) playComputer(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	draft, err := f.DraftChallenge(c, game.TimeControl{})
	if err != nil {
		return nil, err
	}
	draft.Color, draft.Terms.Rated = f.DrawColor(c), false
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	draft.To.ID = game.Computer
	return f.Seat(ctx, c, v, chat.SeatingOf(draft), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		return chat.Reply(chat.TODO.Say("chat.game-starts", "Channel", chat.MentionChannel(place.Channel)), f.PlayComputer(ctx, c.Request, draft, Opponent(f.Shard, c), place))
	})
}

// hint takes no bench, since the member's clock is running. Hints take turns of their own.
func (f *feature) hint(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.MoverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return f.AsJob(func(ctx context.Context, c *chat.Call) error {
		choice, err := f.Hint(ctx, s.Game)
		if err != nil {
			return err
		}
		m, err := MoveHint(s, choice)
		if err != nil {
			return err
		}
		return c.Reply(ctx, m)
	})
}

// MoveHint draws the move that an engine suggests.
func MoveHint(s chat.Scene, hint computer.Choice) (discord.Message, error) {
	diagram := s.Diagram(s.ToMove())
	diagram.Arrows = []render.Arrow{{From: hint.Move.From(), To: hint.Move.To()}}
	return s.Picture(discord.Message{
		Text: fmt.Sprintf("💡 %s suggests **%s** (%s).", chat.Escape(hint.Engine), s.SAN(hint.Move), typed.Describe(s.Position(), hint.Move)),
		Rows: chat.Rows(chat.Button("Play it", discord.Success, chat.OnTurn(chat.ConfirmMove, s.Game.Game, hint.Move.String())), chat.DismissButton("Close", s.ToPlay().ID)),
	}, diagram)
}

func offerHint(s chat.Scene, c *chat.Caption) {
	if s.Has(game.Computer) && !s.Over() {
		c.Buttons = append(c.Buttons, s.Action("button.hint", discord.Plain, askMoveHint))
	}
}

func declined(why i18n.ID) chat.Wording {
	return func(s chat.Scene, _ storage.Notice) (discord.Message, error) {
		return discord.Message{Text: chat.Lines(s.T(why), s.DeadlineLine())}, nil
	}
}
