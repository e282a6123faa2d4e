package ratings

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// These verbs have the page as their Serial, and carry the pool.
const (
	turnLeaderboard  chat.Verb = "leaders"
	shareLeaderboard chat.Verb = "shareleaders"
)

const leadersPerPage = 15

// ranking has all who are rated in a pool, provisionally or not, and are not barred, the highest first.
type ranking struct {
	pool    Pool
	members []storage.Member
}

// ranking reads the pool that a call names, and refuses if nobody is rated in it.
func (f *feature) ranking(ctx context.Context, c *chat.Call) (ranking, error) {
	onButton, _, _ := strings.Cut(c.Control.Detail, ":")
	pool := chat.OneOf(cmp.Or(c.Text("pool"), onButton), pools...)
	r, err := f.rank(ctx, c.Guild, pool)
	if err == nil && len(r.members) == 0 {
		err = chat.Said{Text: pool.nobody(c.Voice)}
	}
	return r, err
}

// LeaderboardControl opens a pool's leaderboard for whoever presses it. mark sets its message apart from all others.
func LeaderboardControl(pool Pool, mark storage.RecordKey) chat.Control {
	return chat.Control{Verb: turnLeaderboard, Detail: string(pool) + ":" + string(mark)}
}

func (f *feature) rank(ctx context.Context, guild ids.Guild, pool Pool) (ranking, error) {
	server, err := f.Store.Server(ctx, guild)
	if err != nil {
		return ranking{}, err
	}
	members, err := f.Store.Members(ctx, guild)
	members = slices.DeleteFunc(members, func(m storage.Member) bool {
		return pool.Standing(m).Games() == 0 || slices.Contains(server.Club.Barred, m.ID)
	})
	slices.SortStableFunc(members, func(a, b storage.Member) int {
		return cmp.Compare(pool.Standing(b).Rating.Value, pool.Standing(a).Rating.Value)
	})
	return ranking{pool, members}, err
}

// rankOf is zero for a member who is not rated.
func (r ranking) rankOf(member ids.Member) int {
	return 1 + slices.IndexFunc(r.members, func(m storage.Member) bool { return m.ID == member })
}

// card shows a page, counted from 0.
func (r ranking) card(v chat.Voice, index int, now time.Time) (discord.Embed, chat.Page) {
	shown, page := chat.Paged(r.members, leadersPerPage, index)
	var entries []string
	for i, m := range shown {
		standing := r.pool.Standing(m)
		record := results(v, standing)
		if r.pool == puzzlePool {
			record = v.N("ratings.solved", standing.Games(), "Solved", strconv.Itoa(standing.Wins))
		}
		rank, points := page.Index*leadersPerPage+i+1, chat.Points(standing.Rating, now)
		entries = append(entries, fmt.Sprintf("`%2d` **%s** %s · %s", rank, points, v.Name(game.Player{Name: m.Name}), record))
	}
	return discord.Embed{
		Title: r.pool.leaderboardTitle(v), Text: chat.Lines(entries...), Color: chat.Accent,
		Footer: chat.Joined(" · ", v.PageFooter(page), v.T("ratings.provisional")),
	}, page
}

func (f *feature) leaderboard(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	r, err := f.ranking(ctx, c)
	if err != nil {
		return nil, err
	}
	card, page := r.card(c.Voice, int(c.Control.Serial), c.ID.Time())
	board := discord.Message{Embeds: []discord.Embed{card}}
	if rank := r.rankOf(c.User.ID); rank > 0 {
		board.Text = c.T("ratings.your-rank", "Rank", strconv.Itoa(rank), "Total", strconv.Itoa(len(r.members)))
	}
	var buttons []discord.Button
	for _, row := range c.Pager(chat.Control{Verb: turnLeaderboard, Detail: string(r.pool)}, page) {
		buttons = append(buttons, row.Buttons...)
	}
	share := c.ShareButton(chat.Control{Verb: shareLeaderboard, Serial: uint32(page.Index), Detail: string(r.pool)})
	board.Rows = chat.Rows(append(buttons, share)...)
	return chat.FollowOn(board)
}

func (f *feature) shareLeaderboard(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	r, err := f.ranking(ctx, c)
	if err != nil {
		return nil, err
	}
	card, _ := r.card(f.VoiceIn(c.Guild), int(c.Control.Serial), c.ID.Time())
	return f.ShareCard(c, discord.Message{Embeds: []discord.Embed{card}})
}

func results(v chat.Voice, s storage.Standing) string {
	return strings.Join([]string{v.N("ratings.wins", s.Wins), v.N("ratings.draws", s.Draws), v.N("ratings.losses", s.Losses)}, ", ")
}
