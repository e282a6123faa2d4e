package tournaments

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// standingsPerPage is how many players the text lists at once.
	standingsPerPage = 20
	// crosstablePerGame is about what a game adds to the picture of a crosstable.
	crosstablePerGame fair.Bytes = 500
)

// showStandings opens the reader's own copy, or turns its page.
func showStandings(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if err := reserveCrosstable(c, t); err != nil {
		return nil, err
	}
	m, err := standingsPage(c.Voice, t, reading{member: c.User.ID, page: int(c.Control.Serial)})
	if len(m.Files) > 0 {
		m.Rows[0].Buttons = append(m.Rows[0].Buttons, c.ShareButton(on(t, shareVerb)))
	}
	answer, err := c.ReplyWithFiles(m, err)
	if c.Control.Verb == standingsPageVerb {
		return chat.FollowOn(m, err)
	}
	return answer, err
}

// shareStandings answers privately if there is no table to share.
func (f *feature) shareStandings(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if err := reserveCrosstable(c, t); err != nil {
		return nil, err
	}
	v := f.VoiceIn(c.Guild)
	m, err := Standings(v, t)
	if err != nil || len(m.Files) == 0 {
		return c.ReplyWithFiles(m, err)
	}
	var buttons []discord.Button
	for _, row := range m.Rows {
		buttons = append(buttons, row.Buttons...)
	}
	return f.ShareCard(c, m, buttons...)
}

func reserveCrosstable(c *chat.Call, t storage.Tournament) error {
	return c.Reserve(fair.Bytes(len(t.Pairings)) * crosstablePerGame)
}

func fileButtons(v chat.Voice, t storage.Tournament) []discord.Button {
	return []discord.Button{v.Button("tournaments.pgn", discord.Plain, on(t, pgnVerb)), v.Button("tournaments.csv", discord.Plain, on(t, csvVerb))}
}

// reading says who reads a list, and which page. Its zero value is the first page, for a whole channel.
type reading struct {
	member ids.Member
	page   int
	// pings says that the winners are called.
	pings bool
}

// isOf is false of a forgotten player, who has no ID either.
func (r reading) isOf(p game.Player) bool { return r.member != 0 && p.ID == r.member }

// ownRow follows the reader's own line in a list.
const ownRow = " 👈"

// Standings shows a channel the top of the ranking, and the crosstable.
func Standings(v chat.Voice, t storage.Tournament) (discord.Message, error) {
	return standingsPage(v, t, reading{})
}

// standingsPage ends with the reader's row if that is on another page.
func standingsPage(v chat.Voice, t storage.Tournament, r reading) (m discord.Message, _ error) {
	if t.Round == 0 {
		return post(v, t), nil
	}
	news := stage(v, t)
	if r.pings {
		news, m.Ping = winners(v, t, v.Mention)
	}
	table := t.Crosstable()
	if m.Text = v.T("tournaments.headline", "Tournament", title(v, t), "News", news); len(table.Rows) == 0 {
		return m, nil
	}
	shown, page := chat.Paged(table.Rows, standingsPerPage, r.page)
	isOwn := func(row tournament.Row) bool { return r.isOf(row.Entrant.Player) }
	var entries []string
	for _, row := range shown {
		entries = append(entries, standingLine(v, table, row, r))
	}
	if own := slices.IndexFunc(table.Rows, isOwn); own >= 0 && !slices.ContainsFunc(shown, isOwn) {
		entries = append(entries, "\n"+standingLine(v, table, table.Rows[own], r))
	}
	if t.State == tournament.Finished && t.Round < t.Rounds {
		m.Text += " " + v.T("tournaments.ended-early", "Round", strconv.Itoa(t.Round))
	}
	picture, err := crosstable(v, t, table)
	m.Text = chat.Lines(m.Text, chat.Small(struckNote(v, t)))
	m.Embeds = []discord.Embed{{Text: chat.Lines(entries...), Image: picture.Name, Footer: chat.Lines(v.PageFooter(page), key(v, t, table)), Color: chat.Accent}}
	m.Files = []discord.File{picture}
	m.Rows = append(chat.Rows(fileButtons(v, t)...), v.Pager(on(t, standingsPageVerb), page)...)
	return m, err
}

