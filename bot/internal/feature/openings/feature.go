// Package openings lists the book moves from a position, with how a server's finished games went after each.
//
// Each position has one record of results, so a look-up is one read however many games there are. A game's
// end only leaves a notice. The counting follows in a queue of the server's own, where no move waits for it.
package openings

import (
	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// These names are stored. None of the records names a member.
const (
	tallyRecord    storage.RecordKind = "opening_tally"
	entryRecord    storage.RecordKind = "opening_entry"
	backfillRecord storage.RecordKind = "opening_backfill"
	countNotice    game.NoticeKind    = "count_opening"
)

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Arrived: (&backfill{feature: f}).arrived,
		Feature: host.Feature{
			Records:   map[storage.RecordKind]host.RecordKind{tallyRecord: {}, entryRecord: {}, backfillRecord: {}},
			Notices:   host.Notices{countNotice: {Deliver: f.deliverCount}},
			GameEnded: askToCount,
		},
	}
}
