package rounds

import (
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// winners says who won. If it pings, it returns the members whom it calls.
func winners(v chat.Voice, t storage.Tournament, pings bool) (text string, named []ids.Member) {
	call := v.Name
	if pings {
		call = v.Mention
	}
	switch {
	case isKnockout(t):
		return knockoutWinners(v, t, call)
	case isTeamMatch(t):
		return teamWinners(v, t, pings)
	default:
		return winnersByScore(v, t, call)
	}
}

// whoStayed leaves out those who withdrew, and so cannot win.
func whoStayed(standings []tournament.Standing) []tournament.Standing {
	return slices.DeleteFunc(slices.Clone(standings), func(s tournament.Standing) bool { return s.Entrant.Withdrawn })
}

// winnersByScore explains it if someone who withdrew is ranked higher.
func winnersByScore(v chat.Voice, t storage.Tournament, call func(game.Player) string) (text string, named []ids.Member) {
	all := t.Standings()
	stayed := whoStayed(all)
	if len(stayed) == 0 {
		return v.T("rounds.nobody-wins"), nil
	}
	var first, higher []game.Player
	for _, s := range all {
		if s.Rank < stayed[0].Rank {
			higher = append(higher, s.Entrant.Player)
		} else if s.Rank == stayed[0].Rank && !s.Entrant.Withdrawn {
			first = append(first, s.Entrant.Player)
		}
	}
	switch who, points := tournaments.Names(v, first, call), tournaments.Score(stayed[0].Points); {
	case len(t.Struck()) == len(t.Entrants)-1:
		text = v.T("rounds.wins-alone", "Player", who)
	case len(first) > 1:
		text = v.T("rounds.share-first", "Players", who, "Score", points)
	case len(stayed) > 1 && stayed[1].Points == stayed[0].Points:
		text = v.T("rounds.wins-on-tiebreaks", "Player", who, "Score", points)
	default:
		text = v.T("rounds.wins", "Player", who, "Score", points)
	}
	if len(higher) > 0 {
		text += " " + v.N("rounds.higher-but-withdrew", len(higher), "Player", v.Name(higher[0]))
	}
	return text, chat.Ping(first[:min(len(first), tournaments.MostNamed)]...)
}