func standingLine(v chat.Voice, table tournament.Crosstable, row tournament.Row, r reading) string {
	var buchholz, withdrawn, own string
	if table.ByRound {
		buchholz = v.T("tournaments.buchholz", "Score", row.Buchholz.String())
	}
	if row.Entrant.Withdrawn {
		withdrawn = v.T("tournaments.withdrew")
	}
	if r.isOf(row.Entrant.Player) {
		own = ownRow
	}
	return chat.Joined(" · ", fmt.Sprintf("`%2d` %s: **%s**", row.Rank, v.Name(row.Entrant.Player), Score(row.Points)),
		buchholz, v.T("tournaments.sonneborn-berger", "Score", row.SonnebornBerger.String()), withdrawn) + own
}

// key explains the signs that a crosstable has, and no others.
func key(v chat.Voice, t storage.Tournament, table tournament.Crosstable) string {
	has := map[tournament.Mark]bool{}
	for _, row := range table.Rows {
		for _, e := range row.Encounters {
			has[e.Mark] = true
		}
	}
	sentences := []string{v.T("tournaments.key.sonneborn-berger")}
	explain := func(shown bool, id i18n.ID) {
		if shown {
			sentences = append(sentences, v.T(id))
		}
	}
	explain(has[tournament.WonByForfeit], "tournaments.key.won-by-forfeit")
	explain(has[tournament.Forfeited], "tournaments.key.forfeited")
	explain(has[tournament.Voided] && t.State != tournament.Cancelled, "tournaments.key.void")
	explain(has[tournament.Voided] && t.State == tournament.Cancelled, "tournaments.key.void-or-called-off")
	explain(has[tournament.Unfinished], "tournaments.key.unfinished")
	return strings.Join(sentences, " ")
}

func struckNote(v chat.Voice, t storage.Tournament) string {
	var struck []game.Player
	for _, seat := range t.Struck() {
		struck = append(struck, t.Entrants[seat].Player)
	}
	if len(struck) == 0 {
		return ""
	}
	return v.N("tournaments.struck", len(struck), "Players", names(v, struck, v.Name))
}

func crosstable(v chat.Voice, t storage.Tournament, table tournament.Crosstable) (discord.File, error) {
	drawn := render.Table{Title: chat.Plain(t.Settings.Name), Head: []string{"#", v.T("tournaments.table.player")}, NameColumn: 1, Wording: v.Pictures()}
	for column := range table.Rows[0].Cells {
		head := strconv.Itoa(column + 1)
		if table.ByRound {
			head = v.T("tournaments.table.round", "Round", head)
		}
		drawn.Head = append(drawn.Head, head)
	}
	drawn.Head = append(drawn.Head, v.T("tournaments.table.points"))
	if table.ByRound {
		drawn.Head = append(drawn.Head, v.T("tournaments.table.buchholz"))
	}
	drawn.Head = append(drawn.Head, v.T("tournaments.table.sonneborn-berger"))
	marks := strings.NewReplacer(string(tournament.Bye), v.T("tournaments.table.bye"), "w", v.T("tournaments.table.white"), "b", v.T("tournaments.table.black"))
	for i, row := range table.Rows {
		cells := []string{strconv.Itoa(i + 1), v.PlainName(row.Entrant.Player)}
		for _, cell := range row.Cells {
			cells = append(cells, marks.Replace(cell))
		}
		if cells = append(cells, Score(row.Points)); table.ByRound {
			cells = append(cells, row.Buchholz.String())
		} else {
			cells[2+i] = "•"
		}
		drawn.Rows = append(drawn.Rows, append(cells, row.SonnebornBerger.String()))
	}
	return CrosstableFile(v, drawn, table)
}

func standingsFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var file bytes.Buffer
	err := t.WriteCSV(&file)
	m := c.Say("tournaments.standings-file", "Tournament", title(c.Voice, t))
	m.Files = []discord.File{{Name: chat.DatedName(t.Created, t.Settings.Name) + ".csv", Data: file.Bytes()}}
	return chat.Reply(m, err)
}

func (f *feature) gamesFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	intro := c.Say("tournaments.games-file", "Tournament", title(c.Voice, t))
	if t.Round == 0 {
		intro = c.Say("tournaments.no-games", "Tournament", title(c.Voice, t))
	}
	return f.Export(t.Settings.Name, intro, func(ctx context.Context, add func(storage.Game) error) error {
		for _, p := range t.Pairings {
			if p.Game == 0 {
				continue
			}
			g, err := f.Game(ctx, c.Guild, p.Game)
			if err == nil {
				err = add(g)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
