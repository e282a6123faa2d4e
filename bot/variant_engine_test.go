package bot

import (
	"context"
	"math/rand/v2"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// renamed stands for an installed engine that knows every variant.
type renamed struct {
	quickEngine
	name string
}

type renamedSearch struct {
	engine.Engine
	name string
}

func (r renamedSearch) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	analysis, err := r.Engine.Search(ctx, request)
	analysis.Engine = r.name
	return analysis, err
}

func (r renamed) Background(ctx context.Context, job func(engine.Engine) error) error {
	return r.quickEngine.Background(ctx, func(e engine.Engine) error { return job(renamedSearch{e, r.name}) })
}

func init() {
	step(`the bot restarts with the engine (\w+)`, func(c *conversation, args []string) {
		c.stop()
		c.engine = renamed{quickEngine{c.engine}, args[0]}
		c.start()
	})
}

// orthodoxEngine is a program's own, written before there were variants.
type orthodoxEngine struct {
	Engine
	t *testing.T
}

func (o orthodoxEngine) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	if v := request.Line.Position().Variant(); v != chess.Standard {
		o.t.Errorf("it was handed %s", v)
	}
	return o.Engine.Search(ctx, request)
}

func (o orthodoxEngine) Background(_ context.Context, job func(engine.Engine) error) error {
	return job(o)
}

func TestAProgramsOwnEngineIsHandedNoVariant(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.engine = orthodoxEngine{c.engine, t}
	c.start()
	c.do("Ann: /computer variant:horde color:black level:1")
	c.wantSeen("Pawnpost engine", 1)
	c.do("Ann attaches variant-errors.pgn to /review number:3")
	c.wantSeen("needs an engine", 1)
}

// loseToTheComputer plays seeded moves at level 8 until the game is over, and asks for its review.
func (c *conversation) loseToTheComputer(v chess.Variant) {
	c.do("Ann: /computer variant:%s color:white level:8", v)
	c.do("in thread 1")
	random := rand.New(rand.NewPCG(1, 1))
	for g := c.gameIn(c.here); !g.Over(); g = c.gameIn(c.here) {
		moves := g.Line.Position().LegalMoves()
		c.do("Ann: %s", g.Line.Position().SAN(moves[random.IntN(len(moves))]))
		if c.gameIn(c.here).Line.Len() == g.Line.Len() {
			c.t.Fatalf("the game is stuck in %s", g.Line.Position())
		}
	}
	c.do("Ann presses Review")
}

func TestFairyStockfishPlaysAndReviewsAVariant(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	path, found := engine.FindForVariants()
	if !found {
		t.Skip("fairy-stockfish is not installed")
	}
	pool := engine.NewPool(engine.PoolOptions{VariantPath: path, OnFault: func(err error) { t.Error(err) }})
	defer pool.Close()
	c := newChat(t, true)
	c.engine = quickEngine{pool}
	c.start()
	c.loseToTheComputer(chess.Antichess)
	c.wantSeen("Reviewed by Fairy-Stockfish", 1)
	c.wantSeen("Pawnpost engine", 0)
}
