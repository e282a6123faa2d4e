package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/pasted"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// maxFENOption leaves room for a link.
const maxFENOption = 1000

func (b *shardBot) challengeRoutes(r *routes) {
	r.add(command{
		name: "challenge", description: "Challenge someone to a game of chess", run: b.startingGame(b.challenge), public: true,
		options: []option{
			memberOption("opponent", "Whom to play. Leave it out, and anyone may accept"),
			timeOption("Such as 3d per move (the usual default), 12h/move, 5+3, blitz or none"),
			colorOption(), variantOption(), fenOption(), ratedOption(), strictOption(),
			choiceOption("on_timeout", "Whether running out of time loses at once (the default), or the win has to be claimed", "lose", "claim"),
		},
	})
	r.byVerb[view.AcceptChallenge] = b.unlessBarred(b.acceptChallenge)
	r.byVerb[view.DeclineChallenge] = b.closeChallenge(game.Challenge.Decline)
	r.byVerb[view.CancelChallenge] = b.closeChallenge(game.Challenge.Cancel)
	r.byVerb[view.Rematch] = b.startingGame(b.rematch)
}

func timeOption(description string) option {
	return textOption("time", description, 60).suggesting(suggestControls)
}

func colorOption() option {
	return choiceOption("color", "The colour that you play. The default is random", string(game.AsWhite), string(game.AsBlack), string(game.ByLot))
}

func variantOption() option {
	return choiceOption("variant", "Standard chess, or Chess960 with a shuffled back rank", chess.Standard.String(), chess.Chess960.String())
}

func strictOption() option {
	return boolOption("strict", "No takebacks, and a piece picked in the move menu has to be moved")
}

func ratedOption() option {
	return boolOption("rated", "Whether results count for ratings, as they do by default")
}

func (c *call) rated() bool {
	rated, given := c.Bool("rated")
	return rated || !given
}

func fenOption() option {
	return textOption("fen", "A position to start from, as FEN or a link that holds one", maxFENOption)
}

func (b *shardBot) challenge(ctx context.Context, c *call) (answer, error) {
	draft, err := b.draftChallenge(c, host.DefaultControl(c.club))
	if err != nil {
		return nil, err
	}
	v, err := b.freeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	return b.seat(ctx, c, v, seatingOf(draft), func(ctx context.Context, place host.Place) (answer, error) {
		if place.Channel == c.Channel {
			return b.announceChallenge(ctx, c, draft)
		}
		_, err := b.host.Challenge(ctx, c.request, draft, place.Channel)
		return reply(view.ChallengePosted(place.Channel), err)
	})
}

func seatingOf(c game.Challenge) seating {
	return seating{c.Terms.Control, [2]ids.Member{c.From.ID, c.To.ID}}
}

func (b *shardBot) announceChallenge(ctx context.Context, c *call, draft game.Challenge) (answer, error) {
	looks, err := b.looksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	saved, err := b.host.Challenge(ctx, c.request, draft, 0)
	if err != nil {
		return nil, err
	}
	post, err := looks.Challenge(saved.Challenge)
	return func(ctx context.Context, c *call) error {
		message, err := c.Announce(ctx, post)
		if err != nil {
			return errors.Join(err, b.host.PostLater(ctx, saved))
		}
		return b.host.Posted(ctx, saved, message)
	}, err
}

func (b *shardBot) draftChallenge(c *call, usual game.TimeControl) (draft game.Challenge, err error) {
	opponent, _ := c.Member("opponent")
	if opponent.Bot {
		return draft, said(view.BotsDoNotPlay())
	}
	if slices.Contains(c.club.Barred, opponent.ID) {
		return draft, said(view.OpponentBarred())
	}
	draft = game.Challenge{
		From: playerOf(c.User), To: playerOf(opponent),
		Color: cmp.Or(game.ColorChoice(c.Text("color")), game.ByLot),
		Terms: game.Terms{ClaimTimeout: c.Text("on_timeout") == "claim"},
	}
	draft.Terms.Strict, _ = c.Bool("strict")
	if draft.Terms.Control, err = c.timeControl(usual); err != nil {
		return draft, err
	}
	draft.Start, err = b.startPosition(c)
	draft.Terms.Rated = c.rated() && (c.Text("fen") == "" || draft.Start == chess.Start())
	return draft, err
}

func playerOf(u discord.User) game.Player { return game.Player{ID: u.ID, Name: u.Name} }

