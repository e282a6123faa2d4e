package bot

import (
	"context"
	"time"

	"pawnpost/chess/engine"
)

// Clock and Engine stand for internal interfaces, into which apidiff does not look. A program's
// own clock or engine has the released methods and no others, and may call each of them.
type (
	releasedClock interface {
		Now() time.Time
		AfterFunc(d time.Duration, f func()) (stop func())
	}
	releasedEngine interface {
		engine.Engine
		Background(ctx context.Context, job func(engine.Engine) error) error
	}
)

var (
	_ Clock          = releasedClock(nil)
	_ releasedClock  = Clock(nil)
	_ Engine         = releasedEngine(nil)
	_ releasedEngine = Engine(nil)
)
