package host

import (
	"math/rand/v2"
	"testing"
	"time"

	"pawnpost/chess/game"
)

func TestManyShortFreezesDoNotStopTheClocks(t *testing.T) {
	t.Parallel()
	const freeze, freezes = 2 * time.Second, 10 * maxOutages
	draws, now := rand.New(rand.NewPCG(1, 1)), time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	var outages []game.Span
	for range freezes {
		now = now.Add(time.Minute + time.Duration(draws.Int64N(int64(time.Hour))))
		outages = withOutage(outages, game.Span{From: now, Until: now.Add(freeze)})
	}
	var credit time.Duration
	for _, outage := range outages {
		credit += outage.Until.Sub(outage.From)
	}
	if len(outages) != maxOutages || credit != freezes*freeze {
		t.Errorf("%d outages last %v, want %d that last %v", len(outages), credit, maxOutages, freezes*freeze)
	}
}

func TestAnOutageIsRememberedThroughALongTurnOfATimeBank(t *testing.T) {
	began := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	first := game.Span{From: began, Until: began.Add(2 * game.Day)}
	late := began.Add(2*game.MaxBank + 2*game.VacationAllowance)
	if kept := withOutage([]game.Span{first}, game.Span{From: late, Until: late.Add(time.Minute)}); kept[0] != first {
		t.Errorf("only %v is left, so the turn is charged for %v", kept, first)
	}
}
