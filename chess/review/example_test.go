package review_test

import (
	"context"
	"fmt"
	"strings"

	"pawnpost/chess/engine"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
)

func Example() {
	game, _ := pgn.NewReader(strings.NewReader("1. f3 e5 2. g4 Qh4#")).Next()
	pool := engine.NewPool(engine.PoolOptions{})
	defer pool.Close()

	ctx := context.Background()
	var record review.Record
	err := pool.Background(ctx, func(e engine.Engine) (err error) {
		record, err = review.Analyze(ctx, e, game.Line, review.Options{Limits: engine.Limits{Nodes: 5000}})
		return err
	})
	if err != nil {
		fmt.Println(err)
		return
	}

	judged, _ := review.New(game.Line, record)
	for _, move := range judged.TurningPoints(1) {
		fmt.Println(move.Position.SAN(move.Played), "is a", move.Verdict, "says", judged.Engine)
	}
	// Output: g4 is a blunder says Pawnpost engine
}
