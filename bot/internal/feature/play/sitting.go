package play

import (
	"cmp"
	"fmt"
	"math"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// urgency is a game's place among those that wait for a member.
type urgency struct {
	// due is in Unix seconds.
	due  int64
	game game.ID
}

// Games whose clocks do not run come after all others. The computer's come last, as it would never let them go.
const (
	notDue         = math.MaxUint32
	computerNotDue = notDue + 1
)

func urgencyOf(g storage.Game, now game.Now) urgency {
	switch ends, runs := g.Deadline(now.Outages); {
	case runs:
		return urgency{ends.Unix(), g.ID}
	case g.Has(game.Computer):
		return urgency{computerNotDue, g.ID}
	default:
		return urgency{notDue, g.ID}
	}
}

// compare puts the newer game first among equals, as /games does.
func (u urgency) compare(other urgency) int {
	return cmp.Or(cmp.Compare(u.due, other.due), cmp.Compare(other.game, u.game))
}

// sitting is a member's way through their waiting games. Its buttons carry it, so nothing is stored.
// Games are shown in order of urgency, so one place in that order stands for any number of skips.
type sitting struct {
	skippedTo urgency
	// skippedAt is the last press of Skip, or zero.
	skippedAt ids.Event
	// waiting is how many games waited when the present one came up.
	waiting int
}

const sittingFormat = "%x.%x.%x.%x"

func (s sitting) String() string {
	return fmt.Sprintf(sittingFormat, s.waiting, s.skippedTo.due, uint64(s.skippedTo.game), uint64(s.skippedAt))
}

// parseSitting starts afresh if the text is not one that String wrote.
func parseSitting(text string) sitting {
	var waiting uint16
	var due int64
	var id, at uint64
	if _, err := fmt.Sscanf(text, sittingFormat, &waiting, &due, &id, &at); err != nil || due < 0 || due > computerNotDue {
		return sitting{waiting: 1}
	}
	return sitting{urgency{due, game.ID(id)}, ids.Event(at), int(waiting)}
}

// skips is false of a game whose turn has begun since the last skip, however urgent it is.
func (s sitting) skips(g storage.Game, now game.Now) bool {
	return g.Seen != 0 && g.Seen < s.skippedAt && urgencyOf(g, now).compare(s.skippedTo) <= 0
}
