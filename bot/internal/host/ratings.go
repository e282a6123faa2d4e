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

// rate drafts the players' ratings for a game's new outcome, in place of any for the one
// before, and returns the changes. They always start from the ratings at the game's end.
func (d *draft) rate(ctx context.Context, g storage.Game, before game.Game, bands []storage.Band) (changes [2]storage.RatingChange, err error) {
	counts := g.Terms.Rated && g.UnderWay() && g.Outcome.Result != chess.Undecided
	if !counts && !g.Rated() {
		return changes, nil
	}
	pool, old := PoolOf(g.Terms.Control), g.Ratings
	var members [2]storage.Member
	for side, player := range before.Players {
		if members[side], err = d.member(ctx, g.Guild, player.ID); err != nil {
			return changes, err
		}
		if current := pool.Standing(members[side]).Rating; !g.Rated() {
			old[side] = storage.RatingChange{Before: current, After: current}
		}
	}
	for _, side := range [...]chess.Color{chess.White, chess.Black} {
		m, after := members[side], old[side].Before
		standing := pool.ofGames(&m)
		if g.Rated() {
			*tally(standing, ScoreOf(before.Outcome.Result, side))--
		}
		if counts {
			score := ScoreOf(g.Outcome.Result, side)
			after = after.After(g.Ended, rating.Result{Opponent: old[side.Other()].Before, Score: score})
			changes[side] = storage.RatingChange{Before: old[side].Before, After: after}
			*tally(standing, score)++
		}
		if standing.Rating = standing.Rating.Corrected(old[side].After, after); standing.Games() == 0 {
			standing.Rating = rating.Rating{}
		}
		if !before.Over() || m.Name == "" {
			m.Name = before.Players[side].Name
		}
		if m.ID.IsPerson() {
			d.saveMember(d.giveBand(m, bandOf(m, bands)))
		}
	}
	return changes, nil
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
