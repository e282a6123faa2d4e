package chat

import (
	"strconv"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
)

// Page is one page of a list.
type Page struct{ Index, Of int }

// Paged returns the items on one page, or on the last if there are not so many.
func Paged[T any](items []T, size, asked int) ([]T, Page) {
	p := Page{Of: max((len(items)+size-1)/size, 1)}
	p.Index = min(asked, p.Of-1)
	return items[p.Index*size : min((p.Index+1)*size, len(items))], p
}

// PageFooter numbers a page, if there is more than one.
func (v Voice) PageFooter(p Page) string {
	if p.Of < 2 {
		return ""
	}
	return v.T("chat.page", "Page", strconv.Itoa(p.Index+1), "Pages", strconv.Itoa(p.Of))
}

// Pager returns Previous and Next for a control whose Serial is the page, if there is more than one.
// A colon and a mark follow its Detail, since no two buttons of a message may be the same.
func (v Voice) Pager(c Control, p Page) []discord.Row {
	if p.Of < 2 {
		return nil
	}
	turn := func(label i18n.ID, mark string, to int) discord.Button {
		b := v.Button(label, discord.Plain, Control{Verb: c.Verb, Game: c.Game, Serial: uint32((to + p.Of) % p.Of), Detail: c.Detail + mark})
		b.Disabled = to < 0 || to == p.Of
		return b
	}
	return Rows(turn("button.previous", ":<", p.Index-1), turn("button.next", ":>", p.Index+1))
}
