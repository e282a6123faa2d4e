package leagues

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
)

// mostNamed bounds the newcomers that a message lists.
const mostNamed = 16

var isSeasonKey = regexp.MustCompile(`^\d{1,20}\.\d{1,9}$`).MatchString

// showStandings shows the reader's own division, or else the highest.
func showStandings(_ context.Context, c *chat.Call, r record) (chat.Answer, error) {
	d, _ := r.Value.DivisionOf(c.User.ID)
	return chat.Reply(standings(c, r, max(d, 0)))
}

// showSeason serves the buttons that name a season, which may be long over.
func (f *feature) showSeason(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	key, _, _ := strings.Cut(c.Control.Detail, ":")
	if !isSeasonKey(key) {
		return nil, errNoLeague
	}
	r, err := f.read(ctx, c.Guild, current)
	if err == nil && string(seasonKey(r.Value.ID, r.Value.Season)) != key {
		r, err = f.read(ctx, c.Guild, storage.RecordKey(key))
	}
	switch {
	case err != nil:
		return nil, err
	case r.Value.ID == 0:
		return nil, league.ErrEnded
	case c.Control.Verb == seasonVerb:
		return showStandings(ctx, c, r)
	default:
		return chat.FollowOn(standings(c, r, int(c.Control.Serial)))
	}
}

// standings has one division on a page.
func standings(c *chat.Call, r record, asked int) (m discord.Message, err error) {
	l, v := r.Value, c.Voice
	var news string
	if r.Key == current {
		news = chat.Lines(stage(v, l), newcomers(v, l))
	}
	// The league's post may be far up the channel by now.
	if _, joined := l.Member(c.User.ID); r.Key == current && l.Stage != league.Ended && !joined {
		m.Rows = chat.Rows(v.Button("leagues.join", discord.Success, on(l, joinVerb)))
	}
	if l.Season == 0 {
		m.Text = chat.Lines("🏅 "+title(l), news)
		return m, nil
	}
	_, page := chat.Paged(l.Divisions, 1, asked)
	d, season := page.Index, strconv.Itoa(l.Season)
	m.Text = chat.Lines(v.T("leagues.headline", "League", title(l), "Season", season, "Division", strconv.Itoa(d+1), "Divisions", strconv.Itoa(page.Of)), news)
	m.Rows = append(v.Pager(chat.Control{Verb: divisionVerb, Detail: string(seasonKey(l.ID, l.Season))}, page), m.Rows...)
	table := l.Divisions[d].Crosstable()
	if struck := len(l.Divisions[d].Entrants) - len(table.Rows); struck > 0 {
		m.Text = chat.Lines(m.Text, chat.Small(v.N("leagues.struck", struck)))
	}
	if len(table.Rows) == 0 {
		return m, nil
	}
	up, _, down := l.Moves(d)
	var lines []string
	for i, row := range table.Rows {
		player := row.Entrant.Player
		name, note := v.Name(player), ""
		if player.ID == c.User.ID {
			name = chat.Bold(name)
		}
		switch {
		case l.Stage == league.Ended:
		case !l.Stays(player.ID):
			note = v.T("leagues.dropped-out")
		case table.Rows[0].Points == 0 && l.Stage == league.Playing:
		case slices.Contains(up, player):
			note = v.T("leagues.promotion")
		case slices.Contains(down, player):
			note = v.T("leagues.relegation")
		}
		lines = append(lines, chat.Joined(" · ", fmt.Sprintf("`%2d` %s: **%s**", i+1, name, tournaments.Score(row.Points)), note))
	}
	picture, err := crosstable(v, l.Name, table)
	m.Embeds = []discord.Embed{{Text: chat.Lines(lines...), Image: picture.Name, Footer: v.T("leagues.key"), Color: chat.Accent}}
	m.Files = []discord.File{picture}
	return m, err
}

func newcomers(v chat.Voice, l stored) string {
	var named []string
	var waiting []game.Player
	for _, m := range l.Members {
		if m.New {
			waiting = append(waiting, m.Player)
		}
	}
	if len(waiting) == 0 {
		return ""
	}
	for _, p := range waiting[:min(len(waiting), mostNamed)] {
		named = append(named, v.Name(p))
	}
	if more := len(waiting) - len(named); more > 0 {
		named = append(named, v.N("leagues.more", more))
	}
	return v.N("leagues.newcomers", len(waiting), "Players", v.And(named), "Season", strconv.Itoa(l.Season+1))
}

func crosstable(v chat.Voice, name string, table tournament.Crosstable) (discord.File, error) {
	drawn := render.Table{Title: chat.Plain(name), Head: []string{"#", v.T("leagues.table.player")}, NameColumn: 1, Wording: v.Pictures()}
	for i, row := range table.Rows {
		number := strconv.Itoa(i + 1)
		row.Cells[i] = "•"
		drawn.Head = append(drawn.Head, number)
		drawn.Rows = append(drawn.Rows, slices.Concat([]string{number, v.PlainName(row.Entrant.Player)}, row.Cells, []string{tournaments.Score(row.Points), row.SonnebornBerger.String()}))
	}
	drawn.Head = append(drawn.Head, v.T("leagues.table.points"), v.T("leagues.table.sonneborn-berger"))
	return tournaments.CrosstableFile(v, drawn, table)
}
