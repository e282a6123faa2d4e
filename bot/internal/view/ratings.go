package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// TurnLeaderboard has the page as its Serial, and carries the pool.
const TurnLeaderboard Verb = "leaders"

const (
	leadersPerPage  = 15
	provisionalNote = "A ? marks a rating that is still settling."
)

// ratingChanges shows what a result did to both ratings, if it was rated.
func ratingChanges(g storage.Game) string {
	if !g.Rated() {
		return ""
	}
	var sides []string
	for side, change := range g.Ratings {
		sides = append(sides, fmt.Sprintf("%s %s (%s)", name(g.Players[side]), points(change.After, g.Ended), gain(change)))
	}
	return "📈 " + strings.Join(sides, " · ")
}

func gain(change storage.RatingChange) string {
	return strings.Replace(fmt.Sprintf("%+d", change.After.Points()-change.Before.Points()), "-", "−", 1)
}

// GameResult is a game's entry in the results channel.
func GameResult(g storage.Game) discord.Message {
	return discord.Message{Text: lines(linked(pairing(g.Game, name), g), "**"+Result(g.Game)+"**", ratingChanges(g), small(occasion(g)))}
}

func results(s storage.Standing) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", s.Wins, s.Draws, s.Losses)
}

// Leaderboard is one page of all who are rated in a pool, provisionally or not.
func Leaderboard(members []storage.Member, pool host.Pool, viewer ids.Member, page int, now time.Time) discord.Message {
	members = slices.DeleteFunc(slices.Clone(members), func(m storage.Member) bool { return pool.Standing(m).Games() == 0 })
	if len(members) == 0 {
		how := map[host.Pool]string{
			host.CorrespondencePool: "/challenge someone", host.LivePool: "try `/challenge time:5+3`", host.PuzzlePool: "try `/puzzle next`",
		}
		return say("Nobody here has a %s rating yet. To be the first, %s.", strings.TrimSuffix(string(pool), "s"), how[pool])
	}
	slices.SortStableFunc(members, func(a, b storage.Member) int {
		return cmp.Compare(pool.Standing(b).Rating.Value, pool.Standing(a).Rating.Value)
	})
	shown, page, pages, footer := paged(members, leadersPerPage, page)
	var entries []string
	for i, m := range shown {
		standing := pool.Standing(m)
		record := results(standing)
		if pool == host.PuzzlePool {
			record = fmt.Sprintf("%d of %d solved", standing.Wins, standing.Games())
		}
		entries = append(entries, fmt.Sprintf("`%2d` **%s** %s · %s", page*leadersPerPage+i+1, points(standing.Rating, now), name(game.Player{Name: m.Name}), record))
	}
	var own string
	if rank := slices.IndexFunc(members, func(m storage.Member) bool { return m.ID == viewer }); rank >= 0 {
		own = fmt.Sprintf("You are number %d of %d.", rank+1, len(members))
	}
	return discord.Message{
		Text: own, Rows: pager(Control{Verb: TurnLeaderboard, Detail: string(pool)}, page, pages),
		Embeds: []discord.Embed{{Title: "Leaderboard: " + string(pool), Text: lines(entries...), Footer: joined(" · ", footer, provisionalNote), Color: accent}},
	}
}
