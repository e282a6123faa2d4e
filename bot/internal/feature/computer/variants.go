package computer

import (
	"context"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// withVariants keeps from an engine each variant that it does not say it plays. A program that embeds the bot
// may bring an engine of its own, which need know only orthodox chess.
func withVariants(e host.Engine) host.Engine {
	plays := func(chess.Variant) bool { return false }
	if knowing, says := e.(interface{ Plays(chess.Variant) bool }); says {
		plays = knowing.Plays
	}
	return screenedPool{screened{e, plays}, e}
}

// screened has the built-in engine answer in the variants that its own does not play.
type screened struct {
	engine.Engine
	plays func(chess.Variant) bool
}

func (s screened) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	if v := request.Line.Position().Variant(); !v.IsOrthodox() && !s.plays(v) {
		return engine.BuiltIn{}.Search(ctx, request)
	}
	return s.Engine.Search(ctx, request)
}

type screenedPool struct {
	screened
	pool host.Engine
}

func (s screenedPool) Background(ctx context.Context, job func(engine.Engine) error) error {
	return s.pool.Background(ctx, func(e engine.Engine) error { return job(screened{e, s.plays}) })
}
