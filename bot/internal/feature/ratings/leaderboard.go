package ratings

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// turnLeaderboard has the page as its Serial, and carries the pool.
const turnLeaderboard chat.Verb = "leaders"

const leadersPerPage = 15

// leaderboard shows one page of all who are rated in a pool, provisionally or not.
func (f *feature) leaderboard(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	onButton, _, _ := strings.Cut(c.Control.Detail, ":")
	pool := chat.OneOf(cmp.Or(c.Text("pool"), onButton), pools...)
	members, err := f.Store.Members(ctx, c.Guild)
	members = slices.DeleteFunc(members, func(m storage.Member) bool { return pool.Standing(m).Games() == 0 })
	if err != nil || len(members) == 0 {
		return chat.FollowOn(c.Say("ratings.nobody."+i18n.ID(pool)), err)
	}
	slices.SortStableFunc(members, func(a, b storage.Member) int {
		return cmp.Compare(pool.Standing(b).Rating.Value, pool.Standing(a).Rating.Value)
	})
	shown, page := chat.Paged(members, leadersPerPage, int(c.Control.Serial))
	var entries []string
	for i, m := range shown {
		standing := pool.Standing(m)
		record := results(c.Voice, standing)
		if pool == puzzlePool {
			record = c.N("ratings.solved", standing.Games(), "Solved", strconv.Itoa(standing.Wins))
		}
		rank, points := page.Index*leadersPerPage+i+1, chat.Points(standing.Rating, c.ID.Time())
		entries = append(entries, fmt.Sprintf("`%2d` **%s** %s · %s", rank, points, c.Name(game.Player{Name: m.Name}), record))
	}
	board := discord.Message{Rows: c.Pager(chat.Control{Verb: turnLeaderboard, Detail: string(pool)}, page), Embeds: []discord.Embed{{
		Title: c.T("ratings.leaderboard." + i18n.ID(pool)), Text: chat.Lines(entries...), Color: chat.Accent,
		Footer: chat.Joined(" · ", c.PageFooter(page), c.T("ratings.provisional")),
	}}}
	if at := slices.IndexFunc(members, func(m storage.Member) bool { return m.ID == c.User.ID }); at >= 0 {
		board.Text = c.T("ratings.your-rank", "Rank", strconv.Itoa(at+1), "Total", strconv.Itoa(len(members)))
	}
	return chat.FollowOn(board)
}

func results(v chat.Voice, s storage.Standing) string {
	return strings.Join([]string{v.N("ratings.wins", s.Wins), v.N("ratings.draws", s.Draws), v.N("ratings.losses", s.Losses)}, ", ")
}