// timeControl reads the option time.
func (c *call) timeControl(usual game.TimeControl) (game.TimeControl, error) {
	if c.Text("time") == "" {
		return usual, nil
	}
	control, err := game.ParseTimeControl(c.Text("time"))
	if ambiguous, is := errors.AsType[*game.AmbiguousControl](err); is {
		err = said(view.WhichControl(ambiguous.Readings))
	}
	return control, err
}

// startPosition reads the options variant and fen.
func (b *shardBot) startPosition(c *call) (chess.Position, error) {
	variant, fen := chess.Standard, c.Text("fen")
	if c.Text("variant") == chess.Chess960.String() {
		variant = chess.Chess960
	}
	switch {
	case strings.Trim(fen, "`\" ") != "":
		start, err := pasted.Position(fen, variant)
		return start, explainFEN(err)
	case variant == chess.Chess960:
		return chess.StartChess960(b.lot(chess.Chess960Starts))
	default:
		return chess.Start(), nil
	}
}

// suggestControls puts the meanings of what has been typed before the usual controls.
func suggestControls(_ context.Context, c *call) ([]discord.Choice, error) {
	usual := []game.TimeControl{
		{PerMove: 3 * game.Day}, {PerMove: game.Day}, {PerMove: 7 * game.Day}, {PerMove: 12 * time.Hour},
		{Initial: 15 * time.Minute, Increment: 10 * time.Second}, {Initial: 10 * time.Minute},
		{Initial: 5 * time.Minute}, {Initial: 3 * time.Minute, Increment: 2 * time.Second}, {},
	}
	var meant []game.TimeControl
	control, err := game.ParseTimeControl(c.Text("time"))
	if ambiguous, is := errors.AsType[*game.AmbiguousControl](err); is {
		meant = ambiguous.Readings
	} else if err == nil {
		meant = []game.TimeControl{control}
	}
	usual = slices.DeleteFunc(usual, func(u game.TimeControl) bool { return slices.Contains(meant, u) })
	return view.ControlChoices(append(meant, usual...)), nil
}

func (b *shardBot) acceptChallenge(ctx context.Context, c *call) (answer, error) {
	if err := canHost(c); err != nil {
		return nil, err
	}
	open, err := b.host.Acceptable(ctx, c.request, c.control.Game)
	if err != nil {
		return nil, err
	}
	if err := b.stillAllowed(c, c.Channel); err != nil {
		return nil, err
	}
	open.To.ID = c.User.ID
	return b.seat(ctx, c, b.venueAt(c, c.Channel), seatingOf(open), func(ctx context.Context, place host.Place) (answer, error) {
		if !c.OnPrivate {
			place.Post = c.Message
		}
		return acknowledge, b.host.Accept(ctx, c.request, open.ID, playerOf(c.User), chess.Color(b.lot(2)), place)
	})
}

func (b *shardBot) closeChallenge(refuse host.Refusing) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		return acknowledge, b.host.Close(ctx, c.request, c.control.Game, c.Message, refuse)
	}
}

func (b *shardBot) rematch(ctx context.Context, c *call) (answer, error) {
	g, err := b.host.Game(ctx, c.Guild, c.control.Game)
	if err != nil {
		return nil, err
	}
	if g.Has(c.User.ID) && slices.ContainsFunc(c.club.Barred, g.Has) {
		return reply(view.OpponentBarred())
	}
	draft, err := g.Game.Rematch(g.ID, c.User.ID, c.ID.Time())
	if err = cmp.Or(err, b.stillAllowed(c, g.Home.Parent)); err != nil {
		return nil, err
	}
	return b.seat(ctx, c, b.venueAt(c, g.Home.Parent), seatingOf(draft), func(ctx context.Context, place host.Place) (answer, error) {
		return b.askRematch(ctx, c, place)
	})
}

func (b *shardBot) askRematch(ctx context.Context, c *call, place host.Place) (answer, error) {
	saved, err := b.host.Rematch(ctx, c.request, c.control.Game, place)
	if errors.Is(err, host.ErrRematchAsked) && saved.To.ID == c.User.ID && saved.Post != 0 {
		// Both want it, so there is nothing left to ask.
		place.Post = saved.Post
		return reply(view.RematchBegun(saved.Channel), b.host.Accept(ctx, c.request, saved.ID, playerOf(c.User), chess.White, place))
	} else if errors.Is(err, host.ErrRematchAsked) {
		return reply(view.RematchWaiting(saved.Channel))
	}
	if saved.To.ID == game.Computer {
		return reply(view.GameStarts(saved.Channel), err)
	}
	return reply(view.ChallengePosted(saved.Channel), err)
}
