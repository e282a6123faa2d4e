package rounds

import (
	"context"

	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// boardsOf returns the pairings of a round that have games, from board 1 on. Games that are all played
// at once count as one round.
func boardsOf(t storage.Tournament, round int) (boards []tournament.Pairing) {
	for _, p := range t.Pairings {
		if p.Game != 0 && (p.Round == round || t.Settings.AllAtOnce) {
			boards = append(boards, p)
		}
	}
	return boards
}

// placeFor returns where the next game of a round is played, and the queue in which it waits for that.
// A live game takes over the thread of the last one on its board, behind that game's last post.
func (f *feature) placeFor(ctx context.Context, t storage.Tournament, p tournament.Pairing) (host.Place, host.Queue, error) {
	place, queue := host.Place{Channel: t.Channel, Threads: t.Threads, Listed: true}, host.ChannelQueue(t.Channel)
	if !t.Threads || t.Settings.AllAtOnce || ratings.PoolOf(t.Settings.Control) != ratings.LivePool {
		return place, queue, nil
	}
	place.Board = len(boardsOf(t, p.Round)) + 1
	for round := p.Round - 1; round > 0; round-- {
		boards := boardsOf(t, round)
		if len(boards) < place.Board {
			continue
		}
		last, err := f.Game(ctx, t.Guild, boards[place.Board-1].Game)
		if err != nil {
			return place, queue, err
		}
		if last.Home.Board == place.Board && last.Home.InThread() && last.Home.Parent == t.Channel {
			place.Thread = last.Home.Channel
			return place, host.GameQueue(last.ID), nil
		}
	}
	return place, queue, nil
}
