package admin

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// reportsRecord holds all of a server's open reports, so that its version guards their limits.
	reportsRecord storage.RecordKind = "reports"
	reportsKey    storage.RecordKey  = "open"
	// reportWaits says that there is a report, and nothing of what is in it.
	reportWaits game.NoticeKind = "report_waits"

	// With these limits, all whom the reports can name fit in the record's Members.
	maxReports      = 50
	maxReportReason = 300
	maxOwnReports   = 3
	reportLife      = 60 * game.Day
)

type report struct {
	// ID is that of the command.
	ID       ids.Event     `json:"id,string"`
	Reporter ids.Member    `json:"reporter,string"`
	Game     game.ID       `json:"game,string"`
	Players  [2]ids.Member `json:"players"`
	Reason   string        `json:"reason"`
}

func (r report) expires() time.Time { return r.ID.Time().Add(reportLife) }

// reports are in the order in which they were made.
type reports = host.Record[[]report]

var discordID = regexp.MustCompile(`\b[1-9]\d{16,18}\b`)

func (f *feature) openReports(ctx context.Context, guild ids.Guild) (reports, error) {
	return host.Decode[[]report](f.Store.Record(ctx, guild, reportsRecord, reportsKey))
}

// editReports commits the open reports as edit leaves them.
func (f *feature) editReports(ctx context.Context, r host.Request, edit func(*host.Tx, []report) ([]report, error)) error {
	return f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		open, err := f.openReports(ctx, r.Guild)
		if err != nil {
			return err
		}
		if open.Value, err = edit(tx, open.Value); err != nil {
			return err
		}
		return saveReports(tx, open)
	})
}

func saveReports(tx *host.Tx, open reports) error {
	if len(open.Value) == 0 {
		if open.Version != 0 {
			tx.DropRecords = append(tx.DropRecords, open.Record)
		}
		return nil
	}
	var named []ids.Member
	for _, r := range open.Value {
		named = append(named, r.Reporter, r.Players[0], r.Players[1])
		for _, digits := range discordID.FindAllString(r.Reason, -1) {
			if id, err := strconv.ParseInt(digits, 10, 64); err == nil {
				named = append(named, ids.Member(id))
			}
		}
	}
	slices.Sort(named)
	open.Members = slices.DeleteFunc(slices.Compact(named), func(id ids.Member) bool { return !id.IsPerson() })
	open.Due = open.Value[0].expires()
	return open.Save(tx)
}

func (f *feature) report(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	reason := strings.TrimSpace(c.Text("reason"))
	if chat.Escape(reason) == "" {
		return c.Tell("report.needs-reason")
	}
	g, err := f.namedGame(ctx, c, false)
	if err != nil {
		return nil, err
	}
	club := c.Server.Club
	err = f.editReports(ctx, c.Request, func(tx *host.Tx, open []report) ([]report, error) {
		own := slices.DeleteFunc(slices.Clone(open), func(r report) bool { return r.Reporter != c.User.ID })
		switch {
		case slices.ContainsFunc(own, func(r report) bool { return r.Game == g.ID }):
			return nil, c.Refuse("report.made-already")
		case len(own) >= maxOwnReports:
			return nil, chat.Said{Text: c.N("report.too-many-own", maxOwnReports)}
		case len(open) >= maxReports:
			return nil, c.Refuse("report.too-many")
		}
		if club.Reports != 0 {
			n := host.NoticeOf(reportWaits, host.ChannelQueue(club.Reports))
			n.Guild = c.Guild
			tx.Send(n)
		}
		// The game is read again, since a player may have been forgotten.
		g, err := f.Game(ctx, c.Guild, g.ID)
		return append(open, report{c.ID, c.User.ID, g.ID, [2]ids.Member{g.Players[0].ID, g.Players[1].ID}, reason}), err
	})
	saved := c.Say("report.saved", "Game", c.GameLink(g))
	if club.Reports == 0 || club.ReportsTrouble != "" {
		saved.Text = chat.Lines(saved.Text, c.T("report.nobody-alerted"))
	}
	return chat.Reply(saved, err)
}

func (f *feature) alertArbiters(ctx context.Context, n storage.Notice, _ storage.Game) (ids.Message, error) {
	s, err := f.Store.Server(ctx, n.Guild)
	if err != nil || s.Club.Reports != host.ChannelOf(n) {
		return 0, err
	}
	v := f.VoiceIn(n.Guild)
	m := discord.Message{Text: v.T("report.waits"), Rows: chat.Rows(v.Button("report.read", discord.Plain, chat.Control{Verb: readReports}))}
	if role := s.Club.Arbiters; role != 0 {
		m.Text, m.PingRoles = v.T("report.waits-for", "Role", chat.MentionRole(role)), []ids.Role{role}
	}
	return f.Send(ctx, n, s.Club.Reports, m)
}

// noteReportsTrouble keeps why the arbiters could not be told, if they could not, for the admins and the next reporter.
func (f *feature) noteReportsTrouble(ctx context.Context, tx *host.Tx, n storage.Notice, _ storage.Game, sent host.Sent) error {
	s, err := f.Store.Server(ctx, n.Guild)
	if s.Club.Reports == host.ChannelOf(n) && s.Club.ReportsTrouble != sent.Trouble {
		s.Club.ReportsTrouble = sent.Trouble
		tx.Servers = append(tx.Servers, s)
	}
	return err
}

func (f *feature) expireReports(ctx context.Context, due storage.Due) error {
	return f.editReports(ctx, host.Request{Guild: due.Guild}, func(tx *host.Tx, open []report) ([]report, error) {
		return slices.DeleteFunc(open, func(r report) bool { return !r.expires().After(tx.Now) }), nil
	})
}

// forgetReports drops a member's own reports, and takes them out of the others, whose games can still be ruled on.
func (f *feature) forgetReports(ctx context.Context, tx *host.Tx, stored storage.Record, member ids.Member) error {
	open, err := host.Decode[[]report](stored, nil)
	open.Value = slices.DeleteFunc(open.Value, func(r report) bool { return r.Reporter == member })
	for i := 0; i < len(open.Value) && err == nil; i++ {
		r := &open.Value[i]
		if side := slices.Index(r.Players[:], member); side >= 0 {
			var g storage.Game
			g, err = f.Game(ctx, open.Guild, r.Game)
			r.Players[side], r.Reason = 0, withoutName(r.Reason, g.Players[side].Name)
		}
		r.Reason = mentionOf(member).ReplaceAllString(r.Reason, redacted)
	}
	return cmp.Or(err, saveReports(tx, open))
}
