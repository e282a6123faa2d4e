package host

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// ArrangedID makes an ID for a game that no command began, which sorts by time among Discord's. The games of one
// event differ by their serial. Should an ID be taken, the commit conflicts and a later one is made.
func ArrangedID(event ids.Event, serial int, now time.Time) game.ID {
	const serialBits, mark = 13, 1 << 21
	salt := uint64(event) * 0x9e3779b97f4a7c15 >> 56
	return game.ID(uint64(ids.EventAt(now)) | mark | salt<<serialBits | uint64(serial)%(1<<serialBits))
}
