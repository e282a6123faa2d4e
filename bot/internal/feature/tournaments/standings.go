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
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
)

const (
	// listedStandings is how many players the text lists. The picture and the CSV have more.
	listedStandings = 20
	// crosstablePerGame is about what a game adds to the picture of a crosstable.
	crosstablePerGame fair.Bytes = 500
)

// score writes points as players do, such as "2½".
func score(p tournament.Points) string {
	if p == 0.5 {
		return "½"
	}
	return strings.Replace(p.String(), ".5", "½", 1)
}

// winners leaves out those who withdrew, whatever their score.
func winners(v chat.Voice, t storage.Tournament) string {
	var first []game.Player
	standings := slices.DeleteFunc(t.Standings(), func(s tournament.Standing) bool { return s.Entrant.Withdrawn })
	for _, s := range standings {
		if s.Rank == standings[0].Rank {
			first = append(first, s.Entrant.Player)
		}
	}
	switch who := names(v, first); {
	case len(first) == 0:
		return v.T("tournaments.nobody-wins")
	case len(t.Struck()) == len(t.Entrants)-1:
		return v.T("tournaments.wins-alone", "Player", who)
	case len(first) > 1:
		return v.T("tournaments.share-first", "Players", who, "Score", score(standings[0].Points))
	case len(standings) > 1 && standings[1].Points == standings[0].Points:
		return v.T("tournaments.wins-on-tiebreaks", "Player", who, "Score", score(standings[0].Points))
	default:
		return v.T("tournaments.wins", "Player", who, "Score", score(standings[0].Points))
	}
}

func showStandings(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if err := reserveCrosstable(c, t); err != nil {
		return nil, err
	}
	m, err := Standings(c.Voice, t)
	if len(m.Files) > 0 {
		m.Rows = chat.Rows(append(fileButtons(c.Voice, t), c.ShareButton(on(t, shareVerb)))...)
	}
	return c.ReplyWithFiles(m, err)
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
	return f.ShareCard(c, m, fileButtons(v, t)...)
}

func reserveCrosstable(c *chat.Call, t storage.Tournament) error {
	return c.Reserve(fair.Bytes(len(t.Pairings)) * crosstablePerGame)
}

func fileButtons(v chat.Voice, t storage.Tournament) []discord.Button {
	return []discord.Button{v.Button("tournaments.pgn", discord.Plain, on(t, pgnVerb)), v.Button("tournaments.csv", discord.Plain, on(t, csvVerb))}
}

// Standings shows the ranking and the crosstable. For a finished tournament it is the closing post.
func Standings(v chat.Voice, t storage.Tournament) (discord.Message, error) {
	if t.Round == 0 {
		return post(v, t), nil
	}
	table, headline := t.Crosstable(), v.T("tournaments.headline", "Tournament", title(v, t), "News", stage(v, t))
	if len(table.Rows) == 0 {
		return discord.Message{Text: headline}, nil
	}
	var entries []string
	for _, row := range table.Rows[:min(len(table.Rows), listedStandings)] {
		var buchholz, withdrawn string
		if table.ByRound {
			buchholz = v.T("tournaments.buchholz", "Score", row.Buchholz.String())
		}
		if row.Entrant.Withdrawn {
			withdrawn = v.T("tournaments.withdrew")
		}
		entries = append(entries, chat.Joined(" · ", fmt.Sprintf("`%2d` %s: **%s**", row.Rank, v.Name(row.Entrant.Player), score(row.Points)),
			buchholz, v.T("tournaments.sonneborn-berger", "Score", row.SonnebornBerger.String()), withdrawn))
	}
	key := v.T("tournaments.key")
	if t.State == tournament.Cancelled {
		key = v.T("tournaments.key-when-cancelled")
	} else if t.State == tournament.Finished && t.Round < t.Rounds {
		headline += " " + v.T("tournaments.ended-early", "Round", strconv.Itoa(t.Round))
	}
	picture, err := crosstable(v, t, table)
	return discord.Message{
		Text:   chat.Lines(headline, chat.Small(struckNote(v, t))),
		Embeds: []discord.Embed{{Text: chat.Lines(entries...), Image: picture.Name, Footer: key, Color: chat.Accent}},
		Files:  []discord.File{picture},
		Rows:   chat.Rows(fileButtons(v, t)...),
	}, err
}

func struckNote(v chat.Voice, t storage.Tournament) string {
	var struck []game.Player
	for _, seat := range t.Struck() {
		struck = append(struck, t.Entrants[seat].Player)
	}
	if len(struck) == 0 {
		return ""
	}
	return v.N("tournaments.struck", len(struck), "Players", names(v, struck))
}

// crosstable keeps names whole in the alt text. The picture lacks the characters that it would draw as boxes.
func crosstable(v chat.Voice, t storage.Tournament, table tournament.Crosstable) (file discord.File, err error) {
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
		if cells = append(cells, score(row.Points)); table.ByRound {
			cells = append(cells, row.Buchholz.String())
		} else {
			cells[2+i] = "•"
		}
		drawn.Rows = append(drawn.Rows, append(cells, row.SonnebornBerger.String()))
	}
	file = discord.File{Name: "crosstable.png", AltText: drawn.AltText()}
	drawn.Title, _ = render.Legible(drawn.Title)
	for i, row := range table.Rows {
		drawn.Rows[i][drawn.NameColumn] = v.LegibleName(row.Entrant.Player, row.Entrant.Username, i+1)
	}
	file.Data, err = drawn.PNG()
	return file, err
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
