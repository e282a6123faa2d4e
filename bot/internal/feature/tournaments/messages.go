package tournaments

import (
	"cmp"
	"context"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

const (
	// MostNamed bounds the players that one line of a message lists.
	MostNamed = 16
	// OwnRow follows the reader's own line in a list.
	OwnRow = " 👈"
)

// On returns a control about a tournament.
func On(t storage.Tournament, verb chat.Verb) chat.Control {
	return chat.Control{Verb: verb, Game: game.ID(t.ID)}
}

// JoinButton is also the check-in, while that is open.
func JoinButton(v chat.Voice, t storage.Tournament) discord.Button {
	if t.Plan.CheckingIn {
		return v.Button("tournaments.check-in", discord.Success, On(t, joinVerb))
	}
	return v.Button("tournaments.join", discord.Success, On(t, joinVerb))
}

// StandingsButton opens the reader's own copy of the standings.
func StandingsButton(v chat.Voice, t storage.Tournament, style discord.ButtonStyle) discord.Button {
	return v.Button("tournaments.standings", style, On(t, standingsVerb))
}

// Title is a tournament's name, in bold.
func Title(v chat.Voice, t storage.Tournament) string {
	return chat.Bold(cmp.Or(chat.Escape(t.Settings.Name), v.T("tournaments.untitled")))
}

// Names lists players by call, up to MostNamed.
func Names(v chat.Voice, players []game.Player, call func(game.Player) string) string {
	return NamesUpTo(v, players, MostNamed, call)
}

// NamesUpTo lists players by call, and counts those past a limit.
func NamesUpTo(v chat.Voice, players []game.Player, most int, call func(game.Player) string) string {
	var named []string
	for _, p := range players {
		named = append(named, call(p))
	}
	return someOf(v, named, most)
}

func someOf(v chat.Voice, names []string, most int) string {
	if more := len(names) - most; more > 0 {
		names = append(names[:most:most], v.N("tournaments.more", more))
	}
	return v.And(names)
}

// standings shows the post of a tournament that has none yet.
func (f *feature) standings(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if t.Begun() {
		return f.formatOf(t).Standings(ctx, c, t)
	}
	return chat.Reply(f.post(ctx, c.Voice, t))
}

// post is the one message that follows a tournament through all of its states.
func (f *feature) post(ctx context.Context, v chat.Voice, t storage.Tournament) (m discord.Message, _ error) {
	d, err := f.formatOf(t).Describe(ctx, v, t)
	head, players := chat.Lines("🏆 "+Title(v, t), d.Kind+" · "+terms(v, t)), cmp.Or(d.Field, field(v, t))
	switch t.State {
	case tournament.Open:
		buttons := []discord.Button{JoinButton(v, t), v.Button("tournaments.leave", discord.Plain, On(t, askToLeaveVerb))}
		if !isScheduled(t) {
			buttons = append(buttons, v.Button("tournaments.start", discord.Plain, On(t, startVerb)))
		}
		m.Text = chat.Lines(head, startLine(v, t), limits(v, t), players, chat.Small(d.Rules), chat.Small(howToEnter(v, t)))
		m.Rows = chat.Rows(buttons...)
	case tournament.Running:
		var buttons []discord.Button
		if t.TakesEntries() {
			buttons, head = append(buttons, JoinButton(v, t)), chat.Lines(head, limits(v, t))
		}
		m.Text = chat.Lines(head, players, d.Stage, chat.Small(d.Rules))
		m.Rows = chat.Rows(append(append(buttons, d.Buttons...), StandingsButton(v, t, discord.Primary))...)
	case tournament.Finished:
		m.Text, m.Rows = chat.Lines(head, players, d.Stage), chat.Rows(StandingsButton(v, t, discord.Primary))
	case tournament.Cancelled:
		m.Text = chat.Lines(head, v.T("tournaments.called-off"))
	}
	if about := chat.Lines(v.GoalLine(t.Settings.Variant), chat.Escape(t.Plan.Description)); about != "" && !t.Over() {
		m.Embeds = []discord.Embed{{Text: about, Color: chat.Accent}}
	}
	return m, err
}

func terms(v chat.Voice, t storage.Tournament) string {
	return v.TermsLine(game.Terms{Control: t.Settings.Control, Rated: t.Rated}, t.Settings.Variant.Start())
}

func field(v chat.Voice, t storage.Tournament) string {
	var players []game.Player
	for _, e := range t.Entrants {
		if !e.Withdrawn {
			players = append(players, e.Player)
		}
	}
	switch {
	case len(players) > 0:
		return v.N("tournaments.players", len(players), "Players", Names(v, players, MarkPresent(v, t)))
	case t.Over():
		return ""
	default:
		return v.T("tournaments.no-players")
	}
}

// MarkPresent returns a way to name players that ticks those who have checked in.
func MarkPresent(v chat.Voice, t storage.Tournament) func(game.Player) string {
	return func(p game.Player) string {
		if seat, seated := t.Seat(p.ID); seated && t.Entrants[seat].Presence == tournament.Present {
			return v.Name(p) + " ✓"
		}
		return v.Name(p)
	}
}

func startLine(v chat.Voice, t storage.Tournament) string {
	if !isScheduled(t) {
		return ""
	}
	return v.T("tournaments.when."+cmp.Or(i18n.ID(t.Plan.Repeat), "once"), "Date", chat.Date(t.Plan.Starts), "When", chat.Countdown(t.Plan.Starts))
}

func limits(v chat.Voice, t storage.Tournament) string {
	var places string
	if t.Settings.MaxPlayers > 0 {
		places = v.N("tournaments.places", t.Settings.Capacity())
	}
	return chat.Joined(" ", band(v, t.Plan), places)
}

func band(v chat.Voice, p storage.Plan) string {
	switch least, most := strconv.Itoa(p.MinRating), strconv.Itoa(p.MaxRating); {
	case p.MinRating > 0 && p.MaxRating > 0:
		return v.T("tournaments.band.between", "Least", least, "Most", most)
	case p.MinRating > 0:
		return v.T("tournaments.band.from", "Least", least)
	case p.MaxRating > 0:
		return v.T("tournaments.band.up-to", "Most", most)
	default:
		return ""
	}
}

func howToEnter(v chat.Voice, t storage.Tournament) string {
	switch {
	case t.Plan.CheckingIn:
		return v.N("tournaments.checking-in", len(present(t)))
	case hasCheckIn(t):
		return v.T("tournaments.check-in-later", "Time", v.Duration(checkInTime))
	case isScheduled(t):
		return v.T("tournaments.starts-by-itself")
	case t.Organiser == 0:
		return v.T("tournaments.admin-starts")
	default:
		return v.T("tournaments.organiser-starts", "Organiser", v.MentionMember(t.Organiser))
	}
}
