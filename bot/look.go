package bot

import (
	"cmp"
	"context"
	"strings"

	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/storage/ids"
)

// gifPerPly is about what a ply adds to a GIF.
const gifPerPly fair.Bytes = 4000

func (b *shardBot) lookRoutes(r *routes) {
	which := []option{b.gameOption(orFinished)}
	r.add(
		command{name: "board", description: "See the board from your side, privately", options: which, run: b.board},
		command{name: "pgn", description: "Download a game as a PGN file", options: which, run: b.slowly(b.pgn)},
		command{name: "gif", description: "Get a game as an animated picture", options: which, run: b.slowly(b.replay)},
		command{name: "games", description: "List games in progress, the most urgent first", run: b.games,
			options: []option{memberOption("member", "Whose games. The default is yours"), boolOption("all", "Every game in this server, to watch")}},
		command{name: "help", description: "How to play chess here", run: b.help},
	)
	r.byVerb[view.DownloadPGN] = b.slowly(b.pgn)
	r.byVerb[view.ReplayGame] = b.slowly(b.replay)
	r.byVerb[view.Follow] = b.follow
	r.byVerb[view.TurnPage] = b.turnPage
	r.byVerb[view.ContinueHere] = b.guarded(b.continueHere, func(c *call) error { return cmp.Or(c.within("games", c.club.GameChannels), canHost(c)) })
}

func (b *shardBot) board(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, orFinished)
	if err == nil {
		g, err = b.host.Look(ctx, c.request, g.ID)
	}
	if err != nil {
		return nil, err
	}
	s, err := b.scene(ctx, g, c.User.ID)
	if err != nil {
		return nil, err
	}
	return reply(view.PrivateBoard(s, c.User.ID, c.Channel, lacking(c)))
}

func (b *shardBot) continueHere(ctx context.Context, c *call) (answer, error) {
	g, err := b.host.Game(ctx, c.Guild, c.control.Game)
	if err == nil {
		_, err = g.Actor(c.User.ID, b.host.When(c.request))
	}
	if err != nil {
		return nil, err
	}
	v, err := b.freeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	s := seating{g.Terms.Control, [2]ids.Member{g.Players[0].ID, g.Players[1].ID}}
	return b.seat(ctx, c, v, s, func(ctx context.Context, place host.Place) (answer, error) {
		// A tournament may follow its game, and whether one pairing gets a thread is settled for each.
		if g.Round.Tournament != 0 {
			place.Threads = place.Threads || v.rooms[0].ownThread && !v.rooms[0].tooSlowFor(s.control)
		}
		return followOn(view.Continued(place.Channel), b.host.Rehome(ctx, c.request, g.ID, place))
	})
}

func (b *shardBot) pgn(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, orFinished)
	if err != nil {
		return nil, err
	}
	return reply(view.PGN(g))
}

func (b *shardBot) replay(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, orFinished)
	if err != nil {
		return nil, err
	}
	s, err := b.scene(ctx, g, c.User.ID)
	if err != nil {
		return nil, err
	}
	if err := c.reserve(gifPerPly * fair.Bytes(g.Line.Len())); err != nil {
		return nil, err
	}
	return c.replyWithFiles(view.Replay(s, c.User.ID))
}

func (b *shardBot) follow(ctx context.Context, c *call) (answer, error) {
	g, err := b.host.Game(ctx, c.Guild, c.control.Game)
	return func(ctx context.Context, c *call) error {
		if !g.Home.InThread() || b.discord.AddToThread(ctx, g.Home.Channel, c.User.ID) != nil {
			return c.Reply(ctx, view.CannotFollow(g))
		}
		return c.Reply(ctx, view.Following(g))
	}, err
}

func (b *shardBot) games(ctx context.Context, c *call) (answer, error) {
	named, _ := c.Member("member")
	if all, _ := c.Bool("all"); all {
		return b.listGames(ctx, c, 0)
	}
	return b.listGames(ctx, c, cmp.Or(named.ID, c.User.ID))
}

func (b *shardBot) turnPage(ctx context.Context, c *call) (answer, error) {
	whose, _, _ := strings.Cut(c.control.Detail, ":")
	member, _ := ids.Parse[ids.Member](whose)
	return b.listGames(ctx, c, member)
}

// listGames lists a member's games, or with no member the server's.
func (b *shardBot) listGames(ctx context.Context, c *call, member ids.Member) (answer, error) {
	if member == 0 {
		return b.slowly(b.listServerGames)(ctx, c)
	}
	games, err := b.host.InProgress(ctx, c.Guild, member)
	return followOn(view.Games(games, member, c.User.ID, int(c.control.Serial), b.host.Now(c.Guild)), err)
}

func (b *shardBot) listServerGames(ctx context.Context, c *call) (answer, error) {
	games, err := b.host.InProgress(ctx, c.Guild, 0)
	return followOn(view.ServerGames(games, int(c.control.Serial), b.host.Now(c.Guild)), err)
}

func (b *shardBot) help(context.Context, *call) (answer, error) {
	return reply(view.Help(b.prefix, b.session.Load().ReadsMessages))
}
