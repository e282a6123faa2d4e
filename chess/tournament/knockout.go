package tournament

import (
	"cmp"
	"slices"

	"pawnpost/chess"
)

// Match is a place in a knockout's bracket.
type Match struct {
	// Seats come from the upper and the lower half of its part of the bracket. One is [NoSeat]
	// for a bye, and while it is not known who comes through.
	Seats [2]Seat
	// Games has its game, and then any replays.
	Games []Pairing
	// Winner is [NoSeat] until it is decided, and if nobody goes through.
	Winner Seat
	// Overruled says that its result was changed too late to change the Winner.
	Overruled bool
}

// Bracket returns the matches of each round of a knockout that has begun, up to the final. The winners
// of matches 2n and 2n+1 meet in match n of the next round.
func (t Tournament) Bracket() [][]Match {
	if t.Settings.Format != Knockout || !t.Begun() {
		return nil
	}
	type key struct {
		round int
		best  Seat
	}
	games := map[key][]Pairing{}
	for _, p := range t.Pairings {
		k := key{p.Round, min(p.Seats[0], p.Seats[1])}
		games[k] = append(games[k], p)
	}
	bracket, field := make([][]Match, t.Rounds), draw(t.Rounds, len(t.Entrants))
	for i := range bracket {
		var winners []Seat
		for seats := range slices.Chunk(field, 2) {
			m := t.decided(Match{Seats: [2]Seat(seats), Games: games[key{i + 1, min(seats[0], seats[1])}]}, i+1)
			bracket[i], winners = append(bracket[i], m), append(winners, m.Winner)
		}
		field = winners
	}
	return bracket
}

// draw returns the seats from the top of a bracket down, so that the best seeds meet last and have the byes.
func draw(rounds, players int) []Seat {
	seats := []Seat{0}
	for range rounds {
		var doubled []Seat
		for _, seat := range seats {
			doubled = append(doubled, seat, Seat(2*len(seats)-1)-seat)
		}
		seats = doubled
	}
	for i, seat := range seats {
		if int(seat) >= players {
			seats[i] = NoSeat
		}
	}
	return seats
}

func (t Tournament) decided(m Match, round int) Match {
	if m.Winner = NoSeat; round > t.Round {
		return m
	}
	byPlay := m.winnerByPlay()
	if round == t.Round {
		m.Winner = byPlay
		return m
	}
	for _, seat := range m.Seats {
		if seat != NoSeat && t.Entrants[seat].Out != round {
			m.Winner = seat
		}
	}
	m.Overruled = m.Winner != byPlay
	return m
}

// winnerByPlay goes by the last game alone.
func (m Match) winnerByPlay() Seat {
	if len(m.Games) == 0 {
		return max(m.Seats[0], m.Seats[1])
	}
	switch last := m.Games[len(m.Games)-1]; {
	case last.Result == WhiteWins || last.Result == BlackForfeits:
		return last.Seats[chess.White]
	case last.Result == BlackWins || last.Result == WhiteForfeits || last.Result == Draw && len(m.Games) > 1:
		return last.Seats[chess.Black]
	default:
		return NoSeat
	}
}

// losers returns who is out by a match. A final that is ruled a draw after the finish cannot be replayed, and has none.
func (m Match) losers() []Seat {
	if len(m.Games) == 0 || m.Games[len(m.Games)-1].Result == Pending || len(m.Games) == 1 && m.Games[0].Result == Draw {
		return nil
	}
	return slices.DeleteFunc(m.Seats[:], func(seat Seat) bool { return seat == m.Winner })
}

// knockedOut returns the round in which each seat went out, or zero, by the results so far.
func (t Tournament) knockedOut() []int {
	out := make([]int, len(t.Entrants))
	for seat, e := range t.Entrants {
		out[seat] = e.Out
	}
	if bracket := t.Bracket(); len(bracket) > 0 && t.Round > 0 {
		for _, m := range bracket[t.Round-1] {
			for _, seat := range m.losers() {
				out[seat] = t.Round
			}
		}
	}
	return out
}

// knockoutRound settles who is out, and pairs the rest. White goes to whoever has begun fewer matches
// with it than with Black, or else to the better seed.
func (t Tournament) knockoutRound() Tournament {
	bracket, balance := t.Bracket(), make([]int, len(t.Entrants))
	for _, m := range slices.Concat(bracket...) {
		if len(m.Games) > 0 {
			balance[m.Games[0].Seats[chess.White]]++
			balance[m.Games[0].Seats[chess.Black]]--
		}
	}
	var boards [][2]Seat
	for _, m := range bracket[t.Round] {
		if seats := m.Seats; !slices.Contains(seats[:], NoSeat) {
			slices.SortFunc(seats[:], func(a, b Seat) int { return cmp.Or(balance[a]-balance[b], int(a-b)) })
			boards = append(boards, seats)
		}
	}
	out := t.knockedOut()
	t.Entrants = slices.Clone(t.Entrants)
	for seat := range t.Entrants {
		t.Entrants[seat].Out = out[seat]
	}
	return t.withRound(boards)
}

// withReplays pairs again those who drew their first game of the round, or whose last is void.
// Every replay has the colours of the first game swapped.
func (t Tournament) withReplays() Tournament {
	var boards [][2]Seat
	for _, m := range t.Bracket()[t.Round-1] {
		if n := len(m.Games); n == 1 && m.Games[0].Result == Draw || n > 0 && m.Games[n-1].Result == Void {
			boards = append(boards, [2]Seat{m.Games[0].Seats[chess.Black], m.Games[0].Seats[chess.White]})
		}
	}
	return t.withBoards(boards)
}
