package puzzle_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"pawnpost/chess/puzzle"
)

// Among these zones are clocks that skip midnight, and clocks that change by half an hour.
func TestEveryDayHasOneInstantOnThatDay(t *testing.T) {
	first := puzzle.DayOf(time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC))
	for _, name := range []string{"UTC", "Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, minute := range []int{0, 30, 90, 135, 150, 540, 1439} {
			s, moved := puzzle.Schedule{Minute: minute, Zone: zone}, 0
			for day := first; day < first+365; day++ {
				at := s.On(day).In(zone)
				late := at.Hour()*60 + at.Minute() - minute
				before, _ := s.Latest(at.Add(-time.Second))
				if latest, timely := s.Latest(at); puzzle.DayOf(at) != day || late < 0 || late > 60 || latest != day || !timely || before != day-1 {
					t.Fatalf("minute %d of %v in %s is %v", minute, day.Date(), name, at)
				}
				moved += min(late, 1)
			}
			if moved > 1 {
				t.Errorf("minute %d in %s is moved on %d days", minute, name, moved)
			}
		}
	}
}

func TestALatePostMayJustCrossMidnight(t *testing.T) {
	s := puzzle.Schedule{Minute: 23*60 + 50, Zone: time.UTC}
	for late, want := range map[time.Duration]bool{20 * time.Minute: true, 2 * time.Hour: false} {
		if day, timely := s.Latest(s.On(100).Add(late)); day != 100 || timely != want {
			t.Errorf("%v late gives day %d, timely %v", late, day, timely)
		}
	}
}

func TestStreaks(t *testing.T) {
	s := puzzle.Streak{}.With(10, 9).With(11, 10).With(11, 10).With(15, 11)
	if s.Length != 3 || s.On(16, 15) != 3 || s.On(17, 16) != 0 {
		t.Errorf("got %+v", s)
	}
	if s = s.With(17, 16); s != (puzzle.Streak{Length: 1, Best: 3, Last: 17}) {
		t.Errorf("after a missed day: %+v", s)
	}
}
