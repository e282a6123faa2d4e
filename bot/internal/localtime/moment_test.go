package localtime

import (
	"errors"
	"testing"
	"time"
)

// monday is noon on 2 March 2026. New York's summer time begins on the 8th.
var monday = time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)

func TestReadMoment(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-03-02 13:30": {"90m", "in 1.5 hours", "1h30m", "in an hour and 30 minutes", "13:30", "1:30 pm", "today at 13.30", "13h30", "13.30"},
		"2026-03-02 23:59": {"today", "Tonight", "monday", "2 March"},
		"2026-03-03 09:00": {"9am", "tomorrow 9:00", "9 am tomorrow", "tues 09.00", "10:00 Berlin"},
		"2026-03-05 12:00": {"3d", "in 3 days", "72h", "<t:1772712000:F>", "<t:1772712000>", "thurs noon"},
		"2026-03-06 18:00": {"friday 18:00", "Fri 6pm", "by Friday, at 6 PM", "2026-03-06 18:00", "2026-03-06T18:00", "6pm on the 6th of March", "friday 19:00 UTC+1", "friday 1pm EST", "friday 1pm new york"},
		"2026-03-06 23:59": {"friday", "next friday", "this Friday", "March 6th", "6 mar 2026", "March 6, 2026", "2026/3/6", "6.3.2026", "06.03.26", "6.3.", "Friday 6 March", "6. March"},
		"2026-03-07 00:00": {"friday midnight", "friday 24:00", "saturday 0:00"},
		"2026-03-09 09:00": {"monday 9am", "9 March 5am New York"},
		"2026-03-09 12:00": {"a week", "in one week", "1w"},
		"2026-03-09 23:59": {"next monday", "next week"},
		"2026-03-20 23:59": {"20/3", "3/20", "3/20/26", "20-03-2026"},
		"2026-04-04 23:59": {"4/4"},
		"2026-09-05 23:59": {"Sept 5", "5 September"},
		"2026-02-27 23:59": {"27 Feb"},
		"2026-12-24 23:59": {"24 December"},
	} {
		for _, text := range texts {
			if at, _, err := ReadMoment(text, monday, ""); err != nil || at.Format("2006-01-02 15:04") != want {
				t.Errorf("%q is %v, %v, want %s", text, at, err, want)
			}
		}
	}
}

func TestReadMomentGuessesNothing(t *testing.T) {
	for want, texts := range map[error][]string{
		ErrDayOrMonth: {"3/4", "03/04/2026", "3-4-26 18:00", "3/4 Berlin"},
		ErrNoMoment:   {"", "in", "at", "soon", "6", "2026", "friday 6", "31 April", "29 February", "13/13", "friday 7 March", "25:00", "friday Atlantis", "friday IST", "3 months", "-3d", "10.03", "9.11 Berlin", "Berlin"},
	} {
		for _, text := range texts {
			if at, _, err := ReadMoment(text, monday, ""); !errors.Is(err, want) {
				t.Errorf("%q is %v, %v, want %v", text, at, err, want)
			}
		}
	}
}

func TestReadMomentSaysWhichZoneItUsed(t *testing.T) {
	for text, want := range map[string]string{"today": "03-02 14:59 Asia/Tokyo", "today Berlin": "03-02 22:59 Europe/Berlin", "2h": "03-02 14:00 "} {
		if at, zone, err := ReadMoment(text, monday, "Asia/Tokyo"); err != nil || at.Format("01-02 15:04 ")+zone != want {
			t.Errorf("%q is %v in %q, %v, want %s", text, at, zone, err, want)
		}
	}
}
