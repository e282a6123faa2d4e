package chat

import (
	"fmt"
	"testing"

	"pawnpost/bot/internal/released"
	"pawnpost/chess"
)

func TestReleasedWhyButtons(t *testing.T) {
	var now []released.Entry
	for _, button := range released.Entries(t, "why-buttons") {
		refused, valid := ParseRefused(button.Name)
		at, r, found := refused.In(chess.Start())
		if valid && found {
			now = append(now, released.Entry{Name: button.Name, Traits: released.Traits{
				"kind": string(r.Kind), "position": at.FEN(), "searched": fmt.Sprintf("%x", uint64(r.Searched)),
				"squares": fmt.Sprint(r.From, r.To, r.Culprit.Square, r.Accomplice.Square, r.Threatened),
				"pieces":  fmt.Sprint(r.Piece.Color, r.Piece.Role, r.Named, r.Wing),
			}})
		}
	}
	released.Hold(t, "why-buttons", now)
}
