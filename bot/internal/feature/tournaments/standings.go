package tournaments

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
)

// listedStandings is how many players the text lists. The picture and the CSV have more.
const listedStandings = 20

// score writes points as players do, such as "2½".
func score(p tournament.Points) string {
	if p == 0.5 {
		return "½"
	}
	return strings.Replace(p.String(), ".5", "½", 1)
}

// winners leaves out those who withdrew, whatever their score.
func winners(t storage.Tournament) string {
	var first []game.Player
	standings := slices.DeleteFunc(t.Standings(), func(s tournament.Standing) bool { return s.Entrant.Withdrawn })
	for _, s := range standings {
		if s.Rank == standings[0].Rank {
			first = append(first, s.Entrant.Player)
		}
	}
	if len(first) == 0 {
		return "Everyone withdrew, so nobody wins."
	}
	if len(t.Struck()) == len(t.Entrants)-1 {
		return fmt.Sprintf("%s wins, as everyone else withdrew.", names(first))
	}
	if len(first) > 1 {
		return fmt.Sprintf("%s share first place, with %s each.", names(first), score(standings[0].Points))
	}
	if len(standings) > 1 && standings[1].Points == standings[0].Points {
		return fmt.Sprintf("%s wins on tiebreaks, with a score of %s. Well played!", names(first), score(standings[0].Points))
	}
	return fmt.Sprintf("%s wins, with a score of %s. Well played!", names(first), score(standings[0].Points))
}

// Standings shows the ranking and the crosstable. For a finished tournament it is the closing post.
func Standings(t storage.Tournament) (discord.Message, error) {
	if t.Round == 0 {
		return TournamentPost(t), nil
	}
	table := t.Crosstable()
	if len(table.Rows) == 0 {
		return chat.Say("🏆 %s: %s", title(t), stage(t)), nil
	}
	var entries []string
	for _, row := range table.Rows[:min(len(table.Rows), listedStandings)] {
		var buchholz, withdrawn string
		if table.ByRound {
			buchholz = "Buchholz " + row.Buchholz.String()
		}
		if row.Entrant.Withdrawn {
			withdrawn = "withdrew"
		}
		entries = append(entries, chat.Joined(" · ", fmt.Sprintf("`%2d` %s: **%s**", row.Rank, chat.TODO.Name(row.Entrant.Player), score(row.Points)),
			buchholz, "SB "+row.SonnebornBerger.String(), withdrawn))
	}
	var early string
	if t.State == tournament.Finished && t.Round < t.Rounds {
		early = fmt.Sprintf("It ended after round %d, as nobody was left to pair.", t.Round)
	}
	key := "SB is Sonneborn-Berger. In the table, + and - are forfeits, x is void and * is being played."
	if t.State == tournament.Cancelled {
		key = "SB is Sonneborn-Berger. In the table, + and - are forfeits, and x is void or was unfinished when the event was called off."
	}
	drawn := crosstable(t, table)
	picture, err := legible(drawn, table).PNG()
	return discord.Message{
		Text: chat.Lines(chat.Joined(" ", "🏆 "+title(t)+":", stage(t), early), chat.Small(struckNote(t))),
		Embeds: []discord.Embed{{
			Text: chat.Lines(entries...), Image: "crosstable.png", Color: chat.Accent,
			Footer: key,
		}},
		Files: []discord.File{{Name: "crosstable.png", AltText: drawn.AltText(), Data: picture}},
		Rows:  chat.Rows(onTournament(t, "Games as PGN", discord.Plain, TournamentPGN), onTournament(t, "Table as CSV", discord.Plain, TournamentCSV)),
	}, err
}

func struckNote(t storage.Tournament) string {
	var struck []game.Player
	for _, seat := range t.Struck() {
		struck = append(struck, t.Entrants[seat].Player)
	}
	if len(struck) == 0 {
		return ""
	}
	return fmt.Sprintf("%s left before playing half their games, so those games do not count here.", names(struck))
}

// legible returns a crosstable without the characters that its picture would draw as boxes.
func legible(drawn render.Table, table tournament.Crosstable) render.Table {
	drawn.Title, _ = render.Legible(drawn.Title)
	drawn.Rows = slices.Clone(drawn.Rows)
	for i, row := range table.Rows {
		drawn.Rows[i] = slices.Clone(drawn.Rows[i])
		drawn.Rows[i][drawn.NameColumn] = legibleName(row.Entrant, i+1)
	}
	return drawn
}

// legibleName falls back to the username. Entries from before those were kept have none.
func legibleName(e tournament.Entrant, row int) string {
	kept, whole := render.Legible(chat.TODO.PlainName(e.Player))
	switch {
	case whole && kept != "":
		return kept
	case e.Username != "":
		return e.Username
	case strings.ContainsFunc(kept, unicode.IsLetter):
		return kept
	default:
		return fmt.Sprintf("Player %d", row)
	}
}

func crosstable(t storage.Tournament, table tournament.Crosstable) render.Table {
	drawn := render.Table{Title: chat.Plain(t.Settings.Name), Head: []string{"#", "Player"}, NameColumn: 1}
	for column := range table.Rows[0].Cells {
		if table.ByRound {
			drawn.Head = append(drawn.Head, fmt.Sprintf("R%d", column+1))
		} else {
			drawn.Head = append(drawn.Head, strconv.Itoa(column+1))
		}
	}
	tiebreaks := 1
	if table.ByRound {
		tiebreaks = 2
	}
	drawn.Head = append(append(drawn.Head, "Pts"), []string{"Buch", "SB"}[2-tiebreaks:]...)
	for i, row := range table.Rows {
		cells := append([]string{strconv.Itoa(i + 1), chat.TODO.PlainName(row.Entrant.Player)}, row.Cells...)
		if !table.ByRound {
			cells[2+i] = "•"
		}
		cells = append(append(cells, score(row.Points)), []string{row.Buchholz.String(), row.SonnebornBerger.String()}[2-tiebreaks:]...)
		drawn.Rows = append(drawn.Rows, cells)
	}
	return drawn
}

// StandingsFile offers the standings for a spreadsheet.
func StandingsFile(t storage.Tournament) (discord.Message, error) {
	var file bytes.Buffer
	err := t.WriteCSV(&file)
	m := chat.Say("Here are the standings of %s. Any spreadsheet can open them.", title(t))
	m.Files = []discord.File{{Name: chat.DatedName(t.Created, t.Settings.Name) + ".csv", Data: file.Bytes()}}
	return m, err
}

// TournamentGames introduces the file of a tournament's games.
func TournamentGames(t storage.Tournament) discord.Message {
	if t.Round == 0 {
		return chat.Say("%s has no games yet. Ask again once it has started.", title(t))
	}
	return chat.Say("Here are the games of %s. Any chess program or site can open them.", title(t))
}
