package released

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Entry is one thing that is offered, written as "name | trait=value | trait=value".
// Without its last word, the name is that of the entry which it is part of.
type Entry struct {
	Name   string
	Traits Traits
}

// Traits describe an entry. An empty one is absent, and a list has commas between its items.
// A trait may be gained, but not changed or lost, unless it has a rule of its own.
type Traits map[Trait]string

// Trait names something that is true of an entry.
type Trait string

// The traits with rules of their own.
const (
	// Required may be lost, but not gained, not even by a new part of an old entry.
	Required Trait = "required"
	// Min and Max are bounds, which may widen or go.
	Min Trait = "min"
	Max Trait = "max"
	// Only lists all that is accepted. It may grow, but neither come nor go.
	Only Trait = "only"
	// Has is a list that may grow.
	Has Trait = "has"
	// Needs is a list that may shrink.
	Needs Trait = "needs"
)

const separator = " | "

// Flag returns the value of a trait that is either there or not.
func Flag(set bool) string {
	if set {
		return "yes"
	}
	return ""
}

// List returns the value of a trait that has several.
func List[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, ",")
}

func (e Entry) String() string {
	parts := []string{e.Name}
	for _, trait := range slices.Sorted(maps.Keys(e.Traits)) {
		if value := e.Traits[trait]; value != "" {
			parts = append(parts, string(trait)+"="+value)
		}
	}
	return strings.Join(parts, separator)
}

func parseEntry(line string) Entry {
	parts := strings.Split(line, separator)
	e := Entry{parts[0], Traits{}}
	for _, part := range parts[1:] {
		trait, value, _ := strings.Cut(part, "=")
		e.Traits[Trait(trait)] = value
	}
	return e
}

func byName(entries []Entry) map[string]Entry {
	named := map[string]Entry{}
	for _, e := range entries {
		named[e.Name] = e
	}
	return named
}

// breaks says what worked then and does not now.
func breaks(then, now []Entry) (broken []string) {
	old, current := byName(then), byName(now)
	for _, was := range then {
		is, kept := current[was.Name]
		if !kept {
			broken = append(broken, was.Name+" is gone")
			continue
		}
		both := Traits{}
		maps.Copy(both, was.Traits)
		maps.Copy(both, is.Traits)
		for _, trait := range slices.Sorted(maps.Keys(both)) {
			if before, after := was.Traits[trait], is.Traits[trait]; !trait.allows(before, after) {
				broken = append(broken, fmt.Sprintf("%s had %s=%q, and now has %q", was.Name, trait, before, after))
			}
		}
	}
	for _, is := range now {
		_, known := old[is.Name]
		whole, wholeKnown := old[is.Name[:max(strings.LastIndexByte(is.Name, ' '), 0)]]
		if !known && wholeKnown && is.Traits[Required] != "" {
			broken = append(broken, fmt.Sprintf("%s is new and required, so %s no longer works without it", is.Name, whole.Name))
		}
	}
	return broken
}

func (t Trait) allows(before, after string) bool {
	switch t {
	case Required:
		return after == "" || before != ""
	case Min:
		return after == "" || atMost(after, before)
	case Max:
		return after == "" || atMost(before, after)
	case Only:
		return (before == "") == (after == "") && within(before, after)
	case Has:
		return within(before, after)
	case Needs:
		return within(after, before)
	default:
		return before == "" || before == after
	}
}

// atMost is false unless both are numbers.
func atMost(low, high string) bool {
	a, errLow := strconv.ParseFloat(low, 64)
	b, errHigh := strconv.ParseFloat(high, 64)
	return errLow == nil && errHigh == nil && a <= b
}

func within(part, whole string) bool {
	all := strings.Split(whole, ",")
	return part == "" || !slices.ContainsFunc(strings.Split(part, ","), func(item string) bool { return !slices.Contains(all, item) })
}
