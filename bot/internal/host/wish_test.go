package host

import (
	"strings"
	"testing"
)

// The texts were made up by a language model.
func TestWishIsTheWholeMessage(t *testing.T) {
	for want, texts := range map[Wish]string{
		WantsToResign: "resign|Resign.|I resign|!resign|**resign**|gg, I resign|i give up|RESIGN!",
		WantsDraw:     "draw|draw?|Draw ?|offer draw|I offer a draw|wanna draw?|!draw|accept draw",
		WantsTakeback: "undo|undo please|takeback|take back|can I take that back?|undo my last move",
		WantsToAbort:  "abort|abort game",
		WantsHelp:     "help|Help!|help?|!help|how do I move?",
		NoWish:        "|i resign myself to losing|you should resign|never resign|it's a draw|nice draw|drawn|> resign|~~resign~~|\"draw\"|that helps|I can't undo that|gg",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := WishIn(text); got != want {
				t.Errorf("%q: got wish %d, want %d", text, got, want)
			}
		}
	}
}
