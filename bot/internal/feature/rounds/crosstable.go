package rounds

import (
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
)

// crosstablePage ends with the reader's row if that is on another page.
func crosstablePage(v chat.Voice, t storage.Tournament, r reading) (s sheet, err error) {
	table := t.Crosstable()
	shown, page := chat.Paged(table.Rows, standingsPerPage, r.page)
	isOwn := func(row tournament.Row) bool { return r.isOf(row.Entrant.Player) }
	for _, row := range shown {
		s.lines = append(s.lines, standingLine(v, t, row.Standing, r))
	}
	if own := slices.IndexFunc(table.Rows, isOwn); own >= 0 && !slices.ContainsFunc(shown, isOwn) {
		s.lines = append(s.lines, "\n"+standingLine(v, t, table.Rows[own].Standing, r))
	}
	s.page, s.key = page, crosstableKey(v, t, table)
	s.picture, err = crosstableFile(v, t, table)
	return s, err
}

func standingLine(v chat.Voice, t storage.Tournament, s tournament.Standing, r reading) string {
	if isTeamMatch(t) {
		return teamLine(v, t, s, r)
	}
	var buchholz string
	if t.Settings.Format == tournament.Swiss {
		buchholz = v.T("rounds.buchholz", "Score", s.Buchholz.String())
	}
	return playerLine(v, s, r, rankLabel(s.Rank)+scoredName(v, s), buchholz, v.T("rounds.sonneborn-berger", "Score", s.SonnebornBerger.String()))
}

func crosstableKey(v chat.Voice, t storage.Tournament, table tournament.Crosstable) string {
	has := map[tournament.Mark]bool{}
	for _, row := range table.Rows {
		for _, e := range row.Encounters {
			has[e.Mark] = true
		}
	}
	sentences := marksKey(v, t, has)
	if !isTeamMatch(t) {
		sentences = slices.Insert(sentences, 0, v.T("rounds.key.sonneborn-berger"))
	}
	return strings.Join(sentences, " ")
}

// closingColumns returns what follows a player's results and points.
func closingColumns(v chat.Voice, t storage.Tournament, s tournament.Standing) (head, cells []string) {
	switch t.Settings.Format {
	case tournament.Teams:
		team := teamOf(t, s.Seat)
		name, _ := render.Legible(team.Name)
		if name == "" {
			name = strconv.Itoa(slices.Index(t.Settings.Teams[:], team) + 1)
		}
		return []string{v.T("rounds.table.team")}, []string{name}
	case tournament.Swiss:
		return []string{v.T("rounds.table.buchholz"), v.T("rounds.table.sonneborn-berger")}, []string{s.Buchholz.String(), s.SonnebornBerger.String()}
	default:
		return []string{v.T("rounds.table.sonneborn-berger")}, []string{s.SonnebornBerger.String()}
	}
}

func crosstableFile(v chat.Voice, t storage.Tournament, table tournament.Crosstable) (discord.File, error) {
	drawn := render.Table{Title: chat.Plain(t.Settings.Name), Head: []string{"#", v.T("rounds.table.player")}, NameColumn: 1, Wording: v.Pictures()}
	for column := range table.Rows[0].Cells {
		head := strconv.Itoa(column + 1)
		if table.ByRound {
			head = v.T("rounds.table.round", "Round", head)
		}
		drawn.Head = append(drawn.Head, head)
	}
	closing, _ := closingColumns(v, t, table.Rows[0].Standing)
	drawn.Head = slices.Concat(drawn.Head, []string{v.T("rounds.table.points")}, closing)
	marks := strings.NewReplacer(string(tournament.Bye), v.T("rounds.table.bye"), "w", v.T("rounds.table.white"), "b", v.T("rounds.table.black"))
	for i, row := range table.Rows {
		cells := []string{strconv.Itoa(i + 1), v.PlainName(row.Entrant.Player)}
		for _, cell := range row.Cells {
			cells = append(cells, marks.Replace(cell))
		}
		if !table.ByRound {
			cells[2+i] = "•"
		}
		_, closing := closingColumns(v, t, row.Standing)
		drawn.Rows = append(drawn.Rows, slices.Concat(cells, []string{tournaments.Score(row.Points)}, closing))
	}
	return tournaments.CrosstableFile(v, drawn, table)
}
