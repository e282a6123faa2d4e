package tournaments

import (
	"context"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// What a tournament's channel is told about its schedule. These are stored.
const (
	putBack game.NoticeKind = "tournament_put_back"
	// asPlanned says that too few came to an early start.
	asPlanned game.NoticeKind = "tournament_as_planned"
	// changed says that the organiser has changed its start or its terms, or called it off.
	changed       game.NoticeKind = "tournament_changed"
	tooFewCame    game.NoticeKind = "tournament_too_few"
	channelClosed game.NoticeKind = "tournament_channel_closed"
	seriesOver    game.NoticeKind = "tournament_series_over"
)

// mostPinged is as many mentions as leave room for a message's other text.
const mostPinged = 60

func (f *feature) deliverNews(ctx context.Context, n host.Delivery) error {
	t, err := Find(ctx, f.Store, n.Guild, n.Tournament)
	if err != nil {
		return err
	} else if (n.Kind == putBack || n.Kind == asPlanned) && (t.State != tournament.Open || !isScheduled(t)) || n.Kind == changed && t.Begun() {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		return f.Send(ctx, n.Notice, t.Channel, news(f.VoiceIn(n.Guild), t, n.Kind, f.Now(n.Guild).At))
	}, func(*host.Tx, host.Sent) error { return nil })
}

// news pings those who have joined, unless a check-in is about to.
func news(v chat.Voice, t storage.Tournament, kind game.NoticeKind, now time.Time) (m discord.Message) {
	told := t.Entrants
	switch title := Title(v, t); {
	case kind == seriesOver:
		return discord.Message{Text: v.N("tournaments.series-over", maxUnattended, "Tournament", title)}
	case kind == asPlanned:
		return v.Say("tournaments.as-planned", "Tournament", title, "Date", chat.Date(t.Plan.Starts))
	case kind == tooFewCame:
		m, told = v.Say("tournaments.too-few-came", "Tournament", title), present(t)
	case kind == channelClosed:
		m = v.Say("tournaments.channel-closed", "Tournament", title)
	case kind == putBack:
		if m = v.Say("tournaments.put-back", "Tournament", title, "Date", chat.Date(t.Plan.Starts)); hasCheckIn(t) {
			m.Text += " " + v.T("tournaments.check-in-again")
		}
	case t.Over():
		m = v.Say("tournaments.off", "Tournament", title)
	default:
		m.Text = chat.Lines(v.T("tournaments.changed", "Tournament", title), terms(v, t), startLine(v, t))
		m.Rows = chat.Rows(v.Button("tournaments.leave", discord.Plain, On(t, askToLeaveVerb)))
	}
	if kind == putBack && t.Plan.Starts.Sub(now) <= checkInTime+roundTime && hasCheckIn(t) {
		return m
	}
	return withMentions(v, m, told[:min(len(told), mostPinged)])
}

func withMentions(v chat.Voice, m discord.Message, entrants []tournament.Entrant) discord.Message {
	var mentions []string
	for _, e := range entrants {
		mentions, m.Ping = append(mentions, v.Mention(e.Player)), append(m.Ping, e.Player.ID)
	}
	m.Text = chat.Lines(m.Text, strings.Join(mentions, " "))
	return m
}

// answerForPings follows a change to when a role is pinged, or with what words. Unless an admin made it, the
// pings depend on the organiser's own rights from then on. It returns a note if that stops them.
func (f *feature) answerForPings(c *chat.Call, p *storage.Plan) (note string) {
	if c.ByAdmin() || !p.ByAdmin || p.Ping == 0 {
		return ""
	}
	p.ByAdmin = false
	if may, _ := f.MayPing(c, p.Ping); may {
		return ""
	}
	return c.T("tournaments.ping.lapsed", "Role", chat.MentionRole(p.Ping))
}

// withRolePing pings a tournament's role, unless its organiser has lost the right to.
func (f *feature) withRolePing(ctx context.Context, m discord.Message, t storage.Tournament) (_ discord.Message, err error) {
	pings := t.Plan.Ping != 0
	if pings && !t.Plan.ByAdmin {
		pings, err = f.StillPings(ctx, t.Guild, t.Channel, t.Organiser, t.Plan.Ping)
	}
	if pings {
		m.Text, m.PingRoles = chat.MentionRole(t.Plan.Ping)+" "+m.Text, []ids.Role{t.Plan.Ping}
	}
	return m, err
}
