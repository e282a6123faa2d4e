package game

import (
	"regexp"
	"strconv"
	"time"
)

var (
	bankSuffix = regexp.MustCompile(`\s*\b(time )?bank$`)
	// movesFirst is "10/50" or "10 moves in 50 days", and movesLast "50 days for every 10 moves" or "50d/10".
	movesFirst = regexp.MustCompile(`^(?P<moves>\d{1,4})\s*(?:moves?)?\s*(?:/|\b(?:in|per|every)\b)\s*(?P<time>.+)$`)
	movesLast  = regexp.MustCompile(`^(?P<time>.+?)\s*(?:/|\b(?:for every|for each|for|per|every)\b)\s*(?P<moves>\d{1,4})\s*(?:moves?)?$`)
	twoNumbers = regexp.MustCompile(`^\d+ ?/ ?\d+$`)
)

// bankReadings is controlReadings for the spellings of a time bank, and nil for any other text.
func bankReadings(text string) []TimeControl {
	if readings := periodReadings(text); readings != nil {
		return readings
	}
	first, second, adds := splitIncrement(text)
	if !adds {
		if !bankSuffix.MatchString(text) && !perGameSuffix.MatchString(text) {
			return nil
		}
		first, second = wholeGameSuffix.ReplaceAllString(text, ""), "0"
	}
	bank, bankUnit, bankOK := parseLength(bankSuffix.ReplaceAllString(first, ""), Day)
	bonus, bonusUnit, bonusOK := parseLength(second, Day)
	// A bare number is days only beside a length that no live clock has.
	slow := bankUnit != 0 && bank >= MinBank || bankUnit == 0 && bonusUnit != 0 && bonus >= time.Hour
	if !bankOK || !bonusOK || !slow && !bankSuffix.MatchString(first) {
		return nil
	}
	return []TimeControl{{Bank: bank, Bonus: bonus}}
}

// periodReadings reads a time for a number of moves.
func periodReadings(text string) []TimeControl {
	for _, form := range [...]*regexp.Regexp{movesFirst, movesLast} {
		parts := form.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		moves, _ := strconv.Atoi(parts[form.SubexpIndex("moves")])
		length, _, ok := parseLength(parts[form.SubexpIndex("time")], Day)
		if !ok || moves == 0 {
			return nil
		}
		readings := []TimeControl{{Bank: length, Period: moves}}
		if moves == 1 {
			readings = []TimeControl{{PerMove: length}}
		}
		if twoNumbers.MatchString(text) && readsAsLive(moves, length) {
			readings = append(readings, TimeControl{Initial: time.Duration(moves) * time.Minute, Increment: time.Duration(int(length/Day)) * time.Second})
		}
		return readings
	}
	return nil
}

// readsAsLive reports whether a period in bare numbers, such as "5/3", is also how some write a live clock.
func readsAsLive(moves int, length time.Duration) bool { return length <= time.Duration(moves)*Day }
