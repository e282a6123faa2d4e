package ratings

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/rating"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// shareProfile carries the member whose profile it is.
const shareProfile chat.Verb = "shareprofile"

const (
	// profileGames is how many of a member's latest games a profile goes by.
	profileGames = 1000
	// historyGames is how many a history lists, besides its file.
	historyGames = 10
	favourites   = 3
	// chartLines is as many as a chart can tell apart.
	chartLines = 3
)

// summary is what a profile needs of a finished game. Its Game has no moves.
type summary struct {
	storage.Game
	// family is the opening's name without its variation, if it has one and the players chose it move by move.
	family  string
	variant chess.Variant
}

// summarise drops a game's moves, which are nearly all of its memory.
func summarise(g storage.Game) summary {
	var known opening.Opening
	if g.Given == 0 {
		known, _ = opening.Of(g.Line)
	}
	family, _, _ := strings.Cut(known.Name, ":")
	s := summary{g, family, g.Variant()}
	s.Line, s.Readings = chess.Line{}, nil
	return s
}

func isForfeit(g storage.Game) bool { return g.Result() != g.Outcome.Result }

// career is a member's decided games against people, the latest first.
type career struct {
	chat.Voice
	member ids.Member
	games  []summary
}

func (c career) side(g storage.Game) chess.Color {
	side, _ := g.Side(c.member)
	return side
}

func (c career) score(g storage.Game) rating.Score { return ScoreOf(g.Result(), c.side(g)) }

func (c career) record(games []summary) string {
	var standing storage.Standing
	for _, g := range games {
		tally(&standing, c.score(g.Game))
	}
	return results(c.Voice, standing)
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
	return c.T("ratings.streak", "Current", strconv.Itoa(current), "Best", strconv.Itoa(best))
}

// grouped lists the largest groups of games with their records. key gives "" to leave a game out.
func (c career) grouped(key, label func(summary) string) string {
	groups := map[string][]summary{}
	for _, g := range c.games {
		if k := key(g); k != "" {
			groups[k] = append(groups[k], g)
		}
	}
	keys := slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), strings.Compare(a, b)) })
	var entries []string
	for _, k := range keys[:min(len(keys), favourites)] {
		entries = append(entries, c.T("ratings.group", "Group", label(groups[k][0]), "Record", c.record(groups[k])))
	}
	return chat.Lines(entries...)
}

func (c career) openings() string {
	family := func(g summary) string {
		if g.family == "" || isForfeit(g.Game) {
			return ""
		}
		return c.T("ratings.opening-as", "Opening", g.family, "Side", c.Color(c.side(g.Game)))
	}
	return c.grouped(family, family)
}

// headToHead is against the viewer, or for their own profile against those whom they play most.
func (c career) headToHead(viewer ids.Member) string {
	opponent := func(g summary) game.Player { return g.Players[c.side(g.Game).Other()] }
	return c.grouped(func(g summary) string {
		if id := opponent(g).ID; id != 0 && (viewer == c.member || viewer == id) {
			return ids.Format(id)
		}
		return ""
	}, func(g summary) string { return c.T("ratings.against", "Opponent", c.Name(opponent(g))) })
}

// variants has a line for each variant played, with its rating if any game was rated.
func (c career) variants(m storage.Member, now time.Time) string {
	var entries []string
	for _, pool := range variantPools {
		var points, record string
		if standing := pool.Standing(m); standing.Games() > 0 {
			points = chat.Bold(chat.Points(standing.Rating, now))
		}
		if played := c.only(func(v chess.Variant) bool { return v == poolVariants[pool] }); len(played.games) > 0 {
			record = c.record(played.games)
		}
		if both := chat.Joined(" · ", points, record); both != "" {
			entries = append(entries, c.T("ratings.group", "Group", pool.name(c.Voice), "Record", both))
		}
	}
	return chat.Lines(entries...)
}

func (c career) only(counts func(chess.Variant) bool) career {
	c.games = slices.DeleteFunc(slices.Clone(c.games), func(g summary) bool { return !counts(g.variant) })
	return c
}

// chart has the standard pools that were played in, and then the latest variants for which there is room.
func (c career) chart() render.RatingChart {
	shown, points := slices.Clone(standardPools), map[Pool][]render.RatingPoint{}
	for _, g := range slices.Backward(c.games) {
		if !g.Rated() {
			continue
		}
		pool, change := PoolFor(g.variant, g.Terms.Control), g.Ratings[c.side(g.Game)]
		if points[pool] == nil {
			points[pool] = []render.RatingPoint{{At: g.Started, Rating: change.Before.Points()}}
		}
		points[pool] = append(points[pool], render.RatingPoint{At: g.Ended, Rating: change.After.Points()})
	}
	for _, g := range c.games {
		if pool := PoolFor(g.variant, g.Terms.Control); g.Rated() && !slices.Contains(shown, pool) {
			shown = append(shown, pool)
		}
	}
	chart := render.RatingChart{Wording: c.Pictures()}
	for _, pool := range shown {
		if points[pool] != nil && len(chart.Series) < chartLines {
			chart.Series = append(chart.Series, render.RatingSeries{Name: pool.name(c.Voice), Points: points[pool]})
		}
	}
	return chart
}

// fields keep the record and the streak to standard chess and Chess960. The head-to-head score is of all games.
func (c career) fields(viewer ids.Member) (fields []discord.Field) {
	standard, title := c.only(chess.Variant.IsOrthodox), c.T("ratings.record")
	if len(standard.games) < len(c.games) {
		title = c.T("ratings.record.standard")
	}
	if len(standard.games) > 0 {
		fields = []discord.Field{
			{Name: title, Text: chat.Lines(c.record(standard.games), standard.streak())},
			{Name: c.T("ratings.openings"), Text: standard.openings()},
		}
	}
	return append(fields, discord.Field{Name: c.T("ratings.head-to-head"), Text: c.headToHead(viewer)})
}

