package rounds

import (
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func isKnockout(t storage.Tournament) bool { return t.Settings.Format == tournament.Knockout }

// placesIn returns how many places a round of a knockout has.
func placesIn(t storage.Tournament, round int) int { return 2 << (t.Rounds - round) }

// roundName labels the round of a knockout that has so many places.
func roundName(v chat.Voice, places int) string {
	switch places {
	case 2:
		return v.T("rounds.knockout.final")
	case 4:
		return v.T("rounds.knockout.semi-finals")
	case 8:
		return v.T("rounds.knockout.quarter-finals")
	default:
		return v.T("rounds.knockout.round-of", "Places", strconv.Itoa(places))
	}
}

func knockoutStage(v chat.Voice, t storage.Tournament) string {
	if t.NextRound.IsZero() {
		return v.T("rounds.knockout.on", "Round", roundName(v, placesIn(t, t.Round)))
	}
	return v.T("rounds.knockout.next", "Round", roundName(v, placesIn(t, t.Round+1)), "When", chat.Countdown(t.NextRound))
}

// championOf returns who has won a finished knockout alone. If the final's winner withdrew, that is its loser.
func championOf(t storage.Tournament, standings []tournament.Standing) (_ tournament.Standing, crowned bool) {
	finalists := slices.DeleteFunc(whoStayed(standings), func(s tournament.Standing) bool { return s.Out != 0 && s.Out != t.Rounds })
	if len(finalists) == 0 || standings[0].Out != 0 || len(finalists) > 1 && finalists[1].Out == 0 {
		return tournament.Standing{}, false
	}
	return finalists[0], true
}

func knockoutWinners(v chat.Voice, t storage.Tournament, call func(game.Player) string) (text string, named []ids.Member) {
	standings := t.Standings()
	champion, crowned := championOf(t, standings)
	final := t.Bracket()[t.Rounds-1][0]
	switch who, stayed := call(champion.Entrant.Player), whoStayed(standings); {
	case !crowned && len(stayed) > 0 && stayed[0].Out == 0:
		both := []game.Player{stayed[0].Entrant.Player, stayed[1].Entrant.Player}
		return v.T("rounds.knockout.shared", "Players", v.And([]string{call(both[0]), call(both[1])})), chat.Ping(both...)
	case !crowned:
		return v.T("rounds.knockout.no-winner"), nil
	case champion.Out != 0:
		text = v.T("rounds.knockout.wins-as-runner-up", "Player", who, "Opponent", v.Name(standings[0].Entrant.Player))
	case standings[1].Out == 0 || len(final.Games) == 0 || final.Games[len(final.Games)-1].Game == 0:
		text = v.T("rounds.knockout.wins-unopposed", "Player", who)
	case markOf(t, final.Games[len(final.Games)-1], champion.Seat) == tournament.WonByForfeit:
		text = v.T("rounds.knockout.wins-by-forfeit", "Player", who, "Opponent", v.Name(standings[1].Entrant.Player))
	case onTiebreak(final):
		text = v.T("rounds.knockout.wins-on-tiebreak", "Player", who, "Opponent", v.Name(standings[1].Entrant.Player))
	default:
		text = v.T("rounds.knockout.wins", "Player", who, "Opponent", v.Name(standings[1].Entrant.Player))
	}
	return text, chat.Ping(champion.Entrant.Player)
}

func onTiebreak(m tournament.Match) bool {
	return len(m.Games) > 1 && m.Games[len(m.Games)-1].Result == tournament.Draw
}

// replayLabel follows a replay in its round's post.
func replayLabel(v chat.Voice, t storage.Tournament, b board) string {
	black := t.Entrants[b.Seats[chess.Black]]
	if b.Result == tournament.Draw && black.Out != b.Round && (b.Round == t.Round || t.Entrants[b.Seats[chess.White]].Out == b.Round) {
		return v.T("rounds.knockout.replay-to-black", "Player", shortName(v, black.Player))
	}
	return v.T("rounds.knockout.replay")
}

// drawNote says what a draw leads to, on each player's first board and once the game is drawn.
func drawNote(s chat.Scene) string {
	black := s.Name(s.Players[chess.Black])
	switch drawn := s.Outcome.Result == chess.Draw && s.Outcome.Ending != game.Ruled; {
	case drawn && s.Round.Replay:
		return s.T("rounds.knockout.note.replay-drawn", "Player", black)
	case !drawn && (s.Over() || s.Line.Len() > 1):
		return ""
	case s.Round.Replay:
		return s.T("rounds.knockout.note.replay", "Player", black)
	default:
		return s.T("rounds.knockout.note.first")
	}
}
