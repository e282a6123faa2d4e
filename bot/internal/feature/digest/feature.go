// Package digest posts a server's week: its games and winners, upsets and streaks, and what is coming.
package digest

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

const (
	// calendarRecord, of which a server has one, falls due at the end of each week.
	calendarRecord storage.RecordKind = "digest_calendar"
	// issueRecord has what one week's post says, so that a member can be taken off it.
	issueRecord storage.RecordKind = "digest"
)

// The kinds of notice. They are stored.
const (
	gatherIssue game.NoticeKind = "digest_gather"
	postIssue   game.NoticeKind = "digest_post"
)

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Feature: host.Feature{
			Records: map[storage.RecordKind]host.RecordKind{calendarRecord: {Tick: f.closeWeek}, issueRecord: {Forget: forget}},
			Notices: host.Notices{gatherIssue: {Deliver: f.deliverGathering}, postIssue: {Deliver: f.deliverIssue}},
		},
	}
}
