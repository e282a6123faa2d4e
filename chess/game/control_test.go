package game

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func perMove(d time.Duration) TimeControl { return TimeControl{PerMove: d} }

func live(initial time.Duration, seconds int) TimeControl {
	return TimeControl{Initial: initial, Increment: time.Duration(seconds) * time.Second}
}

func TestTimeControlSpellings(t *testing.T) {
	// The first spelling of each is what String writes.
	for want, spellings := range map[TimeControl][]string{
		{}:                        {"none", "None", " no  clock ", "unlimited", "off"},
		perMove(3 * Day):          {"3d/move", "3d", "3D", "3 days", "3 days per move", "3days / move", "3 days a move", "3 days each", "3 day game", "72h", "1/3", "1 move in 3 days", "correspondence"},
		perMove(Day):              {"1d/move", "1 day per move", "24h", "24 hrs", "a day", "one day each turn", "daily"},
		perMove(36 * time.Hour):   {"36h/move", "1.5d", "1,5 days", "1d 12h", "1d12h", "1 day and 12 hours"},
		perMove(14 * Day):         {"14d/move", "2 weeks", "2w"},
		perMove(time.Hour):        {"1h/move", "an hour per move", "60 min/move"},
		perMove(5 * time.Minute):  {"5min/move", "5m/move", "5 minutes per move"},
		perMove(10 * time.Second): {"10s/move", "10 seconds per move", "10s"},
		live(5*time.Minute, 0):    {"5+0", "blitz", "5 min", "5m", "5 min blitz", "5'"},
		live(5*time.Minute, 3):    {"5+3", "5|3", "5 + 3", "5\u00a0|\u00a03", "5m+3s", "5+3 blitz", "5 min + 3 sec per move", "5 minutes with 3 seconds increment", `5'+3"`},
		live(10*time.Minute, 0):   {"10+0", "10 min", "10 mins.", "10 minutes each", "10 min per side", "rapid"},
		live(90*time.Minute, 30):  {"90+30", "1h30m+30", "1.5h + 30s"},
		live(30*time.Minute, 0):   {"30+0", "30", "classical"},
		live(time.Hour, 0):        {"60+0", "1h per game", "1 hour each"},
		live(30*time.Second, 0):   {"0.5+0", "0,5+0", "30s+0"},
		live(100*time.Second, 1):  {"100s+1"},
		live(3*time.Hour, 180):    {"180+180"},
		bank(10, Day):             {"10d+1d", "10D + 1D", "10d+1", "10+1d", "10+1 days", "10d|24h", "10 days plus a day per move", "10 days each, plus 1 day a move", "10 day bank + 1 day"},
		bank(14, 12*time.Hour):    {"14d+12h", "2 weeks with 12 hours increment"},
		bank(30, 0):               {"30d+0d", "30d+0", "30 days per game", "30 days each for the whole game", "1 month per side", "30 day time bank"},
		periods(10, 50):           {"10/50", "10 / 50", "10/50d", "10 in 50", "10 moves in 50 days", "10 moves/50 days", "50d/10", "50 days per 10 moves", "50 days for every 10 moves", "ICCF"},
		periods(10, 7):            {"10/7d", "10 moves in a week"},
	} {
		equal(t, "String", want.String(), spellings[0])
		for _, text := range spellings {
			if got, err := ParseTimeControl(text); got != want || err != nil {
				t.Errorf("%q: got %v, %v, want %v", text, got, err, want)
			}
		}
	}
}

func TestAmbiguousTimeControlsAreAskedAbout(t *testing.T) {
	for text, want := range map[string][]TimeControl{
		"5":       {live(5*time.Minute, 0), perMove(5 * Day)},
		"1.5":     {live(90*time.Second, 0), perMove(36 * time.Hour)},
		"5/3":     {periods(5, 3), live(5*time.Minute, 3)},
		"30s":     {perMove(30 * time.Second), live(30*time.Second, 0)},
		"2h":      {perMove(2 * time.Hour), live(2*time.Hour, 0)},
		"10/move": {perMove(10 * Day), perMove(10 * time.Minute), perMove(10 * time.Second)},
	} {
		_, err := ParseTimeControl(text)
		if ambiguous, ok := errors.AsType[*AmbiguousControl](err); ok {
			equal(t, text, ambiguous.Readings, want)
		} else {
			t.Errorf("%q: got %v, want a question", text, err)
		}
	}
}

func TestRefusedTimeControls(t *testing.T) {
	for want, spellings := range map[Refusal][]string{
		ErrUnreadableControl: {"", "soon", "0", "0+0", "-3d", "5+", "+3", "5+3+1", "5 ms", "1h30", "1,000", "3d please", "0/50", "10/50/3", "10/50+1d", "10/", strings.Repeat("1s", 40)},
		ErrPerMoveRange:      {"9s/move", "15d", "14d 1s", "1 month", "9999999 weeks"},
		ErrBankRange:         {"181d+1d", "10d+15d", "10d+30", "10/181", "61/100", "2/29", "10/12h", "12h bank", "9999999 weeks + 1d"},
		ErrLiveRange:         {"0+1", "29s+0", "181+0", "5+181", "12h+1h", "4h per side", "4 hours/player"},
	} {
		for _, text := range spellings {
			if got, err := ParseTimeControl(text); !errors.Is(err, want) {
				t.Errorf("%q: got %v, %v, want %q", text, got, err, want)
			}
		}
	}
}

func TestTimeControlsRoundTrip(t *testing.T) {
	check := func(c TimeControl) {
		if got, err := ParseTimeControl(c.String()); got != c || err != nil {
			t.Fatalf("%#v is written %q, which reads as %#v, %v", c, c, got, err)
		}
	}
	for d := MinPerMove; d <= MaxPerMove; d += 599 * time.Second {
		check(perMove(d))
	}
	for d := MinLiveTime; d <= MaxLiveTime; d += 5 * time.Second {
		check(live(d, int(d/time.Second)%181))
	}
	for d := MinBank; d <= MaxBank; d += 3607 * time.Second {
		check(TimeControl{Bank: d, Bonus: d % MaxPerMove})
		check(TimeControl{Bank: d, Period: MaxPeriod})
	}
	for moves := 2; moves <= MaxPeriod; moves++ {
		for days := range 28 {
			check(periods(moves, days+1))
		}
	}
}

func TestPace(t *testing.T) {
	for control, want := range map[TimeControl]time.Duration{
		perMove(Day): Day, live(10*time.Minute, 5): 20 * time.Second, bank(10, Day): 30 * time.Hour, periods(10, 50): 5 * Day,
	} {
		equal(t, control.String(), control.Pace(), want)
	}
}

func FuzzParseTimeControl(f *testing.F) {
	for _, text := range []string{"3 days per move", "5|3", "1.5h each", "10/move", "10d+1d", "10/50", "50 days per 10 moves"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		control, err := ParseTimeControl(text)
		if err != nil {
			return
		}
		if again, err := ParseTimeControl(control.String()); again != control || err != nil || control.Validate() != nil {
			t.Errorf("%q reads as %#v, and then as %#v, %v", text, control, again, err)
		}
	})
}
