package admin

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pawnpost/bot/internal/host"
	"pawnpost/storage/ids"
)

// forgetRulings takes the member out of the rulings about them, but for those behind a bar
// that still holds. An arbiter stays answerable for their own.
func (f *feature) forgetRulings(ctx context.Context, tx *host.Tx, r host.Request) error {
	server, err := f.Store.Server(ctx, r.Guild)
	if err != nil {
		return err
	}
	barred := slices.Contains(server.Club.Barred, r.Member)
	mention := mentionOf(r.Member)
	for before := ids.Event(0); len(tx.Redacted) == 0; {
		page, err := f.Store.Rulings(ctx, r.Guild, before, host.Batch)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, stored := range page {
			before = stored.ID
			ruling, aboutThem := stored, stored.Game == 0 && stored.Member == r.Member
			switch {
			case aboutThem && barred && isAboutBar(stored):
				continue
			case aboutThem && ruling.Reason != "":
				ruling.Reason = redacted
			case ruling.Game != 0:
				g, err := f.Game(ctx, r.Guild, ruling.Game)
				if err != nil {
					return err
				}
				if side, plays := g.Side(r.Member); plays {
					ruling.Reason = withoutName(ruling.Reason, g.Players[side].Name)
				}
			}
			if ruling.Reason = mention.ReplaceAllString(ruling.Reason, redacted); ruling.Member == r.Member {
				ruling.Member = 0
			}
			if ruling != stored {
				tx.Redacted = append(tx.Redacted, ruling)
			}
		}
	}
	return nil
}

// mentionOf matches a member's ID, as a mention or bare.
func mentionOf(member ids.Member) *regexp.Regexp {
	return regexp.MustCompile(`(<@!?)?\b` + ids.Format(member) + `\b>?`)
}

// redacted stands for what was taken out of a text.
const redacted = "[…]"

// withoutName redacts a name where it stands as a word, in any letter case.
func withoutName(text, name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return text
	}
	word, err := regexp.Compile(`(?i)(^|[^\pL\pN])` + regexp.QuoteMeta(name) + `($|[^\pL\pN])`)
	if err != nil {
		return text
	}
	return word.ReplaceAllString(text, "${1}"+redacted+"${2}")
}
