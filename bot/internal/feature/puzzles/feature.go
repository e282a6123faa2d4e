// Package puzzles has members solve puzzles in private, posts a daily one, and takes their own.
package puzzles

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct {
	*chat.Shard
	*Stock
}

const importsInAll = 16

// Stock is the puzzles of a whole process, whose imports take turns.
type Stock struct {
	library   *library.Library
	importers *fair.Quota
	imports   *fair.Gate[int]
}

// NewStock returns a stock with no import waiting.
func NewStock(l *library.Library) *Stock {
	return &Stock{l, &fair.Quota{PerMember: 1, PerServer: 1, Total: importsInAll}, fair.NewGate(1, 1)}
}

// New makes the feature.
func (s *Stock) New(shard *chat.Shard) chat.Feature {
	f := &feature{shard, s}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "puzzle", Subcommands: []chat.Command{
				{Name: "next", Run: InPuzzleChannels(shard, f.nextPuzzle), Options: []chat.Option{
					ThemeOption,
					chat.ChoiceOption("difficulty",
						string(puzzle.Easiest), string(puzzle.Easier), string(puzzle.Normal), string(puzzle.Harder), string(puzzle.Hardest)),
					chat.TextOption("id", 100),
				}},
				{Name: "solve", Run: f.solveCommand, Options: []chat.Option{
					chat.TextOption("move", maxAnswer).Suggesting(f.suggestMoves),
				}},
				{Name: "daily", Run: InPuzzleChannels(shard, f.dailyPuzzle), Public: true},
				{Name: "post", Run: f.UnlessBarred(InPuzzleChannels(shard, f.postPuzzle)), Options: []chat.Option{
					chat.TextOption("fen", chat.MaxFENOption).Required(),
					chat.TextOption("solution", maxAnswer).Required(),
				}},
				{Name: "import", Run: chat.AdminsOnly(f.importPuzzles), Options: []chat.Option{
					chat.KindOption(discord.FileOption, "file").Required(),
					chat.EncodingOption,
				}},
				{Name: "stats", Run: f.stats, Options: []chat.Option{chat.MemberOption}},
			}},
			{Name: "daily", Under: "admin", Run: f.adminDaily, Options: dailyOptions},
		},
		Controls: chat.Controls{
			nextPuzzle:   f.anotherPuzzle,
			askSolution:  f.askSolution,
			openPuzzle:   f.openPuzzle,
			pickPiece:    f.pickPiece,
			answerPuzzle: f.answerControl,
			pickMove:     f.answerControl,
			askHint:      f.puzzleAction(puzzle.Attempt.WithHint),
			giveUp:       f.puzzleAction(puzzle.Attempt.GivenUp),
		},
		Limits: map[game.Refusal]int{errShelfFull: maxPerServer},
		Feature: host.Feature{
			Notices:   host.Notices{storage.PostPuzzle: {Deliver: f.deliverPost}, storage.UpdatePuzzle: {Deliver: f.deliverUpdate}},
			Deadlines: map[storage.DueKind]host.Tick{storage.ServerDue: f.tickDaily},
			Forget:    []host.MemberStep{f.forgetAttempts, f.forgetShelf, f.forgetPosts},
		},
	}
}

// Library returns the shelves, for another feature that picks puzzles.
func (s *Stock) Library() *library.Library { return s.library }

// InPuzzleChannels refuses a call outside the channels for puzzles, among which it counts the daily puzzle's.
func InPuzzleChannels(shard *chat.Shard, run chat.Handler) chat.Handler {
	return shard.Guarded(run, func(c *chat.Call) error {
		if daily := c.Server.Daily.Channel; daily != 0 && c.IsIn(daily) {
			return nil
		}
		return c.Within(c.Server.Club.PuzzleChannels, "puzzles.elsewhere")
	})
}
