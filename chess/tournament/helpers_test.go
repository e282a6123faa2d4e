package tournament

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pawnpost/chess/game"
)

// TestMain fixes rapid's seed; its flags still override that.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

var (
	noon  = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	daily = game.TimeControl{PerMove: game.Day}
)

func expect(t rapid.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// entered returns an open tournament in which seat i has player i+1.
func entered(t rapid.TB, s Settings, players int) Tournament {
	s.Name, s.Control = "Spring Open", daily
	event, err := New(1, s, noon)
	expect(t, err, nil)
	for id := 1; id <= players; id++ {
		event, err = event.Join(game.Player{ID: game.PlayerID(id), Name: "P" + strconv.Itoa(id)}, 1500)
		expect(t, err, nil)
	}
	return event
}

func started(t rapid.TB, s Settings, players int) Tournament {
	event, _, err := entered(t, s, players).Start(noon)
	expect(t, err, nil)
	return event
}

// record enters results for the games in play, in order.
func record(t rapid.TB, event Tournament, results ...Result) Tournament {
	for _, result := range results {
		var err error
		event, _, err = event.Record(event.Playing()[0].ID, result, noon)
		expect(t, err, nil)
	}
	return event
}

func leave(t rapid.TB, event Tournament, player game.PlayerID) Tournament {
	event, err := event.Leave(player, noon)
	expect(t, err, nil)
	return event
}

func playedResult(random *rand.Rand) Result {
	return []Result{WhiteWins, WhiteWins, BlackWins, BlackWins, Draw}[random.IntN(5)]
}
