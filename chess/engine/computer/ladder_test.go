package computer

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

var (
	ladderGames = flag.Int("ladder", 0, "play this many games between each level and the one below")
	ladderSeed  = flag.Uint64("seed", 1, "the ladder's first seed")
	builtInOnly = flag.Bool("builtin", false, "play the ladder without Stockfish")
)

// A game is decided once the referee, which looks at every other move, has seen
// decidedScore for one side, or next to nothing late in the game, often enough in a row.
const (
	refereeNodes  = 3000
	decidedScore  = 700
	decidedChecks = 3
	drawnScore    = 15
	drawnChecks   = 8
	drawnPly      = 80
	longestGame   = 300
)

type mover func(seed uint64, line chess.Line) chess.Move

func levelMover(t *testing.T, e engine.Engine, level Level, slowest *time.Duration) mover {
	return func(seed uint64, line chess.Line) chess.Move {
		began := time.Now()
		choice, err := Player{e, level, seed}.Move(t.Context(), line, Clock{})
		if err != nil {
			t.Fatal(err)
		}
		*slowest = max(*slowest, time.Since(began))
		return choice.Move
	}
}

// playGame plays to the end, or with adjudicate until the game is decided.
func playGame(t *testing.T, variant chess.Variant, sides [2]mover, seed uint64, adjudicate bool) chess.Result {
	line := chess.NewLine(variant.Start())
	var ahead [2]int
	var level int
	for line.Len() < longestGame {
		line = mustPlay(t, line, sides[line.Position().Turn()](seed, line))
		if outcome := line.Outcome(); outcome.Over() {
			return outcome.Result
		}
		if _, drawn := line.Claim(); drawn {
			break
		}
		if !adjudicate || line.Len()%4 != 0 {
			continue
		}
		white := referee(t.Context(), t, line)
		for color, lead := range [2]engine.Centipawns{white, -white} {
			if ahead[color] = streak(ahead[color], lead >= decidedScore); ahead[color] == decidedChecks {
				return chess.WinFor(chess.Color(color))
			}
		}
		if level = streak(level, line.Len() >= drawnPly && max(white, -white) <= drawnScore); level == drawnChecks {
			break
		}
	}
	return chess.Draw
}

func streak(length int, goesOn bool) int {
	if goesOn {
		return length + 1
	}
	return 0
}

func referee(ctx context.Context, t *testing.T, line chess.Line) engine.Centipawns {
	analysis, err := engine.BuiltIn{}.Search(ctx, engine.Request{Line: line, Limits: engine.Limits{Nodes: refereeNodes}})
	if err != nil {
		t.Fatal(err)
	}
	return analysis.Lines[0].Score.Centipawns(decisive)
}

// match alternates colours, and returns the first player's share of the points, and wins.
func match(t *testing.T, variant chess.Variant, first, second mover, games int, adjudicate bool) (percent float64, wins int) {
	var draws int
	for game := range games {
		color := chess.Color(game % 2)
		var sides [2]mover
		sides[color], sides[color.Other()] = first, second
		switch playGame(t, variant, sides, *ladderSeed+uint64(game), adjudicate) {
		case chess.WinFor(color):
			wins++
		case chess.Draw:
			draws++
		}
	}
	percent = 100 * (float64(wins) + float64(draws)/2) / float64(games)
	t.Logf("+%d =%d -%d, %.0f%%", wins, draws, games-wins-draws, percent)
	return percent, wins
}

func TestLadder(t *testing.T) {
	if *ladderGames == 0 {
		t.Skip("a measurement: run it with -ladder 30")
	}
	options := engine.PoolOptions{OnFault: func(err error) { t.Error(err) }}
	if !*builtInOnly {
		var err error
		if options.Path, err = engine.Find(); err != nil {
			t.Fatal(err, "; install it, or add -builtin")
		}
	}
	pool := engine.NewPool(options)
	defer pool.Close()
	var slowest [MaxLevel + 1]time.Duration
	for level := MinLevel + 1; level <= MaxLevel; level++ {
		t.Run(fmt.Sprintf("%dv%d", level, level-1), func(t *testing.T) {
			stronger, weaker := levelMover(t, pool, level, &slowest[level]), levelMover(t, pool, level-1, &slowest[level-1])
			if percent, _ := match(t, chess.Standard, stronger, weaker, *ladderGames, true); percent < 65 {
				t.Error("the target is 65%")
			}
		})
	}
	for level := MinLevel; level <= MaxLevel; level++ {
		t.Logf("level %d's slowest move took %v", level, slowest[level].Round(time.Millisecond))
	}
}

// untimed searches by nodes alone, so that a busy machine plays the same games.
type untimed struct{ engine.BuiltIn }

func (u untimed) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	r.Limits.Time = 0
	return u.BuiltIn.Search(ctx, r)
}

// These games are played out, so that only the rules say who won.
func TestLevelFiveBeatsLevelOneInVariants(t *testing.T) {
	if *ladderGames == 0 {
		t.Skip("a measurement: run it with -ladder 20")
	}
	for _, variant := range chess.Variants() {
		if variant.IsOrthodox() {
			continue
		}
		t.Run(variant.String(), func(t *testing.T) {
			five, one := levelMover(t, untimed{}, 5, new(time.Duration)), levelMover(t, untimed{}, 1, new(time.Duration))
			if _, wins := match(t, variant, five, one, *ladderGames, false); 4*wins < 3**ladderGames {
				t.Error("the target is three wins in four games")
			}
		})
	}
}

// Level 1 plays chess, unlike a random mover, but loses to a player who does no more than
// look at each move and the captures that follow it. These games are played out.
func TestLevelOneIsWeakButNotRandom(t *testing.T) {
	games := max(*ladderGames, 10)
	levelOne := levelMover(t, engine.BuiltIn{}, 1, new(time.Duration))
	t.Run("against random moves", func(t *testing.T) {
		random := func(seed uint64, line chess.Line) chess.Move {
			moves := line.Position().LegalMoves()
			return moves[rand.New(rand.NewPCG(seed, uint64(line.Len()))).IntN(len(moves))]
		}
		if percent, _ := match(t, chess.Standard, levelOne, random, games, false); percent < 75 {
			t.Error("level 1 should win")
		}
	})
	t.Run("against one ply", func(t *testing.T) {
		onePly := func(_ uint64, line chess.Line) chess.Move {
			analysis, _ := engine.BuiltIn{}.Search(t.Context(), engine.Request{Line: line, Limits: engine.Limits{Depth: 1}})
			return analysis.Best
		}
		if percent, _ := match(t, chess.Standard, levelOne, onePly, games, false); percent > 25 {
			t.Error("level 1 should lose")
		}
	})
}
