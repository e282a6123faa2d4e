package bot

import (
	"context"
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
