package arenas

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// postedRows is how many players a post in the channel lists, and rowsPerPage a reader's own copy.
	postedRows, rowsPerPage = 10, 20

	doublesSign, pausedSign = "🔥", "⏸️"
)

// Describe implements [tournaments.Format].
func (f *feature) Describe(ctx context.Context, v chat.Voice, t storage.Tournament) (d tournaments.Description, err error) {
	d.Kind, d.Rules = v.T("arenas.kind", "Length", v.Duration(t.Settings.Length)), v.T("arenas.rules")
	d.Buttons = []discord.Button{pauseButton(v, t)}
	var standings []arena.Standing
	if t.State == tournament.Finished {
		standings, err = f.ledger(nil, t).standings(ctx)
	}
	if t.Begun() {
		d.Stage = stage(v, t, standings)
	}
	return d, err
}

func stage(v chat.Voice, t storage.Tournament, standings []arena.Standing) string {
	switch t.State {
	case tournament.Cancelled:
		return v.T("tournaments.called-off")
	case tournament.Finished:
		text, _ := winners(v, standings, v.Name)
		return text
	default:
		return v.T("arenas.on", "When", chat.Countdown(endOf(t)))
	}
}

func headline(v chat.Voice, t storage.Tournament, news string) string {
	return v.T("arenas.headline", "Tournament", tournaments.Title(v, t), "News", news)
}

// winners says who won, and returns the members whom it names by call.
func winners(v chat.Voice, standings []arena.Standing, call func(game.Player) string) (text string, named []ids.Member) {
	var first []game.Player
	for _, s := range standings {
		if s.Rank == 1 && s.Points > 0 {
			first = append(first, s.Entrant.Player)
		}
	}
	id := i18n.ID("arenas.wins")
	switch {
	case len(first) == 0:
		return v.T("arenas.nobody-wins"), nil
	case len(first) > 1:
		id = "arenas.share-first"
	case len(standings) > 1 && standings[1].Rank > 0 && standings[1].Points == standings[0].Points:
		id = "arenas.wins-on-performance"
	}
	return v.N(id, standings[0].Points, "Players", tournaments.Names(v, first, call)), chat.Ping(first[:min(len(first), tournaments.MostNamed)]...)
}

// Standings opens the reader's own copy, or turns its page. It ends with their row if that is on another page.
func (f *feature) Standings(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	standings, err := f.ledger(nil, t).standings(ctx)
	shown, page := chat.Paged(standings, rowsPerPage, int(c.Control.Serial))
	isOwn := func(s arena.Standing) bool { return s.Entrant.Player.ID == c.User.ID }
	if own := slices.IndexFunc(standings, isOwn); own >= 0 && !slices.ContainsFunc(shown, isOwn) {
		shown = append(slices.Clip(shown), standings[own])
	}
	m := discord.Message{Text: headline(c.Voice, t, stage(c.Voice, t, standings)), Embeds: table(c.Voice, t, shown, c.User.ID, c.PageFooter(page))}
	buttons := fileButtons(c.Voice, t)
	if !t.Over() {
		buttons = append([]discord.Button{tournaments.JoinButton(c.Voice, t), pauseButton(c.Voice, t)}, buttons...)
	}
	if m.Rows = append(chat.Rows(buttons...), c.Pager(tournaments.On(t, pageVerb), page)...); c.Control.Verb == pageVerb {
		return chat.FollowOn(m, err)
	}
	return chat.Reply(m, err)
}

// table lists some standings for a reader, or for a whole channel if that is zero. It explains the signs that it has, and no others.
func table(v chat.Voice, t storage.Tournament, shown []arena.Standing, reader ids.Member, footer string) []discord.Embed {
	if len(shown) == 0 {
		return nil
	}
	var lines []string
	var performance, doubles, paused, withdrew string
	for _, s := range shown {
		line := fmt.Sprintf("`%2s` %s: **%d**", rankOf(s), v.Name(s.Entrant.Player), s.Points)
		if s.Doubles() && s.Rank > 0 && !t.Over() {
			line, doubles = line+" "+doublesSign+strconv.Itoa(s.Streak), v.T("arenas.key.doubles", "Sign", doublesSign)
		}
		if s.Paused != "" && s.Rank > 0 && !t.Over() {
			line, paused = line+" "+pausedSign, v.T("arenas.key.paused", "Sign", pausedSign)
		}
		if s.Played() > 0 {
			line, performance = line+" · "+v.N("arenas.played", s.Played(), "Performance", strconv.Itoa(s.Performance())), v.T("arenas.key.performance")
		}
		if len(s.Absentees) > 0 {
			line += " · " + v.N("arenas.by-forfeit", len(s.Absentees))
		}
		if s.Rank == 0 {
			withdrew = v.T("arenas.key.withdrew", "Sign", unranked)
		}
		if reader != 0 && s.Entrant.Player.ID == reader {
			line += tournaments.OwnRow
		}
		lines = append(lines, line)
	}
	return []discord.Embed{{Text: chat.Lines(lines...), Footer: chat.Lines(footer, chat.Joined(" ", doubles, paused, withdrew, performance)), Color: chat.Accent}}
}

// unranked stands for the rank of a player who has withdrawn.
const unranked = "–"

func rankOf(s arena.Standing) string {
	if s.Rank == 0 {
		return unranked
	}
	return strconv.Itoa(s.Rank)
}
