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

// winners says who won, and returns the members whom it names by call. Those who withdrew cannot
// win, which it explains if one of them is ranked higher.
func winners(v chat.Voice, t storage.Tournament, call func(game.Player) string) (text string, named []ids.Member) {
	all := t.Standings()
	stayed := slices.DeleteFunc(slices.Clone(all), func(s tournament.Standing) bool { return s.Entrant.Withdrawn })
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
