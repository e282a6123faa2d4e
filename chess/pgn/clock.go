package pgn

import (
	"fmt"
	"strings"
	"time"
)

const (
	clockCommand   = "[%clk"
	maxClockDigits = 6
	longestClock   = 1_000_000 * time.Hour
)

// cutClock takes the first clock reading out of a comment.
func cutClock(comment string) (rest string, clock time.Duration, found bool) {
	before, command, _ := strings.Cut(comment, clockCommand)
	clock, after, ok := parseClock(trimGap(command))
	if after, closed := strings.CutPrefix(trimGap(after), "]"); ok && closed {
		before, after = trimGap(before), trimGap(after)
		if before != "" && after != "" {
			return before + " " + after, clock, true
		}
		return before + after, clock, true
	}
	return comment, 0, false
}

// parseClock reads a leading h:mm:ss or mm:ss, with or without a fraction.
func parseClock(text string) (clock time.Duration, rest string, ok bool) {
	parts := 0
	for more := true; more; parts++ {
		n := digits(text)
		if n == 0 || n > maxClockDigits || parts == 3 {
			return 0, "", false
		}
		var count int
		for i := range n {
			count = count*10 + int(text[i]-'0')
		}
		clock = clock*60 + time.Duration(count)*time.Second
		text, more = strings.CutPrefix(text[n:], ":")
	}
	if fraction, found := strings.CutPrefix(text, "."); found {
		n := digits(fraction)
		for i, unit := 0, 100*time.Millisecond; i < min(n, 3); i, unit = i+1, unit/10 {
			clock += time.Duration(fraction[i]-'0') * unit
		}
		text = fraction[n:]
	}
	return clock, text, parts > 1 && clock < longestClock
}

// formatClock writes a clock that has run out as zero.
func formatClock(clock time.Duration) string {
	ms := max(clock, 0).Milliseconds()
	reading := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
	return clockCommand + " " + strings.TrimSuffix(strings.TrimRight(reading, "0"), ".") + "]"
}
