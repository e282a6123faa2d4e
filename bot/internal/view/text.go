package view

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Escape makes a member's text show as it was typed: no markup, mention, link or
// emoji code in it takes effect.
func Escape(text string) string {
	var escaped strings.Builder
	leading := true
	for _, r := range plain(text) {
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

// plain keeps text on one line and in its own reading direction, for labels, which
// have no markup. Text that shows nothing becomes empty.
func plain(text string) string {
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

func plainName(p game.Player) string {
	if name := plain(p.Name); name != "" {
		return discord.Clip(name, 32)
	}
	return "Anonymous"
}

func name(p game.Player) string { return Escape(plainName(p)) }

func mention(p game.Player) string {
	if !p.ID.IsPerson() {
		return name(p)
	}
	return "<@" + ids.Format(p.ID) + ">"
}

func ping(players ...game.Player) (members []ids.Member) {
	for _, p := range players {
		if p.ID.IsPerson() {
			members = append(members, p.ID)
		}
	}
	return members
}

func mentionMember(id ids.Member) string { return mention(game.Player{ID: id}) }

func channel(id ids.Channel) string { return "<#" + ids.Format(id) + ">" }

// linkLabel is fixed text, never a name: in a label Discord shows escapes as they are, and
// an emoji spoils the whole link.
type linkLabel string

// linked follows the words that name a game with a link to it.
func linked(words string, g storage.Game) string { return words + " (" + link("open", g) + ")" }

// gameLink names both players, and gameLinkFor the opponent of one side.
func gameLink(g storage.Game) string { return linked(Escape(versus(g.Game)), g) }

func gameLinkFor(side chess.Color, g storage.Game) string {
	return linked("vs "+name(g.Players[side.Other()]), g)
}

// link leads to a game. Unlike a channel mention, it also works for an archived thread.
func link(label linkLabel, g storage.Game) string {
	path := ids.Format(g.Home.Channel)
	if !g.Home.InThread() || g.Home.Trouble == storage.ChannelGone {
		path = ids.Format(g.Home.Parent)
		if g.Home.Post != 0 {
			path += "/" + ids.Format(g.Home.Post)
		}
	}
	return fmt.Sprintf("[%s](<https://discord.com/channels/%d/%s>)", label, g.Guild, path)
}

// countdown and date are shown by Discord in each reader's own time.
func countdown(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }
func date(t time.Time) string      { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// length words a duration in its two largest units, as in "1 day 12 hours".
func length(d time.Duration) string {
	units := [...]struct {
		size time.Duration
		noun string
	}{{game.Day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}}
	for i, unit := range units[:len(units)-1] {
		if d < unit.size {
			continue
		}
		words := count(int(d/unit.size), unit.noun)
		if rest := int(d % unit.size / units[i+1].size); rest > 0 {
			words += " " + count(rest, units[i+1].noun)
		}
		return words
	}
	return count(int(d/time.Second), "second")
}

// list joins words as "a, b and c".
func list(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// joined leaves out the empty parts.
func joined(separator string, parts ...string) string {
	kept := parts[:0:0]
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

func lines(parts ...string) string { return joined("\n", parts...) }

func capitalised(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func small(text string) string {
	if text == "" {
		return ""
	}
	return "-# " + text
}

func say(format string, args ...any) discord.Message {
	return discord.Message{Text: fmt.Sprintf(format, args...)}
}
