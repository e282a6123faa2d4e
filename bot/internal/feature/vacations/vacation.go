package vacations

import (
	"context"
	"fmt"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

func (f *feature) startVacation(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	days, _ := c.Int("days")
	asked := time.Duration(days) * game.Day
	member, err := f.StartVacation(ctx, c.Request, asked)
	if err != nil {
		return nil, err
	}
	games, err := f.InProgress(ctx, c.Guild, c.User.ID)
	return chat.Reply(VacationStarted(member, asked, games), err)
}

func (f *feature) endVacation(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	member, err := f.EndVacation(ctx, c.Request)
	server, serverErr := f.Store.Server(ctx, c.Guild)
	return chat.Reply(VacationEnded(member.Vacation, host.VacationAllowance(server.Club), c.ID.Time()), err, serverErr)
}

func (f *feature) vacationStatus(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	member, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	server, serverErr := f.Store.Server(ctx, c.Guild)
	return chat.Reply(VacationStatus(member.Vacation, host.VacationAllowance(server.Club), c.ID.Time()), err, serverErr)
}

// VacationStatus says whether a member is away, and how much vacation they have left.
func VacationStatus(v game.Vacation, allowance time.Duration, now time.Time) discord.Message {
	if v.Active(now) {
		return chat.Say("You are on vacation until %s. To come back early, use `/vacation end` or just make a move.", chat.Date(v.Latest.Until))
	}
	return chat.Say("You are not on vacation, and have %s. `/vacation start` pauses your games with a day or more per move.", vacationLeft(v, allowance, now))
}

// VacationStarted confirms a vacation, and warns of the games that it does not pause.
// asked is the length that the member asked for, if any.
func VacationStarted(member storage.Member, asked time.Duration, games []storage.Game) discord.Message {
	vacation := member.Vacation.Latest
	var paused int
	var running, late []string
	for _, g := range games {
		side, _ := g.Side(member.ID)
		if _, away := g.Away(side, vacation.From); away && chat.OutOfTime(g.Game, side) {
			late = append(late, chat.TODO.GameLinkFor(side, g))
		} else if away {
			paused++
		} else if !g.Terms.Control.IsNone() {
			running = append(running, chat.TODO.GameLinkFor(side, g))
		}
	}
	var cut, warning string
	if taken := vacation.Until.Sub(vacation.From); asked > taken {
		cut = fmt.Sprintf("That's %s, all that you had left this year.", chat.Length(taken))
	}
	if len(running) > 0 {
		warning = fmt.Sprintf("⚠️ Your clock keeps running in %s, which a vacation can't pause: %s.",
			chat.Count(len(running), "game"), strings.Join(running[:min(len(running), 5)], ", "))
	}
	if len(late) > 0 {
		warning = chat.Lines(warning, fmt.Sprintf("⚠️ You are already out of time in %s, which your opponent can still end: %s. Any time that they give you is paused.",
			chat.Count(len(late), "game"), strings.Join(late[:min(len(late), 5)], ", ")))
	}
	return discord.Message{Text: chat.Lines(
		chat.Joined(" ", fmt.Sprintf("You are on vacation until %s, with %s paused.", chat.Date(vacation.Until), chat.Count(paused, "game")), cut),
		warning, "To come back early, use `/vacation end` or just make a move.")}
}

// VacationEnded confirms the end of a vacation.
func VacationEnded(v game.Vacation, allowance time.Duration, now time.Time) discord.Message {
	return chat.Say("Welcome back! Your clocks are running, and you have %s. /games shows what waits for you.", vacationLeft(v, allowance, now))
}

func vacationLeft(v game.Vacation, allowance time.Duration, now time.Time) string {
	left := v.Remaining(allowance, now).Round(time.Hour)
	if left == 0 {
		return "no vacation left this year"
	}
	return chat.Length(left) + " of vacation left this year"
}

// StartVacation pauses a member's clocks, for all that is left of their allowance if
// length is zero.
func (f *feature) StartVacation(ctx context.Context, r host.Request, length time.Duration) (storage.Member, error) {
	return f.Host.EditMember(ctx, r, func(tx *host.Tx, m *storage.Member) error {
		s, err := f.Store.Server(ctx, r.Guild)
		if err == nil {
			m.Vacation, err = m.Vacation.Start(length, host.VacationAllowance(s.Club), r.Event.Time())
		}
		if err != nil {
			return err
		}
		return tx.AdvanceAll(ctx, *m, func(g game.Game) (game.Game, []game.Notice) {
			return g.Pause(m.ID, m.Vacation.Latest)
		})
	})
}

// EndVacation lets a member's clocks run again.
func (f *feature) EndVacation(ctx context.Context, r host.Request) (m storage.Member, err error) {
	err = f.Host.Transact(ctx, r.Event, func(tx *host.Tx) (err error) {
		if m, err = f.Store.Member(ctx, r.Guild, r.Member); err == nil {
			m, err = tx.EndVacation(ctx, m, r.Event.Time(), 0)
		}
		return err
	})
	return m, err
}
