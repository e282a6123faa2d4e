// Package ratings rates games, and shows profiles, leaderboards and histories. It also gives roles by rating.
package ratings

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	whose := []chat.Option{chat.MemberOption}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: append([]chat.Command{
			{Name: "profile", Options: whose, Run: f.Slowly(f.profile)},
			{Name: "leaderboard", Run: f.Slowly(f.leaderboard), Options: []chat.Option{chat.ChoiceOption("pool", pools...)}},
			{Name: "history", Options: whose, Run: f.Slowly(f.history)},
			f.rolesCommand(),
			{Under: "admin", Name: "leaderboard", Run: f.setUpPost, Options: postOptions},
		}, f.ratingCommands()...),
		Controls: chat.Controls{
			turnLeaderboard:  f.Slowly(f.leaderboard),
			shareLeaderboard: f.Sharing(f.Slowly(f.shareLeaderboard)),
			shareProfile:     f.Sharing(f.Slowly(f.shareProfile)),
		},
		Feature: host.Feature{
			Notices: host.Notices{
				storage.RatingsOutdated: {Deliver: scheduleReplay},
				storage.ReplayRatings:   {Deliver: f.deliverReplay},
				storage.GrantRole:       {Send: f.setRole},
				storage.RevokeRole:      {Send: f.setRole, OutlivesMember: true},
				makePost:                {Deliver: f.deliverPost},
				editPost:                {Deliver: f.deliverPost},
				eraseFromPost:           {Deliver: f.deliverErasure},
			},
			Records:   map[storage.RecordKind]host.RecordKind{postRecord: {Tick: f.lookAtPost}},
			GameEnded: f.rate,
			MemberErased: func(tx *host.Tx, m storage.Member) {
				giveBand(tx, m, 0)
				eraseFromPosts(tx, m)
			},
			ServerInherited: f.repair,
		},
	}
}
