// Package sets lets a member gather puzzles in a named set, assign it as homework, and see how each solver did.
package sets

import (
	"embed"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// The verbs of sets. Detail is the set's key and then, after slashes, what each comment names.
const (
	// startVerb has an assignment. Serial is 1 under its reminder.
	startVerb chat.Verb = "setstart"
	// nextVerb has the puzzle to go on from, if any. openVerb has a puzzle, or else is a menu of them.
	nextVerb     chat.Verb = "setnext"
	openVerb     chat.Verb = "setopen"
	overviewVerb chat.Verb = "setover"
	// resumeVerb is a menu of sets, and has no Detail.
	resumeVerb chat.Verb = "setresume"

	// These have a puzzle, and as Serial the plies played. moveVerb also has a picker's step, unless it is the text box.
	moveVerb    chat.Verb = "setmove"
	formVerb    chat.Verb = "setform"
	hintVerb    chat.Verb = "sethint"
	giveUpVerb  chat.Verb = "setgiveup"
	exploreVerb chat.Verb = "setexplore"

	// These are the author's and the admins'. Serial is a page. deleteVerb has a puzzle, unless the whole set is to go.
	listVerb     chat.Verb = "setlist"
	contentsVerb chat.Verb = "setshow"
	deleteVerb   chat.Verb = "setdelete"
	// These have an assignment, or zero for all. gridVerb also has a page of puzzles.
	gridVerb  chat.Verb = "setgrid"
	triesVerb chat.Verb = "settries"
	csvVerb   chat.Verb = "setcsv"
)

type feature struct {
	*chat.Shard
	stock *puzzles.Stock
}

// With returns the maker of the feature, which draws on a stock of puzzles.
func With(stock *puzzles.Stock) chat.Maker {
	return func(shard *chat.Shard) chat.Feature {
		f := &feature{shard, stock}
		return chat.Feature{
			Catalogue: catalogue,
			Commands:  []chat.Command{{Name: "set", Under: "puzzle", Subcommands: f.commands()}},
			Controls: chat.Controls{
				startVerb:    f.WithClub(f.start),
				nextVerb:     f.next,
				openVerb:     f.open,
				overviewVerb: f.showOverview,
				resumeVerb:   f.resume,
				moveVerb:     f.move,
				formVerb:     f.askMove,
				hintVerb:     f.hint,
				giveUpVerb:   f.giveUp,
				exploreVerb:  f.explore,
				listVerb:     f.Slowly(f.listSets),
				contentsVerb: f.managing(f.contents),
				deleteVerb:   f.delete,
				gridVerb:     f.Slowly(f.reporting(f.grid)),
				triesVerb:    f.Slowly(f.reporting(f.wrongTries)),
				csvVerb:      f.Slowly(f.reporting(f.spreadsheet)),
			},
			Limits: map[game.Refusal]int{
				errMemberFull: maxPerMember, errServerFull: maxPerServer, errSetFull: maxPuzzles,
				errAssignedOften: maxAssignments, errCrowded: maxSolvers,
			},
			Feature: host.Feature{
				Records: map[storage.RecordKind]host.RecordKind{setKind: {Tick: f.tick}, workKind: {Forget: f.forgetWork}, countKind: {}},
				Notices: host.Notices{postNotice: {Deliver: f.deliverPost}, updateNotice: {Deliver: f.deliverPost}, reminderNotice: {Deliver: f.deliverReminder}},
				Forget:  []host.MemberStep{f.forgetSets},
			},
		}
	}
}

func (f *feature) commands() []chat.Command {
	own := chat.TextOption("set", 100).Suggesting(f.suggestOwn).Required()
	managed := chat.TextOption("set", 100).Suggesting(f.suggestManaged)
	return []chat.Command{
		{Name: "create", Run: f.UnlessBarred(f.create), Options: slices.Concat([]chat.Option{chat.TextOption("name", maxName).Required()}, sourceOptions)},
		{Name: "add", Run: f.UnlessBarred(f.add), Options: slices.Concat([]chat.Option{own}, positionOptions, sourceOptions)},
		{Name: "list", Run: f.list, Options: []chat.Option{managed}},
		{Name: "delete", Run: f.managing(f.askToDelete), Options: []chat.Option{managed.Required(), chat.IntegerOption("number", 1, maxPuzzles)}},
		{Name: "assign", Run: f.Sharing(puzzles.InPuzzleChannels(f.Shard, f.assign)), Options: []chat.Option{
			own, chat.KindOption(discord.RoleOption, "role"), chat.TextOption("due", 80),
		}},
		{Name: "results", Run: f.Slowly(f.reporting(f.grid)), Options: []chat.Option{managed.Required()}},
	}
}
