package bot

import (
	"cmp"
	"context"
	"strings"

	"pawnpost/bot/internal/view"
	"pawnpost/storage/ids"
)

func (b *Bot) lookRoutes(r *routes) {
	which := []option{b.gameOption(orFinished)}
	r.add(
		command{name: "board", description: "See the board from your side, privately", options: which, run: b.board},
		command{name: "pgn", description: "Download a game as a PGN file", options: which, run: b.pgn},
		command{name: "games", description: "List games in progress, the most urgent first", run: b.games,
			options: []option{memberOption("member", "Whose games. The default is yours")}},
		command{name: "help", description: "How to play chess here", run: b.help},
	)
	r.byVerb[view.DownloadPGN] = b.pgn
	r.byVerb[view.TurnPage] = b.turnPage
	r.byVerb[view.ContinueHere] = b.continueHere
}

func (b *Bot) board(ctx context.Context, c *call) (answer, error) {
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

func (b *Bot) continueHere(ctx context.Context, c *call) (answer, error) {
	if err := canHost(c); err != nil {
		return nil, err
	}
	place := placeOf(c)
	if _, taken, err := b.host.ThreadGame(ctx, c.Guild, c.Channel); err != nil {
		return nil, err
	} else if taken {
		place.Channel, place.Threads = c.Parent, true
	}
	return followOn(view.Continued(place.Channel), b.host.Rehome(ctx, c.request, c.control.Game, place))
}

func (b *Bot) pgn(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, orFinished)
	if err != nil {
		return nil, err
	}
	return reply(view.PGN(g.Game))
}

func (b *Bot) games(ctx context.Context, c *call) (answer, error) {
	named, _ := c.Member("member")
	member := cmp.Or(named.ID, c.User.ID)
	games, err := b.host.InProgress(ctx, c.Guild, member)
	return reply(view.Games(games, member, c.User.ID, 0, b.host.Now(c.Guild)), err)
}

func (b *Bot) turnPage(ctx context.Context, c *call) (answer, error) {
	whose, _, _ := strings.Cut(c.control.Detail, ":")
	member, _ := ids.Parse[ids.Member](whose)
	member = cmp.Or(member, c.User.ID)
	games, err := b.host.InProgress(ctx, c.Guild, member)
	return followOn(view.Games(games, member, c.User.ID, int(c.control.Serial), b.host.Now(c.Guild)), err)
}

func (b *Bot) help(context.Context, *call) (answer, error) {
	return reply(view.Help(b.prefix, b.session.Load().ReadsMessages))
}
