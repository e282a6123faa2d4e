// Package rush serves puzzles that get harder and harder: alone until the first miss, as a
// streak, or to a crowd against the clock, as a race. Neither changes a rating.
package rush

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// joinsAtOnce bounds the servers in which someone is being let into a race.
const joinsAtOnce = 16

type feature struct {
	*chat.Shard
	stock *puzzles.Stock
	// door lets a server's new racers in one by one, so that their count holds without a record that all write.
	door *fair.Gate[int]
}

// With returns the feature's maker.
func With(stock *puzzles.Stock) chat.Maker {
	return func(shard *chat.Shard) chat.Feature {
		f := &feature{shard, stock, fair.NewGate(joinsAtOnce, 1)}
		streak := puzzles.InPuzzleChannels(shard, f.startRun)
		race := f.UnlessBarred(puzzles.InPuzzleChannels(shard, f.Slowly(f.createRace)))
		return chat.Feature{
			Catalogue: catalogue,
			Commands: []chat.Command{
				{Name: "streak", Under: "puzzle", Run: streak},
				{Name: "race", Under: "puzzle", Run: race, Public: true, Options: []chat.Option{chat.IntegerOption("minutes", 1, maxMinutes)}},
			},
			Controls: chat.Controls{
				newRun:        streak,
				runVerbs.step: f.playRun,
				runVerbs.form: f.playRun,
				runVerbs.skip: f.playRun,
				showBest:      f.WithClub(f.Slowly(f.bestRuns)),
				shareBest:     f.Sharing(f.Slowly(f.shareBestRuns)),

				newRace:        race,
				joinRace:       f.Aside(f.UnlessBarred(f.join)),
				startRace:      f.Aside(f.UnlessBarred(f.startNow)),
				leaveRace:      f.Aside(f.leave),
				showRace:       f.Aside(f.playRace),
				raceVerbs.step: f.Aside(f.playRace),
				raceVerbs.form: f.Aside(f.playRace),
				raceVerbs.skip: f.Aside(f.playRace),

				explorePuzzle: f.explore,
			},
			Limits: map[game.Refusal]int{errRaceFull: maxRacers, errTooManyRaces: maxRaces},
			Feature: host.Feature{
				Notices: host.Notices{updateRace: {Deliver: f.deliverUpdate}},
				Records: map[storage.RecordKind]host.RecordKind{
					streakRecord: {}, racerRecord: {}, liveRecord: {},
					raceRecord: {Tick: f.tick, Forget: forgetInRace},
				},
				Barred: f.dropRacer,
			},
		}
	}
}
