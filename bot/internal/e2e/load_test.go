package e2e

import (
	"flag"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

// Each benchmark here takes its halls by turns, a round each, so that all meet the same
// machine. It logs each hall's figures and reports their ratios.
const (
	fewGames  = 10_000
	manyGames = 100_000
	crowd     = 64
)

// BenchmarkLoadStart starts the bot on a full store, and reads its memory once it is idle.
func BenchmarkLoadStart(b *testing.B) {
	halls := []*hall{pawnpostHall(b, gamesPerServer, false), pawnpostHall(b, fewGames, false), pawnpostHall(b, manyGames, false)}
	dials, boards, idle := make([][]time.Duration, len(halls)), make([][]time.Duration, len(halls)), make([]usage, len(halls))
	for b.Loop() {
		for i, h := range halls {
			withoutCollector(func() {
				dial, board := h.start()
				dials[i], boards[i] = append(dials[i], dial), append(boards[i], board)
			})
			time.Sleep(time.Second)
			if now := h.usage(); now.resident > idle[i].resident {
				idle[i] = now
			}
			h.stop()
		}
	}
	for i, h := range halls {
		b.Logf("%s: dials after %.0f ms, first board after %.0f ms, then %v", h.name, percentile(dials[i], 50), percentile(boards[i], 50), idle[i])
	}
	b.ReportMetric(percentile(dials[2], 50)/percentile(dials[1], 50), "dial-growth")
	b.ReportMetric(percentile(boards[2], 50)/percentile(boards[1], 50), "first-board-growth")
	reportMachine(b)
}

// BenchmarkLoadLimitsOn plays below Discord's limit, and then as fast as it lets a crowd.
func BenchmarkLoadLimitsOn(b *testing.B) {
	few, many := started(pawnpostHall(b, fewGames, true)), started(pawnpostHall(b, manyGames, true))
	b.Run("steady", func(b *testing.B) {
		l := load{moves: 100, players: crowd, every: time.Second / 30}
		compare(b, few.tally(l), many.tally(l))
	})
	b.Run("crowd", func(b *testing.B) {
		l := load{moves: 200, players: crowd}
		compare(b, few.tally(l), many.tally(l))
	})
}

// BenchmarkLoadLimitsOff plays at a steady rate, and then finds the ceiling beside the baseline's.
func BenchmarkLoadLimitsOff(b *testing.B) {
	few, many := started(pawnpostHall(b, fewGames, false)), started(pawnpostHall(b, manyGames, false))
	plain := started(baselineHall(b, fewGames))
	b.Run("steady", func(b *testing.B) {
		l := load{moves: 400, players: crowd, every: time.Second / 200}
		compare(b, few.tally(l), many.tally(l))
	})
	b.Run("crowd", func(b *testing.B) {
		l := load{moves: 2000, players: crowd}
		ours, theirs := few.tally(l), plain.tally(load{moves: 200, players: crowd})
		compare(b, ours, many.tally(l), theirs)
		b.ReportMetric(ours.movesPerSecond()/theirs.movesPerSecond(), "x-baseline-by-clock")
		b.ReportMetric(ours.movesPerProcessorSecond()/theirs.movesPerProcessorSecond(), "x-baseline-by-processor")
	})
}

var otherBuild = flag.String("other-build", "", "a pawnpost binary for benchmarks to compare with")

// BenchmarkBesideAnotherBuild shows what a change does to the ceiling.
func BenchmarkBesideAnotherBuild(b *testing.B) {
	if *otherBuild == "" {
		b.Skip("it needs -other-build")
	}
	other, l := pawnpostHall(b, fewGames, false), load{moves: 1000, players: crowd}
	other.binary, other.name = *otherBuild, "the other build"
	ours, theirs := started(pawnpostHall(b, fewGames, false)).tally(l), started(other).tally(l)
	compare(b, ours, theirs)
	b.ReportMetric(ours.movesPerSecond()/theirs.movesPerSecond(), "x-other-by-clock")
	b.ReportMetric(ours.movesPerProcessorSecond()/theirs.movesPerProcessorSecond(), "x-other-by-processor")
}

// started returns a hall whose bot has done the work of starting, and drawn its tiles.
func started(h *hall) *hall {
	h.start()
	h.play(load{moves: min(len(h.seats), crowd), players: crowd})
	if h.name != baselineName {
		h.check(h.discord.Wait(h.ctx, func() bool { return len(h.discord.Requests(standin.Match{Route: standin.SetCommands})) > 0 }))
	}
	return h
}

func compare(b *testing.B, few, many *tally, others ...*tally) {
	all := append([]*tally{few, many}, others...)
	for b.Loop() {
		for _, t := range all {
			t.round()
		}
	}
	for _, t := range all {
		b.Log(t)
	}
	b.ReportMetric(percentile(many.waits, 99)/percentile(few.waits, 99), "p99-growth")
	reportMachine(b)
}

func reportMachine(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(loadAverage(), "load-average")
}

func TestAMoveUnderLoadCostsOneRequest(t *testing.T) {
	t.Parallel()
	const games = 6
	for _, h := range []*hall{pawnpostHall(t, games, true), baselineHall(t, games)} {
		run := started(h).tally(load{moves: games, players: games})
		run.waits, run.after = h.play(run.load), h.usage()
		if perMove, limited := run.requests(); perMove != 1 || limited != 0 || run.after.heap == 0 {
			t.Error(run)
		}
	}
}
