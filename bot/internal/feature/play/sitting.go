package play

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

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
	// aside has the last two turns that were skipped out of that order, as after a conditional reply.
	aside [2]turnTag
	// waiting is how many games waited when the present one came up.
	waiting int
}

// turnTag stands for a turn of a game where its ID has no room. It is never zero.
type turnTag uint16

func tagOf(g storage.Game) turnTag {
	return max(turnTag(crc32.ChecksumIEEE(fmt.Append(nil, g.ID, " ", g.Turn))), 1)
}

const sittingFormat = "%x.%x.%x.%x.%x.%x"

func (s sitting) String() string {
	return fmt.Sprintf(sittingFormat, s.waiting, s.skippedTo.due, uint64(s.skippedTo.game), uint64(s.skippedAt), s.aside[0], s.aside[1])
}

// parseSitting starts afresh if the text is not one that String wrote.
func parseSitting(text string) sitting {
	var waiting uint16
	var due int64
	var id, at uint64
	var aside [2]turnTag
	if _, err := fmt.Sscanf(text, sittingFormat, &waiting, &due, &id, &at, &aside[0], &aside[1]); err != nil || due < 0 || due > computerNotDue {
		return sitting{waiting: 1}
	}
	return sitting{urgency{due, game.ID(id)}, ids.Event(at), aside, int(waiting)}
}

// skips is false of a game whose turn has begun since the last skip, however urgent it is.
// The game that marks the place stays skipped if its deadline moves, as by an outage.
func (s sitting) skips(g storage.Game, now game.Now) bool {
	passed := g.ID == s.skippedTo.game || urgencyOf(g, now).compare(s.skippedTo) <= 0
	return passed && g.Seen != 0 && g.Seen < s.skippedAt || slices.Contains(s.aside[:], tagOf(g))
}

// skipping adds one of the waiting games, which are in order of urgency, to those skipped.
// The place never moves past a game that has not been.
func (s sitting) skipping(skipped storage.Game, waiting []storage.Game, at ids.Event, now game.Now) sitting {
	if next := slices.IndexFunc(waiting, func(g storage.Game) bool { return g.ID != skipped.ID && !s.skips(g, now) }); next >= 0 {
		waiting = waiting[:next]
	}
	if slices.ContainsFunc(waiting, func(g storage.Game) bool { return g.ID == skipped.ID }) {
		s.skippedTo, s.skippedAt = urgencyOf(waiting[len(waiting)-1], now), at
	} else {
		s.aside = [2]turnTag{tagOf(skipped), s.aside[0]}
	}
	return s
}
