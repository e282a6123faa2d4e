package ratings

import (
	"context"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/storage"
)

// isRateable reports whether a game counts for ratings, as long as it has a result.
func isRateable(g game.Game) bool { return g.Terms.Rated && g.UnderWay() }

// ratedAt works out both sides' After from their Before. A void game has no After.
func ratedAt(ended time.Time, result chess.Result, changes [2]storage.RatingChange) [2]storage.RatingChange {
	for _, side := range [...]chess.Color{chess.White, chess.Black} {
		if changes[side].After = (rating.Rating{}); result != chess.Undecided {
			changes[side].After = changes[side].Before.After(ended, rating.Result{Opponent: changes[side.Other()].Before, Score: ScoreOf(result, side)})
		}
	}
	return changes
}

// credit returns a member with one more result, unless the game is void.
func (p Pool) credit(m storage.Member, result chess.Result, side chess.Color, after rating.Rating) storage.Member {
	if standing := p.ofGames(&m); result != chess.Undecided {
		standing.Rating = after
		tally(standing, ScoreOf(result, side))
	}
	return m
}

// rate gives a game the ratings for its new outcome, and drafts its players' standings.
// Where that is not the latest result of both, a replay works out all that follows from it.
func (f *feature) rate(ctx context.Context, tx *host.Tx, before game.Game, g *storage.Game) error {
	if !isRateable(g.Game) {
		return nil
	}
	server, err := f.Store.Server(ctx, g.Guild)
	if err != nil {
		return err
	}
	pool, ruledOn := poolOfGame(g.Game), before.Over()
	var members [2]storage.Member
	for side, player := range before.Players {
		if members[side], err = tx.Member(ctx, g.Guild, player.ID); err != nil {
			return err
		}
		switch current := pool.Standing(members[side]).Rating; {
		case ruledOn:
			askForReplay(tx, g.Guild)
		case current.Updated.Sub(g.Ended) >= time.Millisecond:
			askForReplay(tx, g.Guild)
			g.Ratings[side].Before = current
		default:
			// Discord's times are whole milliseconds. Games that end in the same one keep their order.
			if !g.Ended.After(current.Updated) {
				g.Ended = current.Updated.Add(time.Nanosecond)
			}
			g.Ratings[side].Before = current
		}
	}
	g.Ratings = ratedAt(g.Ended, g.Outcome.Result, g.Ratings)
	for side, m := range members {
		if !ruledOn {
			m = pool.credit(m, g.Outcome.Result, chess.Color(side), g.Ratings[side].After)
		}
		if m.ID.IsPerson() && (!ruledOn || m.Name == "") {
			m.Name = before.Players[side].Name
			tx.SaveMember(giveBand(tx, m, bandOf(m, server.Club.Bands)))
		}
	}
	return nil
}

// ScoreOf returns what a side gets from a decided result.
func ScoreOf(result chess.Result, side chess.Color) rating.Score {
	switch result {
	case chess.WinFor(side):
		return rating.Win
	case chess.Draw:
		return rating.Draw
	default:
		return rating.Loss
	}
}

func tally(s *storage.Standing, score rating.Score) {
	switch score {
	case rating.Win:
		s.Wins++
	case rating.Draw:
		s.Draws++
	default:
		s.Losses++
	}
}
