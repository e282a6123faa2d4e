package tournaments

import (
	"cmp"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// mostNamed bounds the players that one line of a message lists.
const mostNamed = 16

func on(t storage.Tournament, verb chat.Verb) chat.Control {
	return chat.Control{Verb: verb, Game: game.ID(t.ID)}
}

func title(v chat.Voice, t storage.Tournament) string {
	return chat.Bold(cmp.Or(chat.Escape(t.Settings.Name), v.T("tournaments.untitled")))
}

func names(v chat.Voice, players []game.Player, call func(game.Player) string) string {
	var named []string
	for _, p := range players[:min(len(players), mostNamed)] {
		named = append(named, call(p))
	}
	if more := len(players) - len(named); more > 0 {
		named = append(named, v.N("tournaments.more", more))
	}
	return v.And(named)
}

func format(v chat.Voice, t storage.Tournament) string {
	s, parts := t.Settings, []string{v.T("tournaments.round-robin")}
	if s.Format == tournament.Swiss {
		parts[0] = v.T("tournaments.swiss")
	} else if s.Double {
		parts[0] = v.T("tournaments.double-round-robin")
	}
	if rounds := cmp.Or(t.Rounds, s.Rounds); rounds > 0 {
		parts = append(parts, v.N("tournaments.rounds", rounds))
	}
	if s.AllAtOnce {
		parts = append(parts, v.T("tournaments.all-at-once"))
	}
	return strings.Join(parts, ", ") + " · " + v.TermsLine(game.Terms{Control: s.Control, Rated: t.Rated}, chess.Start())
}

// post is the one message that follows a tournament through all of its states.
func post(v chat.Voice, t storage.Tournament) (m discord.Message) {
	var players []game.Player
	for _, e := range t.Entrants {
		if !e.Withdrawn {
			players = append(players, e.Player)
		}
	}
	field := v.T("tournaments.no-players")
	if len(players) > 0 {
		field = v.N("tournaments.players", len(players), "Players", names(v, players, v.Name))
	}
	switch t.State {
	case tournament.Open:
		m.Rows = chat.Rows(v.Button("tournaments.join", discord.Success, on(t, joinVerb)),
			v.Button("tournaments.leave", discord.Plain, on(t, askToLeaveVerb)), v.Button("tournaments.start", discord.Plain, on(t, startVerb)))
	case tournament.Cancelled:
		field = ""
	default:
		m.Rows = chat.Rows(v.Button("tournaments.standings", discord.Primary, on(t, standingsVerb)))
	}
	m.Text = chat.Lines("🏆 "+title(v, t), format(v, t), field, stage(v, t))
	return m
}

// stage says how far a tournament has come.
func stage(v chat.Voice, t storage.Tournament) string {
	switch {
	case t.State == tournament.Open && t.Organiser == 0:
		return chat.Small(v.T("tournaments.admin-starts"))
	case t.State == tournament.Open:
		return chat.Small(v.T("tournaments.organiser-starts", "Organiser", v.MentionMember(t.Organiser)))
	case t.State == tournament.Cancelled:
		return v.T("tournaments.called-off")
	case t.State == tournament.Finished:
		text, _ := winners(v, t, v.Name)
		return text
	case t.Settings.AllAtOnce:
		return v.T("tournaments.games-on")
	case !t.NextRound.IsZero():
		return v.T("tournaments.next-round", "Round", strconv.Itoa(t.Round+1), "Rounds", strconv.Itoa(t.Rounds), "When", chat.Countdown(t.NextRound))
	default:
		return v.T("tournaments.round-on", "Round", strconv.Itoa(t.Round), "Rounds", strconv.Itoa(t.Rounds))
	}
}

// announcement words a tournament's notices, but for the post of a round.
func announcement(v chat.Voice, t storage.Tournament, kind game.NoticeKind) (m discord.Message, _ error) {
	switch name, round := title(v, t), strconv.Itoa(t.Round); {
	case kind == storage.UpdateTournament:
		m = post(v, t)
	case kind == storage.RoundOver:
		m.Text = v.T("tournaments.round-over", "Tournament", name, "Round", round, "When", chat.Countdown(t.NextRound))
		m.Rows = chat.Rows(v.Button("tournaments.standings", discord.Plain, on(t, standingsVerb)))
	case t.State == tournament.Cancelled:
		m.Text = v.T("tournaments.was-cancelled", "Tournament", name)
	default:
		return standingsPage(v, t, reading{pings: true})
	}
	return m, nil
}

func occasion(v chat.Voice, g storage.Game) string {
	if g.Round.Tournament == 0 {
		return ""
	}
	return v.T("tournaments.round", "Tournament", chat.Escape(g.Round.Name), "Round", strconv.Itoa(g.Round.Number)) + " · " + v.TermsLine(g.Terms, g.Line.Start())
}

func warnOfForfeits(s chat.Scene, c *chat.Caption) {
	if s.Round.Tournament != 0 && s.Outcome.Ending == game.Unstarted {
		c.Note = s.T("tournaments.forfeit-warning")
	}
}
