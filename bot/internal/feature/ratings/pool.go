package ratings

import (
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// Pool is a kind of play that has ratings of its own. A variant's pool has its name.
type Pool string

// The pools that are no variant's.
const (
	CorrespondencePool Pool = "correspondence"
	LivePool           Pool = "live"
	puzzlePool         Pool = "puzzles"
)

var (
	standardPools = []Pool{CorrespondencePool, LivePool}
	gamePools     = slices.Concat(standardPools, variantPools)
	commonPools   = slices.Concat(standardPools, []Pool{puzzlePool})
	pools         = slices.Concat(commonPools, variantPools)

	variantPools, poolVariants = poolsOfVariants()
)

func poolsOfVariants() (inOrder []Pool, variants map[Pool]chess.Variant) {
	variants = map[Pool]chess.Variant{}
	for _, v := range slices.DeleteFunc(chess.Variants(), chess.Variant.IsOrthodox) {
		pool := Pool(v.String())
		inOrder, variants[pool] = append(inOrder, pool), v
	}
	return inOrder, variants
}

// PoolOf returns the pool of standard games at a time control. Less than an hour a move is live.
func PoolOf(c game.TimeControl) Pool {
	if c.IsLive() || c.IsPerMove() && c.PerMove < time.Hour {
		return LivePool
	}
	return CorrespondencePool
}

// PoolFor returns the pool in which a game is rated. Chess960 shares those of standard chess,
// and any other variant has one for all speeds.
func PoolFor(v chess.Variant, c game.TimeControl) Pool {
	if v.IsOrthodox() {
		return PoolOf(c)
	}
	return Pool(v.String())
}

func poolOfGame(g game.Game) Pool { return PoolFor(g.Variant(), g.Terms.Control) }

// Standing returns a member's standing in the pool. A solved puzzle is a win.
func (p Pool) Standing(m storage.Member) storage.Standing {
	if p == puzzlePool {
		return storage.Standing{Rating: m.Puzzles.Rating, Wins: m.Puzzles.Solved, Losses: m.Puzzles.Tried - m.Puzzles.Solved}
	}
	return *p.ofGames(&m)
}

func (p Pool) ofGames(m *storage.Member) *storage.Standing {
	switch p {
	case CorrespondencePool:
		return &m.Correspondence
	case LivePool:
		return &m.Live
	default:
		return m.Variants.In(poolVariants[p])
	}
}

func (p Pool) isVariant() bool { return slices.Contains(variantPools, p) }

func (p Pool) name(v chat.Voice) string {
	if p.isVariant() {
		return v.VariantName(poolVariants[p])
	}
	return v.T("ratings.pool." + i18n.ID(p))
}

func (p Pool) leaderboardTitle(v chat.Voice) string {
	if p.isVariant() {
		return v.T("ratings.leaderboard.variant", "Variant", p.name(v))
	}
	return v.T("ratings.leaderboard." + i18n.ID(p))
}

// nobody says that the pool is empty, and how to be the first in it.
func (p Pool) nobody(v chat.Voice) string {
	if p.isVariant() {
		return v.T("ratings.nobody.variant", "Variant", p.name(v), "Command", "`/challenge variant:"+string(p)+"`")
	}
	return v.T("ratings.nobody." + i18n.ID(p))
}
