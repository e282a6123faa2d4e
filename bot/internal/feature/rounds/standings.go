package rounds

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
	"pawnpost/bot/internal/feature/tournaments"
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

// oncePaired refuses a tournament that has no round to show.
func oncePaired(run tournaments.Handler) tournaments.Handler {
	return func(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
		if t.Round == 0 {
			return c.Tell("rounds.no-games", "Tournament", tournaments.Title(c.Voice, t))
		}
		return run(ctx, c, t)
	}
}

// Standings opens the reader's own copy, or turns its page.
func (*feature) Standings(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if err := reserveCrosstable(c, t); err != nil {
		return nil, err
	}
	m, err := standingsPage(c.Voice, t, reading{member: c.User.ID, page: int(c.Control.Serial)})
	if len(m.Files) > 0 {
		m.Rows[0].Buttons = append(m.Rows[0].Buttons, c.ShareButton(tournaments.On(t, shareVerb)))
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
	return []discord.Button{v.Button("rounds.pgn", discord.Plain, tournaments.On(t, pgnVerb)), v.Button("rounds.csv", discord.Plain, tournaments.On(t, csvVerb))}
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

// Standings shows a channel the top of the ranking, and the crosstable.
func Standings(v chat.Voice, t storage.Tournament) (discord.Message, error) {
	return standingsPage(v, t, reading{})
}

// standingsPage ends with the reader's row if that is on another page.
func standingsPage(v chat.Voice, t storage.Tournament, r reading) (m discord.Message, _ error) {
	news := stage(v, t)
	if r.pings {
		news, m.Ping = winners(v, t, v.Mention)
	}
	table := t.Crosstable()
	if m.Text = v.T("rounds.headline", "Tournament", tournaments.Title(v, t), "News", news); len(table.Rows) == 0 {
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
		m.Text += " " + v.T("rounds.ended-early", "Round", strconv.Itoa(t.Round))
	}
	picture, err := crosstable(v, t, table)
	m.Text = chat.Lines(m.Text, chat.Small(struckNote(v, t)))
	m.Embeds = []discord.Embed{{Text: chat.Lines(entries...), Image: picture.Name, Footer: chat.Lines(v.PageFooter(page), key(v, t, table)), Color: chat.Accent}}
	m.Files = []discord.File{picture}
	m.Rows = append(chat.Rows(fileButtons(v, t)...), v.Pager(tournaments.On(t, standingsPageVerb), page)...)
	return m, err
}

func standingLine(v chat.Voice, table tournament.Crosstable, row tournament.Row, r reading) string {
	var buchholz, withdrawn, own string
	if table.ByRound {
		buchholz = v.T("rounds.buchholz", "Score", row.Buchholz.String())
	}
	if row.Entrant.Withdrawn {
		withdrawn = v.T("rounds.withdrew")
	}
	if r.isOf(row.Entrant.Player) {
		own = tournaments.OwnRow
	}
	return chat.Joined(" · ", fmt.Sprintf("`%2d` %s: **%s**", row.Rank, v.Name(row.Entrant.Player), tournaments.Score(row.Points)),
		buchholz, v.T("rounds.sonneborn-berger", "Score", row.SonnebornBerger.String()), withdrawn) + own
}

// key explains the signs that a crosstable has, and no others.
func key(v chat.Voice, t storage.Tournament, table tournament.Crosstable) string {
	has := map[tournament.Mark]bool{}
	for _, row := range table.Rows {
		for _, e := range row.Encounters {
			has[e.Mark] = true
		}
	}
	sentences := []string{v.T("rounds.key.sonneborn-berger")}
	explain := func(shown bool, id i18n.ID) {
		if shown {
			sentences = append(sentences, v.T(id))
		}
	}
	explain(has[tournament.WonByForfeit], "rounds.key.won-by-forfeit")
	explain(has[tournament.Forfeited], "rounds.key.forfeited")
	explain(has[tournament.Voided] && t.State != tournament.Cancelled, "rounds.key.void")
	explain(has[tournament.Voided] && t.State == tournament.Cancelled, "rounds.key.void-or-called-off")
	explain(has[tournament.Unfinished], "rounds.key.unfinished")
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
	return v.N("rounds.struck", len(struck), "Players", tournaments.Names(v, struck, v.Name))
}

func crosstable(v chat.Voice, t storage.Tournament, table tournament.Crosstable) (discord.File, error) {
	drawn := render.Table{Title: chat.Plain(t.Settings.Name), Head: []string{"#", v.T("rounds.table.player")}, NameColumn: 1, Wording: v.Pictures()}
	for column := range table.Rows[0].Cells {
		head := strconv.Itoa(column + 1)
		if table.ByRound {
			head = v.T("rounds.table.round", "Round", head)
		}
		drawn.Head = append(drawn.Head, head)
	}
	drawn.Head = append(drawn.Head, v.T("rounds.table.points"))
	if table.ByRound {
		drawn.Head = append(drawn.Head, v.T("rounds.table.buchholz"))
	}
	drawn.Head = append(drawn.Head, v.T("rounds.table.sonneborn-berger"))
	marks := strings.NewReplacer(string(tournament.Bye), v.T("rounds.table.bye"), "w", v.T("rounds.table.white"), "b", v.T("rounds.table.black"))
	for i, row := range table.Rows {
		cells := []string{strconv.Itoa(i + 1), v.PlainName(row.Entrant.Player)}
		for _, cell := range row.Cells {
			cells = append(cells, marks.Replace(cell))
		}
		if cells = append(cells, tournaments.Score(row.Points)); table.ByRound {
			cells = append(cells, row.Buchholz.String())
		} else {
			cells[2+i] = "•"
		}
		drawn.Rows = append(drawn.Rows, append(cells, row.SonnebornBerger.String()))
	}
	return tournaments.CrosstableFile(v, drawn, table)
}

func standingsFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var file bytes.Buffer
	err := t.WriteCSV(&file)
	m := c.Say("rounds.standings-file", "Tournament", tournaments.Title(c.Voice, t))
	m.Files = []discord.File{{Name: chat.DatedName(t.Created, t.Settings.Name) + ".csv", Data: file.Bytes()}}
	return chat.Reply(m, err)
}

func (f *feature) gamesFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	intro := c.Say("rounds.games-file", "Tournament", tournaments.Title(c.Voice, t))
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
