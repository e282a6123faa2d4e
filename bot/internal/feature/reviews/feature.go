// Package reviews finds the errors in a finished game, shows them in the viewer, and keeps plain misses as puzzles.
package reviews

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/analysis"
	"pawnpost/bot/internal/feature/computer"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct {
	*chat.Shard
	*Desk
	viewer analysis.Viewer
}

const (
	// reviewGame names a finished game.
	reviewGame chat.Verb = "review"
	// inViewer is the viewer's own. openViewer and shareReview carry a place in it.
	inViewer    chat.Verb = "rview"
	openViewer  chat.Verb = "errors"
	shareReview chat.Verb = "share-review"
)

const (
	reviewsPerServer = 16
	reviewsInAll     = 64
)

// Desk has the reviews of a whole process take turns.
type Desk struct {
	engines *computer.Engines
	waiting *fair.Quota
}

// NewDesk returns a desk with no review waiting.
func NewDesk(e *computer.Engines) *Desk {
	return &Desk{e, &fair.Quota{PerMember: 1, PerServer: reviewsPerServer, Total: reviewsInAll}}
}

// New makes the feature.
func (d *Desk) New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard, Desk: d}
	f.viewer = analysis.Viewer{Shard: shard, Verb: inViewer, Guide: f.guide}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "review", Run: f.Slowly(f.review), Options: []chat.Option{
				f.GameOption(chat.OrFinished),
				chat.FileOption,
				chat.NumberOption,
				chat.ChoiceOption("color", "white", "black"),
				chat.EncodingOption,
			}},
		},
		Controls: chat.Controls{
			reviewGame:  f.Slowly(f.review),
			openViewer:  f.Slowly(f.viewer.Open),
			inViewer:    f.viewer.Press,
			shareReview: f.Sharing(f.Slowly(f.share)),
		},
		Caption: offerReview,
	}
}
