package bot

import (
	"context"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/openings"
	"pawnpost/bot/standin"
	"pawnpost/chess"
)

// BenchmarkManyFinishedGames takes turns between a server with 2,000 finished games and one with 20,000, each
// with a bot and a store of its own. x-cost is the time in the larger over that in the smaller.
func BenchmarkManyFinishedGames(b *testing.B) {
	var clubs [2]*archive
	for i, games := range [...]int{2_000, 20_000} {
		a := newArchive(newChat(b, true), 1)
		a.ctx = context.WithoutCancel(a.ctx) // A test's time limit is too short.
		a.inherit(games)
		a.do("the bot restarts")
		a.backfill()
		a.wantRecount()
		clubs[i] = a
	}
	compare := func(b *testing.B, unit string, step func(*archive)) {
		var spent [2]time.Duration
		for b.Loop() {
			for i, a := range clubs {
				began := time.Now()
				step(a)
				spent[i] += time.Since(began)
			}
		}
		b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/"+unit)
		b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x-cost")
	}

	// These are the positions with the most games.
	b.Run("look-up", func(b *testing.B) {
		compare(b, "5-look-ups", func(a *archive) {
			p := chess.Start()
			for _, next := range [...]string{"e4", "e5", "Nf3", "Nc6", "Bb5"} {
				moves, err := openings.From(a.ctx, a.store, a.guild, p)
				if err != nil || len(moves) == 0 || moves[0].Games() == 0 {
					b.Fatalf("%v has no games: %v", p, err)
				}
				m, err := p.ParseSAN(next)
				a.check(err)
				p, _ = p.Play(m)
			}
		})
	})

	// A step is all from the press of ◀ or ▶ on a running game's analysis board until Discord has the new picture.
	b.Run("step", func(b *testing.B) {
		boards, presses := map[*archive]standin.Message{}, map[*archive]int{}
		for _, a := range clubs {
			a.script(`
				Ann and Bo start a game time:none
				Ann and Bo play: e4 e5 Nf3 Nc6`)
			boards[a], _ = a.finalAnswer(a.ask(a.member("Ann"), a.here, "/analyse"))
		}
		compare(b, "step", func(a *archive) {
			a.clock.Advance(time.Second) // Nobody is to be told to slow down.
			arrow, before := [...]string{"◀", "◀", "◀", "▶", "▶", "▶"}[presses[a]%6], boards[a]
			presses[a]++
			boards[a], _ = a.finalAnswer(a.pressLabel(a.member("Ann"), before, arrow))
			if shown := boards[a]; shown.Content == before.Content || len(shown.Files) != 1 {
				b.Fatalf("%s brought %q", arrow, shown.Content)
			}
		})
	})
}
