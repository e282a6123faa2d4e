package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
)

// registerCommands fails only if it is worth another try.
func (b *shardBot) registerCommands(ctx context.Context) error {
	err := b.discord.Register(ctx, b.routes.commands)
	if discord.Temporary(err) {
		return err
	}
	b.fleet.registered.Store(true)
	if err != nil {
		b.log.Error("Discord refused the slash commands, so any earlier ones stay. The next start tries again", "error", err)
	}
	return nil
}
