package pgn

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	clockCommand = "[%clk "
	longestClock = 1_000_000 * time.Hour
)

// cutClock takes the first clock reading out of a tidy comment.
func cutClock(comment string) (rest string, clock time.Duration, found bool) {
	before, command, _ := strings.Cut(comment, clockCommand)
	reading, after, closed := strings.Cut(command, "]")
	clock, ok := parseClock(strings.TrimSpace(reading))
	switch {
	case !closed || !ok:
		return comment, 0, false
	case before == "" || after == "":
		return tidy(before + after), clock, true
	default:
		return tidy(before + " " + after), clock, true
	}
}

// parseClock reads h:mm:ss or mm:ss, with or without a fraction.
func parseClock(reading string) (clock time.Duration, ok bool) {
	whole, fraction, _ := strings.Cut(reading, ".")
	if colons := strings.Count(whole, ":"); colons < 1 || colons > 2 || digits(fraction) != len(fraction) {
		return 0, false
	}
	for part := range strings.SplitSeq(whole, ":") {
		n, err := strconv.ParseUint(part, 10, 20)
		if err != nil {
			return 0, false
		}
		clock = clock*60 + time.Duration(n)*time.Second
	}
	for i, unit := 0, 100*time.Millisecond; i < min(len(fraction), 3); i, unit = i+1, unit/10 {
		clock += time.Duration(fraction[i]-'0') * unit
	}
	return clock, clock < longestClock
}

// formatClock writes a clock that has run out as zero.
func formatClock(clock time.Duration) string {
	ms := max(clock, 0).Milliseconds()
	reading := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
	return clockCommand + strings.TrimSuffix(strings.TrimRight(reading, "0"), ".") + "]"
}
