package ratings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// TurnLeaderboard has the page as its Serial, and carries the pool.
const TurnLeaderboard chat.Verb = "leaders"

const (
	leadersPerPage  = 15
	provisionalNote = "A ? marks a rating that is still settling."
)

func results(s storage.Standing) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", s.Wins, s.Draws, s.Losses)
}

// Leaderboard is one page of all who are rated in a pool, provisionally or not.
func Leaderboard(members []storage.Member, pool Pool, viewer ids.Member, asked int, now time.Time) discord.Message {
	members = slices.DeleteFunc(slices.Clone(members), func(m storage.Member) bool { return pool.Standing(m).Games() == 0 })
	if len(members) == 0 {
		how := map[Pool]string{
			CorrespondencePool: "/challenge someone", LivePool: "try `/challenge time:5+3`", PuzzlePool: "try `/puzzle next`",
		}
		return chat.Say("Nobody here has a %s rating yet. To be the first, %s.", strings.TrimSuffix(string(pool), "s"), how[pool])
	}
	slices.SortStableFunc(members, func(a, b storage.Member) int {
		return cmp.Compare(pool.Standing(b).Rating.Value, pool.Standing(a).Rating.Value)
	})
	shown, page := chat.Paged(members, leadersPerPage, asked)
	footer := chat.TODO.PageFooter(page)
	var entries []string
	for i, m := range shown {
		standing := pool.Standing(m)
		record := results(standing)
		if pool == PuzzlePool {
			record = fmt.Sprintf("%d of %d solved", standing.Wins, standing.Games())
		}
		entries = append(entries, fmt.Sprintf("`%2d` **%s** %s · %s", page.Index*leadersPerPage+i+1, chat.Points(standing.Rating, now), chat.TODO.Name(game.Player{Name: m.Name}), record))
	}
	var own string
	if rank := slices.IndexFunc(members, func(m storage.Member) bool { return m.ID == viewer }); rank >= 0 {
		own = fmt.Sprintf("You are number %d of %d.", rank+1, len(members))
	}
	return discord.Message{
		Text: own, Rows: chat.TODO.Pager(chat.Control{Verb: TurnLeaderboard, Detail: string(pool)}, page),
		Embeds: []discord.Embed{{Title: "Leaderboard: " + string(pool), Text: chat.Lines(entries...), Footer: chat.Joined(" · ", footer, provisionalNote), Color: chat.Accent}},
	}
}
