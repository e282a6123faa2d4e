package tournament

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func BenchmarkPair256(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	event := started(b, Settings{Format: Swiss, Rounds: MaxSwissRounds, Break: time.Minute}, MaxSwissPlayers)
	b.Run("round=1", func(b *testing.B) {
		open := entered(b, event.Settings, MaxSwissPlayers)
		for b.Loop() {
			_, _, err := open.Start(noon)
			expect(b, err, nil)
		}
	})
	for round := 2; round <= MaxSwissRounds; round++ {
		for range event.Playing() {
			event = record(b, event, playedResult(random))
		}
		b.Run(fmt.Sprint("round=", round), func(b *testing.B) {
			for b.Loop() {
				if _, games := event.Tick(noon.Add(time.Hour)); len(games) != MaxSwissPlayers/2 {
					b.Fatalf("%d games", len(games))
				}
			}
		})
		event, _ = event.Tick(noon.Add(time.Hour))
	}
}
