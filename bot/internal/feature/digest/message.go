package digest

import (
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// namedWinners is how many winners of one event are named. More are counted.
const namedWinners = 3

// mark is on one week's post, and on no other message.
func mark(week storage.RecordKey, live bool) chat.Control {
	if live {
		return ratings.LeaderboardControl(ratings.LivePool, week)
	}
	return ratings.LeaderboardControl(ratings.CorrespondencePool, week)
}

// message pings nobody.
func message(v chat.Voice, r record) discord.Message {
	i := r.Value
	var won, upsets, streaks, coming []string
	for _, w := range i.Won {
		won = append(won, w.line(v))
	}
	if i.MoreWon > 0 {
		won = append(won, v.N("digest.more-won", i.MoreWon))
	}
	for _, u := range i.Upsets {
		upsets = append(upsets, v.N("digest.upset", u.Gap, "Winner", v.Name(u.Winner), "Loser", v.Name(u.Loser)))
	}
	for _, s := range i.Streaks {
		streaks = append(streaks, v.N("digest.streak", s.Wins, "Player", v.Name(s.Player)))
	}
	for _, next := range i.Coming {
		coming = append(coming, next.line(v))
	}
	section := func(title i18n.ID, lines []string) string {
		if len(lines) == 0 {
			return ""
		}
		return chat.Lines(chat.Bold(v.T(title)), chat.Lines(lines...))
	}
	text := chat.Joined("\n\n", i.played(v),
		section("digest.winners", won), section("digest.upsets", upsets), section("digest.streaks", streaks), section("digest.coming", coming))
	return discord.Message{
		Embeds: []discord.Embed{{Title: v.T("digest.title"), Text: text, Color: chat.Accent}},
		Rows:   chat.Rows(v.Button("digest.leaderboard", discord.Plain, mark(r.Key, i.MostlyLive))),
	}
}

func (i issue) played(v chat.Voice) string {
	switch {
	case i.Games == 0:
		return ""
	case i.Cut:
		return v.N("digest.games-at-least", i.Games)
	}
	return chat.Joined(" ", v.N("digest.games", i.Games), v.N("digest.players", i.Players))
}

func (w win) line(v chat.Voice) string {
	if len(w.Winners) > namedWinners {
		if w.Kind == trophies.Teams {
			return v.N("digest.won-by-team", len(w.Winners), "Event", w.Title(v))
		}
		return v.N("digest.won-by-many", len(w.Winners), "Event", w.Title(v))
	}
	var names []string
	for _, p := range w.Winners {
		names = append(names, name(v, p))
	}
	return v.N("digest.won", len(names), "Players", v.And(names), "Event", w.Title(v))
}

// name avoids a mention, which a phone may show as a number inside an embed.
func name(v chat.Voice, p game.Player) string {
	if p.Name == "" {
		return v.Mention(p)
	}
	return v.Name(p)
}

func (next fixture) line(v chat.Voice) string {
	event, channel := trophies.Event{Name: next.Name}.Title(v), chat.MentionChannel(next.Channel)
	switch {
	case next.Season != 0:
		return v.T("digest.season", "Event", event, "Season", strconv.Itoa(next.Season), "Date", chat.Date(next.Starts), "Channel", channel)
	case next.Running:
		return v.T("digest.running", "Event", event, "Channel", channel)
	case next.Starts.IsZero():
		return v.T("digest.open", "Event", event, "Channel", channel)
	}
	return v.T("digest.starts", "Event", event, "Date", chat.Date(next.Starts), "Channel", channel)
}
