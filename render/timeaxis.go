package render

import "time"

// timeAxis runs across a chart.
type timeAxis struct{ first, last time.Time }

func (a timeAxis) isInstant() bool { return a.first.Equal(a.last) }

// secondsTo does not overflow after 292 years, as a Duration would.
func (a timeAxis) secondsTo(t time.Time) float64 {
	return float64(t.Unix()-a.first.Unix()) + float64(t.Nanosecond()-a.first.Nanosecond())/1e9
}

func (a timeAxis) across(t time.Time) float64 {
	if a.isInstant() {
		return 0.5
	}
	return inset(a.secondsTo(t) / a.secondsTo(a.last))
}

// inset keeps the ends of a line clear of the plot's edges.
func inset(across float64) float64 { return 0.02 + 0.96*across }

func (a timeAxis) draw(c chart, w Wording) {
	ticks, layout := a.ticks()
	for _, t := range ticks {
		c.tick(a.across(t), sayDate(w, t, layout))
	}
}

// ticks returns up to five round dates and their layout. Less than two days get only their date.
func (a timeAxis) ticks() (ticks []time.Time, layout string) {
	const (
		most        = 5
		daysInMonth = 30.5
	)
	first, last := a.first.UTC(), a.last.UTC()
	days := a.secondsTo(last) / (24 * 60 * 60)
	year, month, day := first.Date()
	var nth func(n int) time.Time
	switch {
	case days < 2 && day == last.Day():
		return []time.Time{first.Add(last.Sub(first) / 2)}, "2 Jan 2006"
	case days < 2:
		return []time.Time{first, last}, "2 Jan"
	case days < 70:
		step := int(days/most) + 1
		layout, nth = "2 Jan", func(n int) time.Time { return time.Date(year, month, day+1+n*step, 0, 0, 0, 0, time.UTC) }
	case days < 3*365:
		step := time.Month(days/daysInMonth/(most-1)) + 1
		layout, nth = "Jan 2006", func(n int) time.Time { return time.Date(year, month+1+time.Month(n)*step, 1, 0, 0, 0, 0, time.UTC) }
	default:
		step := int(days/365/most) + 1
		layout, nth = "2006", func(n int) time.Time { return time.Date(year+1+n*step, 1, 1, 0, 0, 0, 0, time.UTC) }
	}
	for n := 0; n < most && !nth(n).After(last); n++ {
		ticks = append(ticks, nth(n))
	}
	return ticks, layout
}
