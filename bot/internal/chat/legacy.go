package chat

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// TODO is a voice for code that has none yet.
var TODO Voice

// Count is for wording that is not in a catalogue.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Length words a duration in its two largest units, as in "1 day 12 hours".
func Length(d time.Duration) string {
	units := [...]struct {
		size time.Duration
		noun string
	}{{game.Day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	for i, unit := range units[:len(units)-1] {
		if d < unit.size {
			continue
		}
		words := Count(int(d/unit.size), unit.noun)
		if rest := int(d % unit.size / units[i+1].size); rest > 0 {
			words += " " + Count(rest, units[i+1].noun)
		}
		return words
	}
	return Count(int(d/time.Second), "second")
}

// List joins words as "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Capitalised is for wording that is not in a catalogue.
func Capitalised(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Say is for wording that is not in a catalogue.
func Say(format string, args ...any) discord.Message {
	return discord.Message{Text: fmt.Sprintf(format, args...)}
}

// Calling is for wording that is not in a catalogue.
func Calling(member ids.Member, format string) discord.Message {
	m := Say(format, TODO.MentionMember(member))
	m.Ping = []ids.Member{member}
	return m
}

// DismissButton is for wording that is not in a catalogue.
func DismissButton(label string, member ids.Member) discord.Button {
	return Button(label, discord.Plain, Control{Verb: Dismiss, Detail: ids.Format(member)})
}

var setTODO sync.Once
