package computer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const (
	defaultLevel = 3
	// maxGames bounds one member's games in progress against the computer.
	maxGames = 10
	// storedName is also the name in PGN.
	storedName = "Computer (level %d)"
)

const errTooManyGames game.Refusal = "too many games against the computer"

// Player returns the computer as it sits at a board.
func Player(level computer.Level) game.Player {
	return game.Player{ID: game.Computer, Name: fmt.Sprintf(storedName, level)}
}

func name(v chat.Voice, stored string) string {
	var level int
	if _, err := fmt.Sscanf(stored, storedName, &level); err != nil {
		return stored
	}
	return v.T("computer.name", "Level", strconv.Itoa(level))
}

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
	draft, err := f.DraftChallenge(ctx, c, game.TimeControl{})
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
		opponent := Opponent(f.Shard, c)
		draft.ID, draft.To = game.ID(c.Request.Event), Player(opponent.Level)
		challenge, err := draft.Issue(c.Request.Event.Time())
		if err != nil {
			return nil, err
		}
		err = f.Host.Transact(ctx, c.Request.Event, func(tx *host.Tx) error {
			return f.engines.StartGame(ctx, f.Reader, tx, c.Request, challenge, opponent, place)
		})
		return chat.Reply(c.Say("chat.game-starts", "Channel", chat.MentionChannel(place.Channel)), err)
	})
}

// StartGame drafts the game of a challenge to the computer, which accepts it unless that would be unfair help.
func (e *Engines) StartGame(ctx context.Context, read *host.Reader, tx *host.Tx, r host.Request, c game.Challenge, opponent storage.Computer, place host.Place) error {
	running := 0
	err := read.EachGame(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member}, func(g storage.Game) error {
		if g.Has(game.Computer) {
			running++
		}
		return nil
	})
	if err == nil && running >= maxGames {
		return errTooManyGames
	}
	started, notices, acceptErr := c.Accept(c.To, chess.White, read.When(r))
	if err := errors.Join(err, acceptErr); err != nil {
		return err
	}
	if err := e.RefuseHelp(ctx, read, r, chess.NewLine(started.Position())); err != nil {
		return err
	}
	opponent.Engine = ""
	return tx.Start(ctx, tx.Settle(storage.Game{Game: started, Guild: r.Guild, Computer: opponent}, place, host.Queue{}), notices)
}
