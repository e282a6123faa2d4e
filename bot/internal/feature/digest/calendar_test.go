package digest

import (
	"math/rand/v2"
	"testing"
	"time"

	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/game"
)

func TestWeeksAdjoinThroughSummerTimeAndChangesOfZone(t *testing.T) {
	zones := []string{"", "Europe/Berlin", "America/Santiago", "Pacific/Kiritimati", "Etc/GMT+12", "UTC+05:45"}
	random := rand.New(rand.NewPCG(1, 2))
	zone := time.UTC
	latest := week{}.following(time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC), zone)
	for range 1000 {
		if random.IntN(3) == 0 {
			zone = localtime.Zone(zones[random.IntN(len(zones))])
		}
		due := latest.nextClose(latest.To.Add(time.Duration(random.Int64N(int64(5*game.Day)))), zone)
		next := latest.following(due.Add(time.Second), zone)
		local, length := next.To.In(zone), next.To.Sub(next.From)
		if !next.From.Equal(latest.To) || !next.To.Equal(due) || local.Weekday() != time.Monday || local.Hour() != 9 || (length-7*game.Day).Abs() > slack {
			t.Fatalf("in %v, %v is followed by %v", zone, latest, next)
		}
		latest = next
	}
}
