package tournament

import (
	"cmp"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/tournament/internal/matching"
)

// What each flaw in a Swiss round costs. Within MaxSwissPlayers and MaxSwissRounds,
// one unit outweighs all the lesser flaws of a round together.
const (
	colorRuleCost = 1 << 50 // per player whose colours break a rule
	byeScoreCost  = 1 << 44 // per half point of the player with the bye
	scoreGapCost  = 1 << 26 // per squared half point between opponents
	colorWishCost = 1 << 16 // per degree of a wish for the other colour
	placeCost     = 1       // per place away from the ideal opponent
)

// contender is what pairing needs to know of a player.
type contender struct {
	seat       Seat
	halfPoints int64
	// forgone is the half points that they passed up by entering late or taking rounds off.
	forgone int64
	met     []bool
	// balance is whites less blacks, and run the length of the latest run of one
	// colour, negative for black.
	balance, run int
}

// after returns the balance and the run that one more game would leave.
func (c contender) after(color chess.Color) (balance, run int) {
	if color == chess.White {
		return c.balance + 1, max(c.run, 0) + 1
	}
	return c.balance - 1, min(c.run, 0) - 1
}

func (c contender) colorCost(color chess.Color) int64 {
	balance, run := c.after(color)
	var cost int64
	if abs(balance) > 2 || abs(run) > 2 {
		cost += colorRuleCost
	}
	if abs(balance) > max(abs(c.balance), 1) {
		cost += 2 * colorWishCost
	}
	if abs(run) > 1 {
		cost += colorWishCost
	}
	return cost
}

func colorCost(white, black contender) int64 {
	return white.colorCost(chess.White) + black.colorCost(chess.Black)
}

func abs(n int) int { return max(n, -n) }

// contenders returns the players who want a game in the next round, by score, then by seeding.
func (t Tournament) contenders() []contender {
	var field []contender
	histories := t.histories()
	for _, seat := range t.active() {
		if t.Entrants[seat].RoundsOff.Has(t.Round + 1) {
			continue
		}
		c := contender{seat: seat, halfPoints: int64(2 * total(histories[seat])), met: make([]bool, len(t.Entrants))}
		c.forgone = 2 * int64(t.Entrants[seat].Missed)
		for _, e := range histories[seat] {
			if e.Mark.isBye() {
				c.forgone += int64(2 - 2*e.Mark.Points())
			} else {
				c.met[e.Opponent] = true
				c.balance, c.run = c.after(e.Color)
			}
		}
		field = append(field, c)
	}
	slices.SortStableFunc(field, func(a, b contender) int {
		return cmp.Or(cmp.Compare(b.halfPoints, a.halfPoints), cmp.Compare(t.Entrants[b.seat].Rating, t.Entrants[a.seat].Rating))
	})
	return field
}

// nextSwissRound fails if someone is left without an opponent, unless others have the round off.
func (t Tournament) nextSwissRound() (Tournament, bool) {
	field := t.contenders()
	boards, bye, unpaired := t.swissBoards(field)
	if !t.contested() || len(unpaired) > 0 && len(field) == len(t.active()) {
		return t, false
	}
	t = t.withRound(boards)
	t.Entrants = slices.Clone(t.Entrants)
	if bye != NoSeat {
		t.Entrants[bye].Bye = t.Round
	}
	for _, seat := range unpaired {
		t.Entrants[seat].Unpaired |= 1 << t.Round
	}
	return t, true
}

// swissBoards pairs as many as it can, from the top board down. In an odd field the bye
// is one more vertex, after the players.
func (t Tournament) swissBoards(field []contender) (boards [][2]Seat, bye Seat, unpaired []Seat) {
	groupSize := map[int64]int{}
	for _, c := range field {
		groupSize[c.halfPoints]++
	}
	mates := matching.Best(len(field)+len(field)%2, func(i, j int) int64 {
		high := field[i]
		switch {
		case j == len(field) && t.Entrants[high.seat].Bye == 0:
			return -(high.halfPoints+high.forgone)*byeScoreCost - int64(j-i)*placeCost
		case j == len(field) || high.met[field[j].seat]:
			return matching.NoEdge
		}
		low, places := field[j], j-i
		gap := high.halfPoints - low.halfPoints
		if gap == 0 {
			places = abs(places - groupSize[high.halfPoints]/2)
		}
		return -min(colorCost(high, low), colorCost(low, high)) - gap*gap*scoreGapCost - int64(places)*placeCost
	})
	bye = NoSeat
	for i, j := range mates[:len(field)] {
		switch {
		case j == matching.Unmatched:
			unpaired = append(unpaired, field[i].seat)
		case j == len(field):
			bye = field[i].seat
		case i < j:
			boards = append(boards, seated(field[i], field[j], len(boards)))
		}
	}
	return boards, bye, unpaired
}

// seated gives out the colours. Where both ways are as good, the higher player has
// the colour that suits them, and failing that the boards alternate.
func seated(high, low contender, board int) [2]Seat {
	if cmp.Or(
		cmp.Compare(colorCost(high, low), colorCost(low, high)),
		cmp.Compare(high.colorCost(chess.White), high.colorCost(chess.Black)),
		board%2,
	) > 0 {
		high, low = low, high
	}
	return [2]Seat{high.seat, low.seat}
}
