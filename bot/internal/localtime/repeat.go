package localtime

import "time"

// NextDaily returns the first moment after another at which a zone's clocks show what they showed at first.
func NextDaily(first, after time.Time, zone string) time.Time {
	return everyDays(1, first, after, zone)
}

// NextWeekly is NextDaily on the same day of the week.
func NextWeekly(first, after time.Time, zone string) time.Time {
	return everyDays(7, first, after, zone)
}

func everyDays(days int, first, after time.Time, zone string) time.Time {
	first = first.In(Zone(zone))
	return firstAfter(after, func(n int) time.Time { return first.AddDate(0, 0, n*days) }).UTC()
}

// NextMonthly is NextWeekly in the same week of the month, such as the first Saturday. A fifth Saturday stands for the last.
func NextMonthly(first, after time.Time, zone string) time.Time {
	first = first.In(Zone(zone))
	return firstAfter(after, func(months int) time.Time {
		month := time.Date(first.Year(), first.Month()+time.Month(months), 1, 12, 0, 0, 0, first.Location())
		days := int(first.Weekday()+7-month.Weekday())%7 + (first.Day()-1)/7*7
		if month.AddDate(0, 0, days).Month() != month.Month() {
			days -= 7
		}
		return time.Date(month.Year(), month.Month(), 1+days, first.Hour(), first.Minute(), first.Second(), first.Nanosecond(), first.Location())
	}).UTC()
}
