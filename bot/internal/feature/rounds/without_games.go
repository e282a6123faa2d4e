package rounds

import (
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// The reasons for which a player has no game in a round, in the order in which they are told.
const (
	hasBye      i18n.ID = "rounds.idle.bye"
	hasHalfBye  i18n.ID = "rounds.idle.half-bye"
	hasZeroBye  i18n.ID = "rounds.idle.zero-bye"
	goesThrough i18n.ID = "rounds.idle.through"
	sitsOut     i18n.ID = "rounds.idle.sits-out"
	unopposed   i18n.ID = "rounds.idle.unopposed"
)

var byeReasons = map[tournament.Mark]i18n.ID{tournament.Bye: hasBye, tournament.HalfBye: hasHalfBye, tournament.ZeroBye: hasZeroBye}

// withoutGames tells of the players who have no game in a round, and of the round before if nobody had one.
func withoutGames(v chat.Voice, t storage.Tournament, round int) string {
	var notes []string
	if round > 1 && t.Settings.Format == tournament.Swiss && len(boardsOf(t, round-1)) == 0 {
		notes = append(notes, v.T("rounds.idle.empty-round", "Round", strconv.Itoa(round-1)))
	}
	idle := idleIn(t, round)
	short := func(p game.Player) string { return shortName(v, p) }
	for _, reason := range [...]i18n.ID{hasBye, hasHalfBye, hasZeroBye, goesThrough, sitsOut, unopposed} {
		switch players := idle[reason]; len(players) {
		case 0:
		case 1:
			notes = append(notes, v.N(reason, 1, "Players", v.Name(players[0])))
		default:
			notes = append(notes, v.N(reason, len(players), "Players", fewNames(v, players, short)))
		}
	}
	return chat.Lines(notes...)
}

func shortName(v chat.Voice, p game.Player) string {
	return chat.Escape(discord.Clip(v.PlainName(p), longestName))
}

func idleIn(t storage.Tournament, round int) map[i18n.ID][]game.Player {
	paired := map[tournament.Seat]tournament.Pairing{}
	for _, p := range slices.Backward(t.Pairings) {
		if p.Round == round {
			paired[p.Seats[chess.White]], paired[p.Seats[chess.Black]] = p, p
		}
	}
	idle, struck := map[i18n.ID][]game.Player{}, t.Struck()
	for seat, e := range t.Entrants {
		reason := unopposed
		mark, onBye := t.ByeIn(tournament.Seat(seat), round)
		switch p, has := paired[tournament.Seat(seat)]; {
		case e.Withdrawn || p.Game != 0 || round <= e.Missed || e.Out != 0 && e.Out < round:
			continue
		case onBye:
			reason = byeReasons[mark]
		case !has && isKnockout(t):
			reason = goesThrough
		case !has || slices.Contains(struck, p.Seats[chess.White]) || slices.Contains(struck, p.Seats[chess.Black]):
			reason = sitsOut
		}
		idle[reason] = append(idle[reason], e.Player)
	}
	return idle
}
