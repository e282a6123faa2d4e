package rounds

import (
	"context"
	"slices"

	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// board is a pairing with its place in its round's post.
type board struct {
	tournament.Pairing
	// number counts from 1. A replay has that of the game before it.
	number int
	replay bool
}

// boardsOf lists a round from board 1 on. A pairing that was forfeited in advance has a board only in a team
// match or as a replay. Games that are all played at once count as one round.
func boardsOf(t storage.Tournament, round int) (boards []board) {
	counts, numbers := map[int]int{}, map[tournament.Seat]int{}
	for _, p := range t.Pairings {
		switch earlier := numbers[p.Seats[chess.Black]]; {
		case p.Round != round && !t.Settings.AllAtOnce:
		case isKnockout(t) && earlier != 0:
			boards = append(boards, board{p, earlier, true})
		case isTeamMatch(t):
			counts[p.Round]++
			boards = append(boards, board{p, counts[p.Round], false})
		case p.Game != 0 || p.Result == tournament.Pending:
			numbers[p.Seats[chess.White]] = len(boards) + 1
			boards = append(boards, board{p, len(boards) + 1, false})
		}
	}
	slices.SortStableFunc(boards, func(a, b board) int { return a.number - b.number })
	return boards
}

// boardOf also returns the board's index in its round's list, or -1.
func boardOf(t storage.Tournament, p tournament.Pairing) (b board, index int) {
	boards := boardsOf(t, p.Round)
	if index = slices.IndexFunc(boards, func(b board) bool { return b.ID == p.ID }); index >= 0 {
		b = boards[index]
	}
	return b, index
}

// placeFor returns where a board's next game is played, and the queue in which it waits for that.
// A live game takes over the thread of the last one on its board, behind that game's last post.
func (f *feature) placeFor(ctx context.Context, t storage.Tournament, next board) (host.Place, host.Queue, error) {
	place, queue := host.Place{Channel: t.Channel, Threads: t.Threads, Listed: true}, host.ChannelQueue(t.Channel)
	if !t.Threads || !tournaments.IsLive(t) {
		return place, queue, nil
	}
	place.Board = next.number
	for round := next.Round; round > 0; round-- {
		for _, b := range slices.Backward(boardsOf(t, round)) {
			if b.number != next.number || b.Game == 0 {
				continue
			}
			last, err := f.Game(ctx, t.Guild, b.Game)
			if err != nil {
				return place, queue, err
			}
			if place.TakeOver(last) {
				return place, host.GameQueue(last.ID), nil
			}
		}
	}
	return place, queue, nil
}
