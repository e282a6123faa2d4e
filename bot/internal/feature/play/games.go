package play

import (
	"context"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const gamesPerPage = 10

func (f *feature) games(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if all, _ := c.Bool("all"); all {
		return f.listGames(ctx, c, 0)
	}
	return f.listGames(ctx, c, c.Subject().ID)
}

func (f *feature) gamesPage(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	whose, _, _ := strings.Cut(c.Control.Detail, ":")
	member, _ := ids.Parse[ids.Member](whose)
	return f.listGames(ctx, c, member)
}

// listGames shows a page of a member's games in progress, or with no member of the server's.
func (f *feature) listGames(ctx context.Context, c *chat.Call, member ids.Member) (chat.Answer, error) {
	if member == 0 {
		return f.Slowly(f.listServerGames)(ctx, c)
	}
	games, err := f.InProgress(ctx, c.Guild, member)
	none, heading, toMove := i18n.ID("chat.no-games"), i18n.ID("play.games.yours"), i18n.ID("play.games.your-move")
	if member != c.User.ID {
		none, heading, toMove = "play.games.they-have-none", "play.games.theirs", "play.games.their-move"
	}
	if len(games) == 0 {
		return chat.FollowOn(c.Say(none, "Member", c.MentionMember(member)), err)
	}
	looks, looksErr := f.LooksOf(ctx, c)
	shown, page := chat.Paged(games, gamesPerPage, int(c.Control.Serial))
	list := gameList(looks, shown, member, toMove, f.Now(c.Guild))
	list.Footer = c.PageFooter(page)
	waiting, rows := len(host.Waiting(games, member)), c.Pager(chat.Control{Verb: turnPage, Detail: ids.Format(member)}, page)
	if waiting > 0 && member == c.User.ID {
		rows = append(chat.Rows(nextGameButton(c.Voice)), rows...)
	}
	return chat.FollowOn(discord.Message{
		Text:   c.N(heading, waiting, "Games", c.N("play.games.count", len(games))),
		Embeds: []discord.Embed{list},
		Rows:   rows,
	}, err, looksErr)
}

func (f *feature) listServerGames(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	games, err := f.InProgress(ctx, c.Guild, 0)
	if len(games) == 0 {
		return chat.FollowOn(c.Say("play.games.server-has-none"), err)
	}
	shown, page := chat.Paged(games, gamesPerPage, int(c.Control.Serial))
	now := f.Now(c.Guild)
	var entries []string
	for _, g := range shown {
		move := c.T("play.games.move", "Number", strconv.Itoa(g.Position().MoveNumber()))
		entries = append(entries, chat.Joined(" · ", c.GameLink(g), c.VariantTerm(g.Variant()), move, timeState(c.Voice, g, now)))
	}
	return chat.FollowOn(discord.Message{
		Text:   c.N("play.games.server", len(games)),
		Embeds: []discord.Embed{{Text: chat.Lines(entries...), Footer: c.PageFooter(page), Color: chat.Accent}},
		Rows:   c.Pager(chat.Control{Verb: turnPage, Detail: "0"}, page),
	}, err)
}

// gameList lists a page of a member's games at most. toMove marks those that wait for them.
func gameList(v chat.Looks, games []storage.Game, member ids.Member, toMove i18n.ID, now game.Now) discord.Embed {
	var entries []string
	for _, g := range games[:min(len(games), gamesPerPage)] {
		side, _ := g.Side(member)
		state := i18n.ID("play.games.waiting")
		if g.Awaits(member) {
			state = toMove
		}
		move := v.T("play.games.side-and-move", "Side", v.Color(side), "Number", strconv.Itoa(g.Position().MoveNumber()))
		entries = append(entries, chat.Joined(" · ", v.T(state), v.GameLinkFor(side, g), v.VariantTerm(g.Variant()), move, timeState(v.Voice, g, now)), particulars(v, g))
	}
	return discord.Embed{Text: chat.Lines(entries...), Color: chat.Accent}
}

// particulars tell a game from others against the same opponent.
func particulars(l chat.Looks, g storage.Game) string {
	// Ten games have to fit in an embed.
	const longestName = 40
	known, _ := opening.Of(g.Line)
	moves := chat.Scene{Game: g, Looks: l}.LastMoves(2)
	return "↳ " + chat.Joined(" · ", moves, discord.Clip(chat.Joined(" ", known.ECO, known.Name), longestName), l.T("play.games.begun", "Date", chat.Date(g.Started)))
}

func timeState(v chat.Voice, g storage.Game, now game.Now) string {
	vacation, away := g.Away(g.ToMove(), now.At)
	switch ends, runs := g.Deadline(now.Outages); {
	case g.Home.Trouble != "":
		return v.T("play.games.on-hold")
	case away && !g.Clock.Overdue:
		return v.T("play.games.paused", "Date", chat.Date(vacation.Until))
	case runs && g.Clock.Overdue:
		return v.T("play.games.overdue")
	case runs:
		return v.T("play.games.due", "When", chat.Countdown(ends))
	default:
		return ""
	}
}