// ratingField has no text for a pool that a member has no rating in.
func ratingField(v chat.Voice, pool Pool, standing storage.Standing, now time.Time) discord.Field {
	field, points := discord.Field{Name: pool.name(v), Inline: true}, chat.Points(standing.Rating, now)
	switch {
	case standing.Games() > 0 && pool == puzzlePool:
		field.Text = v.N("ratings.after.puzzles", standing.Games(), "Rating", points)
	case standing.Games() > 0:
		field.Text = v.N("ratings.after.games", standing.Games(), "Rating", points)
	case standing.Start != 0:
		field.Text = v.T("ratings.to-start", "Rating", points)
	}
	return field
}

func (f *feature) profile(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	card, buttons, err := f.profileCard(ctx, c, c.Voice, who)
	card.Rows = chat.Rows(append(buttons, c.ShareButton(chat.Control{Verb: shareProfile, Detail: ids.Format(who.ID)}))...)
	return chat.Reply(card, err)
}

func (f *feature) shareProfile(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, err := ids.Parse[ids.Member](c.Control.Detail)
	if err != nil || !id.IsPerson() {
		return nil, chat.ErrUnknown
	}
	who := game.Player{ID: id}
	if id == c.User.ID {
		who = chat.PlayerOf(c.User)
	}
	card, buttons, err := f.profileCard(ctx, c, f.VoiceIn(c.Guild), who)
	if err != nil {
		return nil, err
	}
	return f.ShareCard(c, card, buttons...)
}

// profileCard sums up a member's ratings, trophies and latest finished games against people. It refuses
// if there are none. A member who is given without a name gets the one that they last played under.
func (f *feature) profileCard(ctx context.Context, c *chat.Call, v chat.Voice, who game.Player) (discord.Message, []discord.Button, error) {
	m, err := f.Store.Member(ctx, c.Guild, who.ID)
	finished, gamesErr := host.Latest(ctx, f.Reader, c.Guild, who.ID, profileGames, summarise)
	cabinet, trophiesErr := trophies.CabinetOf(ctx, f.Store, c.Guild, who.ID)
	if err := errors.Join(err, gamesErr, trophiesErr); err != nil {
		return discord.Message{}, nil, err
	}
	if len(finished) > 0 {
		side, _ := finished[0].Side(who.ID)
		m.Name = finished[0].Players[side].Name
	}
	who.Name = cmp.Or(who.Name, m.Name)
	card := discord.Embed{Title: v.Name(who), Color: chat.Accent, Footer: v.T("ratings.provisional")}
	if len(finished) == profileGames {
		card.Footer += " " + v.N("ratings.latest-only", profileGames)
	}
	played := career{v, who.ID, slices.DeleteFunc(finished, func(g summary) bool {
		return g.Result() == chess.Undecided || g.Has(game.Computer)
	})}
	for _, pool := range commonPools {
		card.Fields = append(card.Fields, ratingField(v, pool, pool.Standing(m), c.ID.Time()))
	}
	variants := discord.Field{Name: v.T("ratings.variants"), Text: played.variants(m, c.ID.Time())}
	won, buttons := cabinet.Summary(v)
	card.Fields = slices.DeleteFunc(slices.Concat(card.Fields, []discord.Field{variants}, won, played.fields(c.User.ID)),
		func(f discord.Field) bool { return f.Text == "" })
	if len(card.Fields) == 0 {
		return discord.Message{}, nil, c.Refuse("ratings.no-results", "Player", card.Title)
	}
	chart := played.chart()
	if chart.Series == nil {
		return discord.Message{Embeds: []discord.Embed{card}}, buttons, nil
	}
	picture, err := chart.PNG()
	card.Image = "ratings.png"
	return discord.Message{Embeds: []discord.Embed{card}, Files: []discord.File{{Name: card.Image, AltText: chart.AltText(), Data: picture}}}, buttons, err
}

// history lists a member's latest finished games, above a file that has them all.
func (f *feature) history(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	latest, err := f.Finished(ctx, c.Guild, who.ID, historyGames)
	if err != nil {
		return nil, err
	}
	intro := c.Say("ratings.no-history", "Player", c.Name(who))
	if len(latest) > 0 {
		intro = c.Say("ratings.history", "Player", c.Name(who))
		intro.Embeds = []discord.Embed{{Text: career{Voice: c.Voice, member: who.ID}.list(latest), Color: chat.Accent}}
	}
	return f.Export(who.Name, intro, func(ctx context.Context, add func(storage.Game) error) error {
		return f.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Member: who.ID, Finished: true}, add)
	})
}

func (c career) list(games []storage.Game) string {
	var entries []string
	for _, g := range games {
		side, outcome, change := c.side(g), i18n.ID("ratings.no-result"), ""
		if isForfeit(g) {
			outcome = map[rating.Score]i18n.ID{rating.Win: "ratings.won-by-forfeit", rating.Loss: "ratings.lost-by-forfeit"}[c.score(g)]
		} else if g.Result() != chess.Undecided {
			outcome = map[rating.Score]i18n.ID{rating.Win: "ratings.won", rating.Draw: "ratings.drew", rating.Loss: "ratings.lost"}[c.score(g)]
		}
		if g.Rated() {
			change = chat.Gain(g.Ratings[side].After.Points() - g.Ratings[side].Before.Points())
		}
		entries = append(entries, chat.Joined(" · ", c.T(outcome), c.GameLinkFor(side, g), c.VariantTerm(g.Variant()), c.Color(side), change, chat.Countdown(g.Ended)))
	}
	return chat.Lines(entries...)
}
