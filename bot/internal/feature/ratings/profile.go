package ratings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/rating"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// ProfileGames is how many of a member's latest games a profile goes by.
	ProfileGames = 1000
	// HistoryGames is how many a history lists, besides its file.
	HistoryGames = 10
	favourites   = 3
)

// Summary is what a profile needs of a finished game. Its Game has no moves.
type Summary struct {
	storage.Game
	// family is the opening's name without its variation, if it has one.
	family string
}

// Summarise drops a game's moves, which are nearly all of its memory.
func Summarise(g storage.Game) Summary {
	known, _ := opening.Of(g.Line)
	family, _, _ := strings.Cut(known.Name, ":")
	g.Line, g.Readings = chess.Line{}, nil
	return Summary{g, family}
}

func isForfeit(g storage.Game) bool { return g.Result() != g.Outcome.Result }

// career is a member's decided games against people, the latest first.
type career struct {
	member ids.Member
	games  []Summary
}

func (c career) side(g storage.Game) chess.Color {
	side, _ := g.Side(c.member)
	return side
}

func (c career) score(g storage.Game) rating.Score { return ScoreOf(g.Result(), c.side(g)) }

func (c career) record(games []Summary) string {
	counts := map[rating.Score]int{}
	for _, g := range games {
		counts[c.score(g.Game)]++
	}
	return results(storage.Standing{Wins: counts[rating.Win], Draws: counts[rating.Draw], Losses: counts[rating.Loss]})
}

func (c career) streak() string {
	var current, best, run int
	for i, g := range c.games {
		if run++; c.score(g.Game) != rating.Win {
			run = 0
		}
		if best = max(best, run); run == i+1 {
			current = run
		}
	}
	if best == 0 {
		return ""
	}
	return fmt.Sprintf("Wins in a row: %d now, %d at best", current, best)
}

// grouped lists the largest groups of games with their records. key gives "" to leave a game out.
func (c career) grouped(key, label func(Summary) string) string {
	groups := map[string][]Summary{}
	for _, g := range c.games {
		if k := key(g); k != "" {
			groups[k] = append(groups[k], g)
		}
	}
	keys := slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), strings.Compare(a, b)) })
	var entries []string
	for _, k := range keys[:min(len(keys), favourites)] {
		entries = append(entries, label(groups[k][0])+": "+c.record(groups[k]))
	}
	return chat.Lines(entries...)
}

func (c career) openings() string {
	family := func(g Summary) string {
		if g.family == "" || isForfeit(g.Game) {
			return ""
		}
		return fmt.Sprintf("%s, as %s", g.family, c.side(g.Game))
	}
	return c.grouped(family, family)
}

// headToHead is against the viewer, or for their own profile against those whom they play most.
func (c career) headToHead(viewer ids.Member) string {
	opponent := func(g Summary) game.Player { return g.Players[c.side(g.Game).Other()] }
	return c.grouped(func(g Summary) string {
		if id := opponent(g).ID; id != 0 && (viewer == c.member || viewer == id) {
			return ids.Format(id)
		}
		return ""
	}, func(g Summary) string { return "Against " + chat.TODO.Name(opponent(g)) })
}

func (c career) chart() (chart render.RatingChart) {
	for _, pool := range [...]Pool{CorrespondencePool, LivePool} {
		series := render.RatingSeries{Name: chat.Capitalised(string(pool))}
		for _, g := range slices.Backward(c.games) {
			if !g.Rated() || PoolOf(g.Terms.Control) != pool {
				continue
			}
			change := g.Ratings[c.side(g.Game)]
			if series.Points == nil {
				series.Points = []render.RatingPoint{{At: g.Started, Rating: change.Before.Points()}}
			}
			series.Points = append(series.Points, render.RatingPoint{At: g.Ended, Rating: change.After.Points()})
		}
		if series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}

// Profile sums up a member's ratings, and their latest finished games against people.
func Profile(who game.Player, m storage.Member, finished []Summary, viewer ids.Member, now time.Time) (discord.Message, error) {
	c := career{m.ID, slices.DeleteFunc(slices.Clone(finished), func(g Summary) bool {
		return g.Result() == chess.Undecided || g.Has(game.Computer)
	})}
	card := discord.Embed{Title: chat.TODO.Name(who), Color: chat.Accent, Footer: provisionalNote}
	for _, pool := range [...]Pool{CorrespondencePool, LivePool, PuzzlePool} {
		if standing := pool.Standing(m); standing.Games() > 0 {
			played := chat.Count(standing.Games(), "game")
			if pool == PuzzlePool {
				played = chat.Count(standing.Games(), "puzzle")
			}
			card.Fields = append(card.Fields, discord.Field{
				Name: chat.Capitalised(string(pool)), Inline: true, Text: fmt.Sprintf("**%s** after %s", chat.Points(standing.Rating, now), played),
			})
		}
	}
	if len(c.games) == 0 && len(card.Fields) == 0 {
		return chat.Say("%s has no results here yet. /challenge starts a game, and `/puzzle next` gives a puzzle.", chat.TODO.Name(who)), nil
	}
	if len(c.games) > 0 {
		card.Fields = slices.DeleteFunc(append(card.Fields,
			discord.Field{Name: "Record", Text: chat.Lines(c.record(c.games), c.streak())},
			discord.Field{Name: "Favourite openings", Text: c.openings()},
			discord.Field{Name: "Head to head", Text: c.headToHead(viewer)},
		), func(f discord.Field) bool { return f.Text == "" })
	}
	if len(finished) == ProfileGames {
		card.Footer += fmt.Sprintf(" The record is of the latest %d games.", ProfileGames)
	}
	chart := c.chart()
	if chart.Series == nil {
		return discord.Message{Embeds: []discord.Embed{card}}, nil
	}
	picture, err := chart.PNG()
	card.Image = "ratings.png"
	return discord.Message{Embeds: []discord.Embed{card}, Files: []discord.File{{Name: card.Image, AltText: chart.AltText(), Data: picture}}}, err
}

// History lists a member's latest finished games, above the file that has them all.
func History(who game.Player, latest []storage.Game) discord.Message {
	if len(latest) == 0 {
		return chat.Say("%s has no finished games here yet. /challenge starts one.", chat.TODO.Name(who))
	}
	c := career{member: who.ID}
	var entries []string
	for _, g := range latest {
		outcome, change := "➖ No result", ""
		if g.Result() != chess.Undecided {
			outcome = map[rating.Score]string{rating.Win: "🏆 Won", rating.Draw: "🤝 Drew", rating.Loss: "🏳️ Lost"}[c.score(g)]
		}
		if isForfeit(g) {
			outcome += " by forfeit"
		}
		if g.Rated() {
			change = chat.Gain(g.Ratings[c.side(g)].After.Points() - g.Ratings[c.side(g)].Before.Points())
		}
		entries = append(entries, chat.Joined(" · ", outcome, chat.TODO.GameLinkFor(c.side(g), g), c.side(g).String(), change, chat.Countdown(g.Ended)))
	}
	m := chat.Say("These are the latest games of %s. The file has all their finished ones.", chat.TODO.Name(who))
	m.Embeds = []discord.Embed{{Text: chat.Lines(entries...), Color: chat.Accent}}
	return m
}
