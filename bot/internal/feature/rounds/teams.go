package rounds

import (
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	longestTeamName = 32
	// mostCalled is as many mentions as leave room for a message's other text.
	mostCalled = 50
)

func isTeamMatch(t storage.Tournament) bool { return t.Settings.Format == tournament.Teams }

func teamName(team tournament.Team) string {
	return chat.Bold(chat.Escape(discord.Clip(team.Name, longestTeamName)))
}

func teamOf(t storage.Tournament, seat tournament.Seat) tournament.Team {
	if first := t.Settings.Teams[0]; first.ID == t.Entrants[seat].Team {
		return first
	}
	return t.Settings.Teams[1]
}

func playersAt(t storage.Tournament, seats []tournament.Seat) (players []game.Player) {
	for _, seat := range seats {
		players = append(players, t.Entrants[seat].Player)
	}
	return players
}

// fewNames is for a message with several lists.
func fewNames(v chat.Voice, players []game.Player, call func(game.Player) string) string {
	return tournaments.NamesUpTo(v, players, tournaments.MostNamed/2, call)
}

// scoreLine gives the score up to the end of a round.
func scoreLine(v chat.Voice, t storage.Tournament, round int) string {
	t.Pairings = slices.DeleteFunc(slices.Clone(t.Pairings), func(p tournament.Pairing) bool { return p.Round > round })
	scores, teams := t.TeamScores(), t.Settings.Teams
	return v.T("rounds.teams.score", "Team", teamName(teams[0]), "Opponent", teamName(teams[1]), "Score", scorePair(scores[0], scores[1]))
}

func scorePair(a, b tournament.Points) string {
	return tournaments.Score(a) + "–" + tournaments.Score(b)
}

// reserves returns those who have no board up to the end of a round.
func reserves(t storage.Tournament, round int) []game.Player {
	seats := slices.Concat(t.Squad(t.Settings.Teams[0].ID), t.Squad(t.Settings.Teams[1].ID))
	return playersAt(t, slices.DeleteFunc(seats, func(seat tournament.Seat) bool {
		return slices.ContainsFunc(t.Pairings, func(p tournament.Pairing) bool { return p.Round <= round && slices.Contains(p.Seats[:], seat) })
	}))
}

// teamsHead stands above a round's boards. The first round's calls the reserves, who get no ping from a board.
func teamsHead(v chat.Voice, t storage.Tournament, round int) (text string, called []ids.Member) {
	if t.Settings.AllAtOnce {
		round = t.Rounds
	}
	text = chat.Lines(scoreLine(v, t, round), chat.Small(v.T("rounds.teams.order", "Team", teamName(t.Settings.Teams[0]))))
	if waiting := reserves(t, round); len(waiting) > 0 && (round == 1 || t.Settings.AllAtOnce) {
		text = chat.Lines(text, v.N("rounds.teams.reserves", len(waiting), "Players", tournaments.NamesUpTo(v, waiting, mostCalled, v.Mention)))
		called = chat.Ping(waiting[:min(len(waiting), mostCalled)]...)
	}
	return text, called
}

func teamWinners(v chat.Voice, t storage.Tournament, pings bool) (text string, named []ids.Member) {
	scores, teams := t.TeamScores(), t.Settings.Teams
	if scores[0] < scores[1] {
		slices.Reverse(scores[:])
		slices.Reverse(teams[:])
	}
	score := scorePair(scores[0], scores[1])
	if scores[0] == scores[1] {
		return v.T("rounds.teams.drawn", "Team", teamName(teams[0]), "Opponent", teamName(teams[1]), "Score", score), nil
	}
	var players []game.Player
	for _, s := range whoStayed(t.Standings()) {
		if s.Rank == 1 && (trophies.HasPlayed(s) || s.Points > 0) {
			players = append(players, s.Entrant.Player)
		}
	}
	if text = v.T("rounds.teams.won", "Team", teamName(teams[0]), "Opponent", teamName(teams[1]), "Score", score); pings && len(players) > 0 {
		text += " " + v.T("rounds.teams.well-played", "Players", tournaments.NamesUpTo(v, players, mostCalled, v.Mention))
	}
	return text, chat.Ping(players[:min(len(players), mostCalled)]...)
}

// teamLine is a player's row in the standings.
func teamLine(v chat.Voice, t storage.Tournament, s tournament.Standing, r reading) string {
	team := chat.Escape(discord.Clip(teamOf(t, s.Seat).Name, longestName))
	if len(s.Encounters) == 0 {
		return playerLine(v, s, r, v.Name(s.Entrant.Player), team, v.T("rounds.teams.reserve"))
	}
	return playerLine(v, s, r, scoredName(v, s), team)
}
