// Package vacations lets members pause their correspondence clocks.
package vacations

import (
	"context"
	"embed"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "vacation", Subcommands: []chat.Command{
				{Name: "start", Run: f.start, Options: []chat.Option{chat.IntegerOption("days", 1, 366)}},
				{Name: "end", Run: f.end},
				{Name: "status", Run: f.status},
			}},
		},
	}
}

// start pauses a member's clocks, for all that is left of their allowance unless they name the days.
func (f *feature) start(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	days, _ := c.Int("days")
	asked := time.Duration(days) * game.Day
	member, err := f.Host.EditMember(ctx, c.Request, func(tx *host.Tx, m *storage.Member) error {
		s, err := f.Store.Server(ctx, c.Guild)
		if err == nil {
			m.Vacation, err = m.Vacation.Start(asked, chat.VacationAllowance(s.Club), c.ID.Time())
		}
		if err != nil {
			return err
		}
		return tx.AdvanceAll(ctx, *m, func(g game.Game) (game.Game, []game.Notice) { return g.Pause(m.ID, m.Vacation.Latest) })
	})
	if err != nil {
		return nil, err
	}
	games, err := f.InProgress(ctx, c.Guild, c.User.ID)
	return chat.Reply(started(c.Voice, member, asked, games), err)
}

// started confirms a vacation, and warns of the games that it does not pause.
func started(v chat.Voice, member storage.Member, asked time.Duration, games []storage.Game) discord.Message {
	vacation := member.Vacation.Latest
	var paused int
	var running, late []string
	for _, g := range games {
		side, _ := g.Side(member.ID)
		if _, away := g.Away(side, vacation.From); away && chat.OutOfTime(g.Game, side) {
			late = append(late, v.GameLinkFor(side, g))
		} else if away {
			paused++
		} else if !g.Terms.Control.IsNone() {
			running = append(running, v.GameLinkFor(side, g))
		}
	}
	text := v.N("vacations.started", paused, "Date", chat.Date(vacation.Until))
	if taken := vacation.Until.Sub(vacation.From); asked > taken {
		text += " " + v.T("vacations.cut-short", "Time", v.Duration(taken))
	}
	warn := func(id i18n.ID, links []string) string {
		const mostLinks = 5
		if len(links) == 0 {
			return ""
		}
		return v.N(id, len(links), "Games", strings.Join(links[:min(len(links), mostLinks)], ", "))
	}
	return discord.Message{Text: chat.Lines(text, warn("vacations.running", running), warn("vacations.late", late), v.T("vacations.how-to-end"))}
}

func (f *feature) end(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	var member storage.Member
	err := f.Host.Transact(ctx, c.Request.Event, func(tx *host.Tx) (err error) {
		if member, err = f.Store.Member(ctx, c.Guild, c.User.ID); err == nil {
			member, err = tx.EndVacation(ctx, member, c.ID.Time(), 0)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return f.tellLeft(ctx, c, member.Vacation, "vacations.ended", "vacations.ended-none-left")
}

func (f *feature) status(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	member, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	if member.Vacation.Active(c.ID.Time()) {
		return c.Tell("vacations.away", "Date", chat.Date(member.Vacation.Latest.Until))
	}
	return f.tellLeft(ctx, c, member.Vacation, "vacations.not-away", "vacations.not-away-none-left")
}

// tellLeft answers with the message for some vacation left this year, or with that for none.
func (f *feature) tellLeft(ctx context.Context, c *chat.Call, v game.Vacation, some, none i18n.ID) (chat.Answer, error) {
	server, err := f.Store.Server(ctx, c.Guild)
	if left := v.Remaining(chat.VacationAllowance(server.Club), c.ID.Time()).Round(time.Hour); left != 0 {
		return chat.Reply(c.Say(some, "Time", c.Duration(left)), err)
	}
	return chat.Reply(c.Say(none), err)
}
