package rounds

import (
	"bytes"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/storage"
)

func fileButtons(v chat.Voice, t storage.Tournament) []discord.Button {
	return []discord.Button{v.Button("rounds.pgn", discord.Plain, tournaments.On(t, pgnVerb)), v.Button("rounds.csv", discord.Plain, tournaments.On(t, csvVerb))}
}

func (f *feature) standingsFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var file bytes.Buffer
	err := f.withRoleNames(t).WriteCSV(&file)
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
