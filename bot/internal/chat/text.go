package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/storage/ids"
)

// Escape makes a member's text show as it was typed: no markup, mention, link or
// emoji code in it takes effect.
func Escape(text string) string {
	var escaped strings.Builder
	leading := true
	for _, r := range Plain(text) {
		switch {
		case r == '@':
			escaped.WriteString("@\u200b")
			continue
		case strings.ContainsRune("\\*_~`|<>[]:", r), leading && strings.ContainsRune("#-.", r):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		leading = leading && unicode.IsDigit(r)
	}
	return escaped.String()
}

// Plain keeps text on one line and in its own reading direction, for labels, which
// have no markup. Text that shows nothing becomes empty.
func Plain(text string) string {
	if game.Blank(text) {
		return ""
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Bidi_Control, r):
			return -1
		case unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		default:
			return r
		}
	}, text))
}

// Ping lists those of the players who are people.
func Ping(players ...game.Player) (members []ids.Member) {
	for _, p := range players {
		if p.ID.IsPerson() {
			members = append(members, p.ID)
		}
	}
	return members
}

// MentionChannel links to a channel.
func MentionChannel(id ids.Channel) string { return "<#" + ids.Format(id) + ">" }

// Countdown is shown by Discord as the time until an instant, or since.
func Countdown(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Date is shown by Discord in each reader's own time.
func Date(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// Joined leaves out the empty parts.
func Joined(separator string, parts ...string) string {
	kept := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
	return strings.Join(kept, separator)
}

// Lines puts each part that is not empty on a line.
func Lines(parts ...string) string { return Joined("\n", parts...) }

// Small makes a line small print.
func Small(text string) string {
	if text == "" {
		return ""
	}
	return "-# " + text
}

// MentionRole names a role.
func MentionRole(role ids.Role) string { return "<@&" + ids.Format(role) + ">" }

// Points marks a provisional rating with a question mark.
func Points(r rating.Rating, now time.Time) string {
	if r.Provisional(now) {
		return strconv.Itoa(r.Points()) + "?"
	}
	return strconv.Itoa(r.Points())
}

// MentionChannels links to each of some channels.
func MentionChannels(channels []ids.Channel) (mentions []string) {
	for _, id := range channels {
		mentions = append(mentions, MentionChannel(id))
	}
	return mentions
}

// Gain writes a change of rating with its sign.
func Gain(points int) string { return strings.Replace(fmt.Sprintf("%+d", points), "-", "−", 1) }

// Bold makes text stand out.
func Bold(text string) string { return "**" + text + "**" }
