package play

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const gamesPerPage = 10

// Games is one page of a member's games in progress, in the order given.
func Games(games []storage.Game, member, viewer ids.Member, asked int, now game.Now) discord.Message {
	if len(games) == 0 {
		if member == viewer {
			return chat.TODO.Say("chat.no-games")
		}
		return chat.Say("%s has no games in progress. You could /challenge them.", chat.TODO.MentionMember(member))
	}
	shown, page := chat.Paged(games, gamesPerPage, asked)
	footer := chat.TODO.PageFooter(page)
	whose, waiting := "your", 0
	if member != viewer {
		whose = "their"
	}
	for _, g := range games {
		if g.Awaits(member) {
			waiting++
		}
	}
	m := chat.Say("%s in progress, %d waiting for %s move.", chat.Count(len(games), "game"), waiting, whose)
	m.Embeds = []discord.Embed{gameList(shown, member, whose, now)}
	m.Embeds[0].Footer, m.Rows = footer, chat.TODO.Pager(chat.Control{Verb: turnPageVerb, Detail: ids.Format(member)}, page)
	return m
}

// ServerGames is one page of all the games in progress in a server.
func ServerGames(games []storage.Game, asked int, now game.Now) discord.Message {
	if len(games) == 0 {
		return chat.Say("No game is on in this server. Start one with /challenge.")
	}
	shown, page := chat.Paged(games, gamesPerPage, asked)
	footer := chat.TODO.PageFooter(page)
	var entries []string
	for _, g := range shown {
		entries = append(entries, chat.Joined(" · ", chat.TODO.GameLink(g), fmt.Sprintf("move %d", g.Position().MoveNumber()), timeState(g, now)))
	}
	m := chat.Say("%s in progress in this server. Open one to watch.", chat.Count(len(games), "game"))
	m.Embeds = []discord.Embed{{Text: chat.Lines(entries...), Footer: footer, Color: chat.Accent}}
	m.Rows = chat.TODO.Pager(chat.Control{Verb: turnPageVerb, Detail: "0"}, page)
	return m
}

func gameList(games []storage.Game, member ids.Member, whose string, now game.Now) discord.Embed {
	var entries []string
	for _, g := range games[:min(len(games), gamesPerPage)] {
		side, _ := g.Side(member)
		state := "⏸️ Waiting"
		if g.Awaits(member) {
			state = "▶️ **" + chat.Capitalised(whose) + " move**"
		}
		entries = append(entries, chat.Joined(" · ", state, chat.TODO.GameLinkFor(side, g),
			fmt.Sprintf("%s, move %d", side, g.Position().MoveNumber()), timeState(g, now)))
	}
	return discord.Embed{Text: chat.Lines(entries...), Color: chat.Accent}
}

func timeState(g storage.Game, now game.Now) string {
	vacation, away := g.Away(g.ToMove(), now.At)
	switch ends, runs := g.Deadline(now.Outages); {
	case g.Home.Trouble != "":
		return "⚠️ on hold, see /board"
	case away && !g.Clock.Overdue:
		return "🏖️ paused until " + chat.Date(vacation.Until)
	case runs && g.Clock.Overdue:
		return "out of time"
	case runs:
		return "due " + chat.Countdown(ends)
	default:
		return ""
	}
}

func (f *feature) games(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	named, _ := c.Member("member")
	if all, _ := c.Bool("all"); all {
		return f.listGames(ctx, c, 0)
	}
	return f.listGames(ctx, c, cmp.Or(named.ID, c.User.ID))
}

func (f *feature) turnPage(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	whose, _, _ := strings.Cut(c.Control.Detail, ":")
	member, _ := ids.Parse[ids.Member](whose)
	return f.listGames(ctx, c, member)
}

// listGames lists a member's games, or with no member the server's.
func (f *feature) listGames(ctx context.Context, c *chat.Call, member ids.Member) (chat.Answer, error) {
	if member == 0 {
		return f.Slowly(f.listServerGames)(ctx, c)
	}
	games, err := f.InProgress(ctx, c.Guild, member)
	return chat.FollowOn(Games(games, member, c.User.ID, int(c.Control.Serial), f.Now(c.Guild)), err)
}

func (f *feature) listServerGames(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	games, err := f.InProgress(ctx, c.Guild, 0)
	return chat.FollowOn(ServerGames(games, int(c.Control.Serial), f.Now(c.Guild)), err)
}
