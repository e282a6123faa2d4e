package arenas

import (
	"context"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/charset"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

func fileButtons(v chat.Voice, t storage.Tournament) []discord.Button {
	return tournaments.FileButtons(v, t, pgnVerb, csvVerb)
}

// gamesFile has the games that ended in time, in the order in which they began.
func (f *feature) gamesFile(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	l := f.ledger(nil, t)
	h, err := l.hall(ctx)
	if err != nil {
		return nil, err
	}
	var finished []game.ID
	for number := tournament.PairingID(1); number <= h.Value.Games; number++ {
		entry, err := l.game(ctx, number)
		if err != nil {
			return nil, err
		} else if entry.Value.Result != tournament.Pending {
			finished = append(finished, entry.Value.ID)
		}
	}
	if len(finished) == 0 {
		return c.Tell("arenas.no-games", "Tournament", tournaments.Title(c.Voice, t))
	}
	return tournaments.GamesFile(f.Shard, c, t, finished)
}

func (f *feature) standingsFile(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	standings, err := f.ledger(nil, t).standings(ctx)
	rows := [][]string{{"Rank", "Name", "Points", "Performance", "Wins", "Draws", "Losses", "Withdrawn"}}
	for _, s := range standings {
		rank, name, performance, withdrawn := strconv.Itoa(s.Rank), "Anonymous", "", "no"
		if s.Entrant.Withdrawn {
			rank, withdrawn = "", "yes"
		}
		if s.Entrant.Player.ID != 0 {
			name = charset.TextCell(s.Entrant.Player.Name)
		}
		if s.Played() > 0 {
			performance = strconv.Itoa(s.Performance())
		}
		rows = append(rows, []string{rank, name, strconv.Itoa(s.Points), performance, strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), withdrawn})
	}
	file, writeErr := chat.Spreadsheet(rows)
	return chat.Reply(tournaments.StandingsFile(c.Voice, t, file), err, writeErr)
}
