package host

import (
	"context"
	"regexp"
	"strings"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// Wish is something other than a move that a whole message asks for. It is only ever asked about.
type Wish uint8

// The wishes.
const (
	NoWish Wish = iota
	WantsToResign
	WantsDraw
	WantsTakeback
	WantsToAbort
	WantsHelp
)

var wishes = [...]*regexp.Regexp{
	WantsToResign: wishPattern(`resigns?|forfeit|surrender|concede|give up`),
	WantsDraw:     wishPattern(`((offer|claim|accept|want|wanna|how about)( you)?( a| the)? )?draw( offer)?`),
	WantsTakeback: wishPattern(`(undo|take[ -]?back)( that| (my |the )?(last )?move)?|take (it|that) back`),
	WantsToAbort:  wishPattern(`abort( the)?( game)?`),
	WantsHelp:     wishPattern(`help( me)?|how (do i|to) (move|play)`),
}

// wishPattern allows a command's sign, emphasis and a polite word around a wish, and nothing more.
func wishPattern(core string) *regexp.Regexp {
	return regexp.MustCompile("(?i)^[*_`]*[!/.?$]?((ok|okay|gg|please|i|i['’]?ll|can i|can we|i want to|i['’]?d like to),? )*(" +
		core + ")(,? (please|pls|plz|gg))?[ .!?*_`]*$")
}

// WishIn returns what a message asks for, if all of it is one wish.
func WishIn(text string) Wish {
	text = strings.Join(strings.Fields(text), " ")
	for wish := WantsToResign; wish <= WantsHelp; wish++ {
		if wishes[wish].MatchString(text) {
			return wish
		}
	}
	return NoWish
}

// hearWish answers a wish with ErrNotAMove, in a notice that names the game if only one can be meant.
func (h *Host) hearWish(ctx context.Context, m Message, games []storage.Game) error {
	if len(games) != 1 || games[0].ByVote() || WishIn(m.Text) == WantsHelp {
		return h.refuseTyped(ctx, m, ErrNotAMove)
	}
	switch g := games[0]; {
	case !g.Has(m.Author):
		return h.refuseTyped(ctx, m, game.ErrNotPlayer)
	case g.Over():
		return h.refuseTyped(ctx, m, game.ErrOver)
	case !h.Allow(m.Author):
		return nil
	}
	return h.editGame(ctx, m.Guild, games[0].ID, m.Message.Event(), func(d *draft, g storage.Game) error {
		answer := m.answer(storage.Refused)
		if answer.Refusal = ErrNotAMove; g.Home.Channel == m.Channel {
			answer.Queue = storage.Queue(g.ID)
		}
		d.notify(g, answer)
		return nil
	})
}
