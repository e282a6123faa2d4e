package rounds

import (
	"bytes"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

func fileButtons(v chat.Voice, t storage.Tournament) []discord.Button {
	return tournaments.FileButtons(v, t, pgnVerb, csvVerb)
}

func (f *feature) standingsFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var file bytes.Buffer
	err := f.withRoleNames(t).WriteCSV(&file)
	return chat.Reply(tournaments.StandingsFile(c.Voice, t, file.Bytes()), err)
}

func (f *feature) gamesFile(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var games []game.ID
	for _, p := range t.Pairings {
		if p.Game != 0 {
			games = append(games, p.Game)
		}
	}
	return tournaments.GamesFile(f.Shard, c, t, games)
}
