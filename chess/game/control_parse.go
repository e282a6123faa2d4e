package game

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const maxControlText = 60

// AmbiguousControl refuses a spelling that has more than one meaning.
type AmbiguousControl struct{ Readings []TimeControl }

func (a *AmbiguousControl) Error() string {
	return fmt.Sprintf("the time control could be any of %v", a.Readings)
}

var (
	namedControls = map[string]TimeControl{
		"none": {}, "no": {}, "off": {}, "no clock": {}, "no limit": {}, "no time": {}, "unlimited": {}, "untimed": {},
		"bullet":         {Initial: 2 * time.Minute, Increment: time.Second},
		"blitz":          {Initial: 5 * time.Minute},
		"rapid":          {Initial: 10 * time.Minute},
		"classical":      {Initial: 30 * time.Minute},
		"daily":          {PerMove: Day},
		"weekly":         {PerMove: 7 * Day},
		"correspondence": {PerMove: 3 * Day},
		"iccf":           {Bank: 50 * Day, Period: 10},
	}
	unitsByName = map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second, `"`: time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute, "'": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
		"d": Day, "day": Day,
		"w": 7 * Day, "wk": 7 * Day, "week": 7 * Day,
		"month": 30 * Day,
	}
	perMoveSuffix   = regexp.MustCompile(`\s*(/|\b(per|a|each|for each|every)\b)\s*(move|turn)$`)
	wholeGameSuffix = regexp.MustCompile(`\s*(\beach|\b(blitz|rapid|game)|(/|\b(per|a|each)\b)\s*(game|side|player))$`)
	perGameSuffix   = regexp.MustCompile(`(/|\b(per|a|each)\b)\s*(game|side|player)$`)
	incrementSplit  = regexp.MustCompile(`^(.+?)\s*(?:[+|]|\bplus\b|\bwith\b)\s*(.+?)(?:\s*(?:increment|inc))?$`)
	article         = regexp.MustCompile(`^(an?|one) `)
	amount          = regexp.MustCompile(`^\s*(?:and )?(\d{1,8}(?:[.,]\d{1,2})?)\s*(['"]|[a-z]*)\.?`)
)

// ParseTimeControl reads a time control as people type it: "3d", "3 days",
// "1 day per move", "24h", "5+3", "5|3", "10 min", "blitz" or "none", and the time
// banks "10d+1d", "10 days per game", "10/50" and "10 moves in 50 days".
//
// Minutes alone are for the whole game, and more than three hours are per move.
// A bare number, seconds alone, and up to three hours alone can mean either, and
// give an *AmbiguousControl, as does "5/3", which may be a bank or "5+3".
// Any other error is a Refusal.
func ParseTimeControl(text string) (TimeControl, error) {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	text = strings.NewReplacer(" each for the whole game", " per game", " each, plus", " plus").Replace(text)
	if control, named := namedControls[text]; named {
		return control, nil
	}
	if len(text) > maxControlText {
		return TimeControl{}, ErrUnreadableControl
	}
	var valid []TimeControl
	var firstErr error
	for _, reading := range controlReadings(text) {
		err := reading.Validate()
		if reading.IsNone() {
			err = ErrUnreadableControl
		}
		if firstErr = cmp.Or(firstErr, err); err == nil {
			valid = append(valid, reading)
		}
	}
	switch len(valid) {
	case 0:
		return TimeControl{}, cmp.Or[error](firstErr, ErrUnreadableControl)
	case 1:
		return valid[0], nil
	default:
		return TimeControl{}, &AmbiguousControl{Readings: valid}
	}
}

// controlReadings returns all that the text could mean, in range or not.
func controlReadings(text string) []TimeControl {
	if readings := bankReadings(text); readings != nil {
		return readings
	}
	if first, second, adds := splitIncrement(text); adds {
		initial, _, initialOK := parseLength(first, time.Minute)
		increment, _, incrementOK := parseLength(second, time.Second)
		if !initialOK || !incrementOK {
			return nil
		}
		return []TimeControl{{Initial: initial, Increment: increment}}
	}
	bare := perMoveSuffix.ReplaceAllString(text, "")
	perMove := bare != text
	if !perMove {
		bare = wholeGameSuffix.ReplaceAllString(text, "")
	}
	length, unit, ok := parseLength(bare, time.Minute)
	days := min(length, 1000*time.Minute) * 60 * 24
	switch {
	case !ok:
		return nil
	case perMove && unit == 0:
		return []TimeControl{{PerMove: days}, {PerMove: length}, {PerMove: length / 60}}
	case perGameSuffix.MatchString(text):
		return []TimeControl{{Initial: length}}
	case perMove || unit != 0 && length > MaxLiveTime && (unit > time.Minute || bare == text):
		return []TimeControl{{PerMove: length}}
	case bare != text || unit == time.Minute:
		return []TimeControl{{Initial: length}}
	case unit == 0:
		return []TimeControl{{Initial: length}, {PerMove: days}}
	default:
		return []TimeControl{{PerMove: length}, {Initial: length}}
	}
}

// splitIncrement returns the two lengths of a text such as "5+3", without the words around them.
func splitIncrement(text string) (first, second string, adds bool) {
	parts := incrementSplit.FindStringSubmatch(text)
	if parts == nil {
		return "", "", false
	}
	second = perMoveSuffix.ReplaceAllString(wholeGameSuffix.ReplaceAllString(parts[2], ""), "")
	return wholeGameSuffix.ReplaceAllString(parts[1], ""), second, true
}

// parseLength reads a length such as "90 min" or "1d 12h" and returns its first
// unit, which is zero for a bare number that was taken in the assumed unit.
func parseLength(text string, assumed time.Duration) (length, firstUnit time.Duration, ok bool) {
	const beyondAnyControl = 1000 * Day
	text = article.ReplaceAllString(text, "1 ")
	for first := true; text != ""; first = false {
		match := amount.FindStringSubmatch(text)
		if match == nil {
			return 0, 0, false
		}
		text = text[len(match[0]):]
		name := match[2]
		if len(name) > 2 {
			name = strings.TrimSuffix(name, "s")
		}
		unit, known := unitsByName[name]
		if !known && (name != "" || !first || text != "") {
			return 0, 0, false
		}
		firstUnit = cmp.Or(firstUnit, unit)
		number, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
		if err != nil {
			return 0, 0, false
		}
		length += time.Duration(min(number*float64(cmp.Or(unit, assumed)), float64(beyondAnyControl)))
		ok = true
	}
	return length.Round(time.Second), firstUnit, ok
}
