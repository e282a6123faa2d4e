package bot

import (
	"context"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
)

func (b *shardBot) vacationRoutes(r *routes) {
	r.add(command{name: "vacation", description: "Pause your correspondence clocks", subcommands: []command{
		{name: "start", description: "Pause your clock in all games with a day or more per move", run: b.startVacation,
			options: []option{integerOption("days", "For how long. The default is all that you have left", 1, 366)}},
		{name: "end", description: "Come back early and keep the unused days", run: b.endVacation},
		{name: "status", description: "See how much vacation you have left", run: b.vacationStatus},
	}})
}

func (b *shardBot) startVacation(ctx context.Context, c *call) (answer, error) {
	days, _ := c.Int("days")
	asked := time.Duration(days) * game.Day
	member, err := b.host.StartVacation(ctx, c.request, asked)
	if err != nil {
		return nil, err
	}
	games, err := b.host.InProgress(ctx, c.Guild, c.User.ID)
	return reply(view.VacationStarted(member, asked, games), err)
}

func (b *shardBot) endVacation(ctx context.Context, c *call) (answer, error) {
	member, err := b.host.EndVacation(ctx, c.request)
	server, serverErr := b.host.Server(ctx, c.Guild)
	return reply(view.VacationEnded(member.Vacation, host.VacationAllowance(server.Club), c.ID.Time()), err, serverErr)
}

func (b *shardBot) vacationStatus(ctx context.Context, c *call) (answer, error) {
	member, err := b.host.Member(ctx, c.Guild, c.User.ID)
	server, serverErr := b.host.Server(ctx, c.Guild)
	return reply(view.VacationStatus(member.Vacation, host.VacationAllowance(server.Club), c.ID.Time()), err, serverErr)
}
