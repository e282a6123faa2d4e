package tournaments

import (
	"cmp"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// FileButtons offer a tournament's games and its table, under a format's own verbs.
func FileButtons(v chat.Voice, t storage.Tournament, pgn, csv chat.Verb) []discord.Button {
	return []discord.Button{v.Button("tournaments.pgn", discord.Plain, On(t, pgn)), v.Button("tournaments.csv", discord.Plain, On(t, csv))}
}

// StandingsFile hands over a tournament's table.
func StandingsFile(v chat.Voice, t storage.Tournament, csv []byte) discord.Message {
	m := v.Say("tournaments.standings-file", "Tournament", Title(v, t))
	m.Files = []discord.File{{Name: chat.DatedName(cmp.Or(t.Started, t.Created), t.Settings.Name) + ".csv", Data: csv}}
	return m
}

// GamesFile answers a call that runs slowly with some of a tournament's games, as PGN.
func GamesFile(shard *chat.Shard, c *chat.Call, t storage.Tournament, games []game.ID) (chat.Answer, error) {
	intro := c.Say("tournaments.games-file", "Tournament", Title(c.Voice, t))
	return shard.Export(t.Settings.Name, intro, func(ctx context.Context, add func(storage.Game) error) error {
		for _, id := range games {
			g, err := shard.Game(ctx, t.Guild, id)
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
