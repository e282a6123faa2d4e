package bot

import (
	"cmp"
	"context"
	"math"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const defaultLevel = 3

func (b *shardBot) computerRoutes(r *routes) {
	r.add(command{
		name: "computer", description: "Play against the computer", run: b.startingGame(b.playComputer),
		options: []option{levelOption(), colorOption(), timeOption("Such as 5+3 or 3d. The default is no clock"), variantOption(), fenOption()},
	})
	r.byVerb[view.AskMoveHint] = b.hint
}

func levelOption() option {
	return integerOption("level", "The computer's strength, from 1 for a first game to 8. The default is 3", int(computer.MinLevel), int(computer.MaxLevel))
}

// opponent reads the option level.
func (b *shardBot) opponent(c *call) storage.Computer {
	level, _ := c.Int("level")
	return storage.Computer{
		Level: min(max(computer.Level(cmp.Or(level, defaultLevel)), computer.MinLevel), computer.MaxLevel),
		Seed:  uint64(b.lot(math.MaxInt32)),
	}
}

// color reads the option color, and draws a lot for it if need be.
func (b *shardBot) color(c *call) game.ColorChoice {
	if asked := game.ColorChoice(c.Text("color")); asked == game.AsWhite || asked == game.AsBlack {
		return asked
	}
	return [...]game.ColorChoice{game.AsWhite, game.AsBlack}[b.lot(2)]
}

func (b *shardBot) playComputer(ctx context.Context, c *call) (answer, error) {
	draft, err := b.draftChallenge(c, game.TimeControl{})
	if err != nil {
		return nil, err
	}
	draft.Color, draft.Terms.Rated = b.color(c), false
	v, err := b.freeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	draft.To.ID = game.Computer
	return b.seat(ctx, c, v, seatingOf(draft), func(ctx context.Context, place host.Place) (answer, error) {
		return reply(view.GameStarts(place.Channel), b.host.PlayComputer(ctx, c.request, draft, b.opponent(c), place))
	})
}

// hint takes no bench, since the member's clock is running. Hints take turns of their own.
func (b *shardBot) hint(ctx context.Context, c *call) (answer, error) {
	s, err := b.moverScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return b.asJob(func(ctx context.Context, c *call) error {
		choice, err := b.host.Hint(ctx, s.Game)
		if err != nil {
			return err
		}
		m, err := view.MoveHint(s, choice)
		if err != nil {
			return err
		}
		return c.Reply(ctx, m)
	})
}
