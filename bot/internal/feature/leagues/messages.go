package leagues

import (
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// toldDivisions is how many divisions a season's closing post has room for.
const toldDivisions = 6

func on(l stored, verb chat.Verb) chat.Control { return chat.Control{Verb: verb, Game: game.ID(l.ID)} }

// standingsControl is on a record's post, and on no other message.
func standingsControl(r record) chat.Control {
	if r.Key == current {
		return on(r.Value, standingsVerb)
	}
	return chat.Control{Verb: seasonVerb, Detail: string(r.Key)}
}

// openingControl differs by its Serial from that of the season's closing post.
func openingControl(l stored) chat.Control {
	return chat.Control{Verb: seasonVerb, Serial: 1, Detail: string(seasonKey(l.ID, l.Season))}
}

func title(l stored) string { return chat.Bold(chat.Escape(l.Name)) }

// post is the one message that follows a record. The league's own names nobody.
func post(v chat.Voice, r record) (m discord.Message) {
	l, standings := r.Value, v.Button("leagues.standings", discord.Plain, standingsControl(r))
	switch {
	case r.Key != current:
		m = closing(v, l)
		m.Rows = chat.Rows(v.Button("leagues.join", discord.Success, on(l, joinVerb)), standings)
	case l.Stage == league.Ended:
		m.Text, m.Rows = chat.Lines("🏅 "+title(l), stage(v, l)), chat.Rows(standings)
	default:
		terms := v.TermsLine(game.Terms{Control: l.Control, Rated: true}, chess.Start())
		m.Text = chat.Lines("🏅 "+title(l), v.N("leagues.format", l.Size)+" · "+terms, v.N("leagues.members", len(l.Members)), stage(v, l), chat.Small(v.T("leagues.how")))
		m.Rows = chat.Rows(v.Button("leagues.join", discord.Success, on(l, joinVerb)), v.Button("leagues.leave", discord.Plain, on(l, askToLeaveVerb)), standings)
	}
	return m
}

// stage says how far the league has come, and what happens next.
func stage(v chat.Voice, l stored) string {
	switch season, next := strconv.Itoa(l.Season), strconv.Itoa(l.Season+1); {
	case l.Stage == league.Ended:
		return v.T("leagues.stage.ended")
	case l.Lost:
		return v.T("leagues.stage.lost")
	case l.Stage == league.Open:
		return v.T("leagues.stage.open")
	case l.Stage == league.Resting && l.Next.IsZero():
		return v.T("leagues.stage.short", "Season", next)
	case l.Stage == league.Resting:
		return v.T("leagues.stage.resting", "Season", next, "When", chat.Countdown(l.Next))
	case l.IsOpening():
		return v.T("leagues.stage.playing", "Season", season)
	default:
		return v.T("leagues.stage.closing", "Season", season, "Date", chat.Date(l.Next))
	}
}

func opening(v chat.Voice, l stored) discord.Message {
	return discord.Message{
		Text: chat.Lines(v.N("leagues.season-begins", len(l.Divisions), "League", title(l), "Season", strconv.Itoa(l.Season)),
			chat.Small(v.T("leagues.rounds", "Gap", v.Duration(l.RoundGap())))),
		Rows: chat.Rows(v.Button("leagues.standings", discord.Plain, openingControl(l))),
	}
}

// closing tells who won each division and who moves. It pings the winners.
func closing(v chat.Voice, l stored) (m discord.Message) {
	lines := []string{v.T("leagues.season-over", "League", title(l), "Season", strconv.Itoa(l.Season))}
	for d := range min(len(l.Divisions), toldDivisions) {
		number := strconv.Itoa(d + 1)
		var parts []string
		winner, onTiebreaks, won := l.Winner(d)
		switch {
		case !won:
			parts = append(parts, v.T("leagues.no-winner", "Division", number))
		case onTiebreaks:
			parts = append(parts, v.T("leagues.winner-on-tiebreaks", "Division", number, "Player", v.Mention(winner)))
		default:
			parts = append(parts, v.T("leagues.winner", "Division", number, "Player", v.Mention(winner)))
		}
		m.Ping = append(m.Ping, chat.Ping(winner)...)
		up, _, down := l.Moves(d)
		if len(up) > 0 {
			parts = append(parts, v.N("leagues.go-up", len(up), "Players", mentions(v, up)))
		}
		if len(down) > 0 {
			parts = append(parts, v.N("leagues.go-down", len(down), "Players", mentions(v, down)))
		}
		lines = append(lines, chat.Joined(" ", parts...))
	}
	if more := len(l.Divisions) - toldDivisions; more > 0 {
		lines = append(lines, v.N("leagues.more-divisions", more))
	}
	m.Text = chat.Lines(append(lines, chat.Small(v.T("leagues.after")))...)
	return m
}

func mentions(v chat.Voice, players []game.Player) string {
	var named []string
	for _, p := range players {
		named = append(named, v.Mention(p))
	}
	return v.And(named)
}

func occasion(v chat.Voice, g storage.Game) string {
	r := g.Round
	if r.League == 0 {
		return ""
	}
	return v.T("leagues.occasion", "League", chat.Escape(r.Name), "Season", strconv.Itoa(r.Season), "Division", strconv.Itoa(r.Division)) +
		" · " + v.TermsLine(g.Terms, g.Line.Start())
}

func warnOfForfeits(s chat.Scene, c *chat.Caption) {
	if s.Round.League != 0 && s.Outcome.Ending == game.Unstarted {
		c.Note = s.T("leagues.forfeit-warning")
	}
}
