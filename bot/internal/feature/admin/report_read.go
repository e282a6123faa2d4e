package admin

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/storage/ids"
)

// These verbs carry a report. readReports shows the one after it, or the first.
const (
	readReports chat.Verb = "reports"
	closeReport chat.Verb = "report!"
)

// isFor keeps from an arbiter the reports on their own games.
func (r report) isFor(c *chat.Call) bool { return impartial(c, r.Players[:]...) == nil }

var escapedMention = regexp.MustCompile(`\\<@\x{200b}!?(\d{17,19})\\>`)

// keepingMentions escapes a text but for the members that it points to. In an embed those ping nobody.
func keepingMentions(text string) string {
	return escapedMention.ReplaceAllString(chat.Escape(text), "<@$1>")
}

func (f *feature) readReports(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	return chat.FollowOn(f.nextReport(ctx, c))
}

func (f *feature) closeReport(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, _ := ids.Parse[ids.Event](c.Control.Detail)
	var closed bool
	err := f.editReports(ctx, c.Request, func(_ *host.Tx, open []report) ([]report, error) {
		left := slices.DeleteFunc(open, func(r report) bool { return r.ID == id && r.isFor(c) })
		closed = len(left) < len(open)
		return left, nil
	})
	if err != nil {
		return nil, err
	}
	m, err := f.nextReport(ctx, c)
	news := c.T("report.closed-already")
	if closed {
		news = c.T("report.closed")
	}
	m.Text = chat.Lines(news, m.Text)
	return chat.FollowOn(m, err)
}

// nextReport shows the report after the one that a control carries, and the first after the last.
func (f *feature) nextReport(ctx context.Context, c *chat.Call) (discord.Message, error) {
	stored, err := f.openReports(ctx, c.Guild)
	open := slices.DeleteFunc(stored.Value, func(r report) bool { return !r.isFor(c) })
	if err != nil || len(open) == 0 {
		return c.Say("report.none"), err
	}
	after, _ := ids.Parse[ids.Event](c.Control.Detail)
	at := max(0, slices.IndexFunc(open, func(r report) bool { return r.ID > after }))
	r, state := open[at], c.T("report.game-on")
	g, err := f.Game(ctx, c.Guild, r.Game)
	if err != nil {
		return discord.Message{}, err
	}
	if g.Over() {
		state = c.ResultLine(g.Game)
	}
	buttons := []discord.Button{c.Button("report.close", discord.Danger, chat.Control{Verb: closeReport, Detail: ids.Format(r.ID)})}
	if len(open) > 1 {
		buttons = append(buttons, c.Button("report.next", discord.Plain, chat.Control{Verb: readReports, Detail: ids.Format(r.ID)}))
	}
	made := c.T("report.made", "Member", c.MentionMember(r.Reporter), "Game", c.GameLink(g), "When", chat.Countdown(r.ID.Time()))
	howTo := c.T("report.how-to-rule")
	if g.Home.Board != 0 {
		howTo = c.T("report.how-to-rule-on-board", "ID", ids.Format(g.ID))
	}
	return discord.Message{Rows: chat.Rows(buttons...), Embeds: []discord.Embed{{
		Title:  c.T("report.title", "Number", strconv.Itoa(at+1), "Total", strconv.Itoa(len(open))),
		Text:   chat.Lines(made, "> "+keepingMentions(r.Reason), chat.Bold(state), c.Occasion(g)),
		Footer: howTo, Color: chat.Accent,
	}}}, nil
}
