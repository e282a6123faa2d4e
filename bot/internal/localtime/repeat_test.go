package localtime

import (
	"errors"
	"testing"
	"time"
)

func TestRepeatsKeepTheirLocalTime(t *testing.T) {
	const layout, zone = "Mon 2006-01-02 15:04", "Europe/Berlin"
	for _, series := range []struct {
		next  func(first, after time.Time, zone string) time.Time
		times []string
	}{
		{NextDaily, []string{"Sat 2026-03-28 18:00", "Sun 2026-03-29 18:00", "Mon 2026-03-30 18:00"}},
		{NextWeekly, []string{"Sat 2026-10-24 18:00", "Sat 2026-10-31 18:00", "Sat 2026-11-07 18:00"}},
		// An hour that the clocks skip moves only that one.
		{NextWeekly, []string{"Sun 2026-03-22 02:30", "Sun 2026-03-29 03:30", "Sun 2026-04-05 02:30"}},
		{NextMonthly, []string{"Sat 2026-11-07 00:30", "Sat 2026-12-05 00:30", "Sat 2027-01-02 00:30"}},
		{NextMonthly, []string{"Sat 2026-01-31 18:00", "Sat 2026-02-28 18:00", "Sat 2026-03-28 18:00", "Sat 2026-04-25 18:00", "Sat 2026-05-30 18:00"}},
	} {
		first, err := time.ParseInLocation(layout, series.times[0], Zone(zone))
		if err != nil {
			t.Fatal(err)
		}
		at := first
		for _, want := range series.times[1:] {
			at = series.next(first.UTC(), at, zone)
			if got := at.In(Zone(zone)).Format(layout); got != want {
				t.Errorf("from %s: got %s, want %s", series.times[0], got, want)
			}
		}
	}
}

func TestAStartNeedsATimeOfDay(t *testing.T) {
	now := time.Date(2026, time.March, 2, 21, 59, 0, 0, time.UTC)
	for text, want := range map[string]error{
		"saturday": ErrNoTimeOfDay, "tomorrow Tokyo": ErrNoTimeOfDay, "9 March": ErrNoTimeOfDay,
		"saturday 23:59": nil, "saturday 11:59pm": nil, "in 2h": nil, "saturday midnight": nil, "soon": ErrNoMoment,
	} {
		if _, _, err := ReadStart(text, now, ""); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}
