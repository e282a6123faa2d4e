// Package learn teaches the rules, with pages, exercises, legal moves, diagrams and the reason for a refused move.
package learn

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/chess/game"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "rules", Run: f.rules, Options: []chat.Option{chat.TextOption("topic", 100).Suggesting(suggestTopics)}},
			{Name: "moves", Run: f.moves, Options: []chat.Option{
				chat.TextOption("square", 40).Suggesting(f.suggestSquares),
				f.GameOption(chat.InProgress),
			}},
			{Name: "diagram", Run: f.diagram, Public: true, Options: []chat.Option{
				chat.TextOption("fen", chat.MaxFENOption),
				chat.MovesOption,
				chat.TextOption("arrows", 200),
				chat.TextOption("circles", 200),
				chat.ChoiceOption("side", string(game.AsWhite), string(game.AsBlack)),
				chat.TextOption("caption", 300),
			}},
		},
		Controls: chat.Controls{
			openPage:     f.rules,
			openExercise: f.exercise,
			exerciseHint: f.exercise,
			exerciseForm: f.exercise,
			exerciseText: f.exercise,
			exerciseMove: f.exercise,
			showTour:     f.tour,
			tourHint:     f.tour,
			tourForm:     f.tour,
			tourText:     f.tour,
			chat.AskWhy:  f.why,
		},
	}
}
