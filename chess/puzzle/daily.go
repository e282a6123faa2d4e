package puzzle

import "time"

const (
	secondsPerDay = 24 * 60 * 60
	// lateness is how long after its time a post may still slip past midnight.
	lateness = time.Hour
)

// Day is a date, counted from 1 January 1970.
type Day int

// DayOf returns the date of a time in its own zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Date returns the day's midnight in UTC.
func (d Day) Date() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Schedule is a time of day on the clocks of a zone.
type Schedule struct {
	// Minute counts from midnight.
	Minute int
	Zone   *time.Location
}

// On returns the one instant of a day. Where the clocks skip its time, that is as
// much later as they skip.
func (s Schedule) On(d Day) time.Time {
	year, month, day := d.Date().Date()
	at := time.Date(year, month, day, 0, s.Minute, 0, 0, s.Zone)
	if early := (int(d-DayOf(at))*24-at.Hour())*60 + s.Minute - at.Minute(); early > 0 {
		at = at.Add(time.Duration(early) * time.Minute)
	}
	return at.UTC()
}

// Latest returns the last day whose time has come. It is no longer timely once that
// day is over, or the next day would have two posts.
func (s Schedule) Latest(now time.Time) (day Day, timely bool) {
	today := DayOf(now.In(s.Zone))
	for day = today; s.On(day).After(now); {
		day--
	}
	return day, day == today || now.Sub(s.On(day)) < lateness
}

// Streak counts daily puzzles solved in a row.
type Streak struct {
	Length, Best int
	// Last is the day of the latest one.
	Last Day
}

// With returns the streak after solving the puzzle of a day, which follows that of another.
func (s Streak) With(day, follows Day) Streak {
	if s.Last != day {
		s.Length, s.Last = s.On(day, follows)+1, day
		s.Best = max(s.Best, s.Length)
	}
	return s
}

// On returns the length of the streak while the puzzle of a day is open.
func (s Streak) On(day, follows Day) int {
	if s.Last != day && s.Last != follows {
		return 0
	}
	return s.Length
}
