package host

import (
	"context"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Pool is a kind of play that has ratings of its own.
type Pool string

// The pools.
const (
	CorrespondencePool Pool = "correspondence"
	LivePool           Pool = "live"
	PuzzlePool         Pool = "puzzles"
)

// PoolOf returns the pool of a time control. Less than an hour a move is live.
func PoolOf(c game.TimeControl) Pool {
	if c.IsLive() || c.IsPerMove() && c.PerMove < time.Hour {
		return LivePool
	}
	return CorrespondencePool
}

// Standing returns a member's standing in the pool. A solved puzzle is a win.
func (p Pool) Standing(m storage.Member) storage.Standing {
	if p == PuzzlePool {
		return storage.Standing{Rating: m.Puzzles.Rating, Wins: m.Puzzles.Solved, Losses: m.Puzzles.Tried - m.Puzzles.Solved}
	}
	return *p.ofGames(&m)
}

func (p Pool) ofGames(m *storage.Member) *storage.Standing {
	if p == LivePool {
		return &m.Live
	}
	return &m.Correspondence
}

// Members returns all whom a server has a record of.
func (h *Host) Members(ctx context.Context, guild ids.Guild) ([]storage.Member, error) {
	return h.store.Members(ctx, guild)
}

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
		*tally(standing, ScoreOf(result, side))++
	}
	return m
}

// rate returns a game with the ratings for its new outcome, and drafts its players' standings.
// Where that is not the latest result of both, a replay works out all that follows from it.
func (d *draft) rate(ctx context.Context, g storage.Game, before game.Game, bands []storage.Band) (_ storage.Game, err error) {
	if !isRateable(g.Game) {
		return g, nil
	}
	pool, ruledOn := PoolOf(g.Terms.Control), before.Over()
	var members [2]storage.Member
	for side, player := range before.Players {
		if members[side], err = d.member(ctx, g.Guild, player.ID); err != nil {
			return g, err
		}
		switch current := pool.Standing(members[side]).Rating; {
		case ruledOn:
			d.askForReplay(g.Guild)
		case current.Updated.Sub(g.Ended) >= time.Millisecond:
			d.askForReplay(g.Guild)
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
			d.saveMember(d.giveBand(m, bandOf(m, bands)))
		}
	}
	return g, nil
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

func tally(s *storage.Standing, score rating.Score) *int {
	switch score {
	case rating.Win:
		return &s.Wins
	case rating.Draw:
		return &s.Draws
	default:
		return &s.Losses
	}
}

// bandOf returns the role for the higher of a member's ratings in games, if they have any.
func bandOf(m storage.Member, bands []storage.Band) (role ids.Role) {
	for _, band := range bands {
		for _, standing := range [...]storage.Standing{m.Correspondence, m.Live} {
			if standing.Games() > 0 && standing.Rating.Points() >= band.Least {
				role = band.Role
			}
		}
	}
	return role
}

// giveBand drafts the change to another role, or to none, and returns the member with it.
func (d *draft) giveBand(m storage.Member, role ids.Role) storage.Member {
	if m.Band != role {
		d.changeRole(storage.RevokeRole, m)
		m.Band = role
		d.changeRole(storage.GrantRole, m)
	}
	return m
}

func (d *draft) changeRole(kind game.NoticeKind, m storage.Member) {
	if m.Band != 0 {
		n := noticeOf(kind, storage.Queue(m.Guild))
		n.Guild, n.Member, n.Role = m.Guild, m.ID, m.Band
		d.send(n)
	}
}
