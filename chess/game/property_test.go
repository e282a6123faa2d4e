package game

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pawnpost/chess"
)

// TestMain fixes rapid's defaults; its flags still override them.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "800"),
		flag.Set("rapid.steps", "60"), flag.Set("rapid.nofailfile", "true")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

// machine drives a game with any transition at any time, and remembers its past.
type machine struct {
	g   Game
	now Now
	// past pairs each earlier state with a copy that shares no memory with it.
	past [][2]Game
	// ended holds the ending of a finished game, and is nil until then.
	ended *Game
	// gifts adds up the time that each side was given.
	gifts [2]time.Duration
}

func deepCopy(g Game) Game {
	g.Readings, g.Clock.Holds = slices.Clone(g.Readings), slices.Clone(g.Clock.Holds)
	for side := range g.Plans {
		g.Clock.Vacations[side], g.Plans[side] = slices.Clone(g.Clock.Vacations[side]), slices.Clone(g.Plans[side])
		for i := range g.Plans[side] {
			g.Plans[side][i].Moves = slices.Clone(g.Plans[side][i].Moves)
		}
	}
	return g
}

func (m *machine) apply(t *rapid.T, player PlayerID, act action) {
	before, outages := deepCopy(m.g), slices.Clone(m.now.Outages)
	m.past = append(m.past, [2]Game{m.g, before})
	next, notices, err := act(m.g, player, m.now)
	switch {
	case !slices.Equal(outages, m.now.Outages):
		t.Fatal("the outages were changed")
	case err != nil && (!reflect.DeepEqual(next, before) || notices != nil):
		t.Fatalf("the refusal %q changed the game", err)
	case next.Turn < before.Turn || next.LastOffer < before.LastOffer:
		t.Fatal("a counter went back")
	case (next.Turn != before.Turn) != (!next.Line.Equal(before.Line) || next.Over() != before.Over()):
		t.Fatal("the turn must change exactly when the board or the result does")
	case (next.Turn != before.Turn) != slices.ContainsFunc(notices, func(n Notice) bool { return n.Kind == NewBoard }):
		t.Fatal("each new turn needs its board")
	case slices.ContainsFunc(notices, next.Superseded):
		t.Fatalf("%+v is stale at once", notices)
	}
	if len(notices) == 1 && notices[0].Kind == TimeGiven {
		given := notices[0].Side.Other()
		m.gifts[given] += next.Clock.Left[given] - before.Clock.Left[given]
	}
	m.g = next
	if rapid.IntRange(0, 9).Draw(t, "delivery") < 9 {
		m.g = next.Show(next.Turn, m.now.At)
	}
}

func (m *machine) check(t *rapid.T) {
	g := m.g
	if slices.Min(append([]time.Duration{g.TimeLeft(chess.White, m.now), g.TimeLeft(chess.Black, m.now)}, g.Readings...)) < 0 {
		t.Fatalf("negative time in %+v", g)
	}
	if !g.Terms.Control.IsNone() && len(g.Readings) != g.Line.Len() {
		t.Fatalf("%d readings for %d plies", len(g.Readings), g.Line.Len())
	}
	if m.ended == nil && g.Over() {
		m.ended = &g
	}
	if e := m.ended; e != nil && (g.Outcome != e.Outcome || !g.Line.Equal(e.Line) || g.Ended != e.Ended || g.Clock.Left != e.Clock.Left) {
		t.Fatalf("the game changed after its end: %+v", g)
	}
	if g.OwnPlies() < 0 {
		t.Fatalf("%d plies are left of %d given", g.Line.Len(), g.Given)
	}
	m.checkBanks(t)
	m.checkTicks(t)
}

// checkBanks counts what the moves on the board have earned. No bank may hold more, whatever was taken back.
func (m *machine) checkBanks(t *rapid.T) {
	g, control := m.g, m.g.Terms.Control
	var moves [2]int
	most := [2]time.Duration{control.Bank + m.gifts[0], control.Bank + m.gifts[1]}
	for line := g.Line; line.Len() > g.Given; line = line.Undo(1) {
		side := line.Position().Turn().Other()
		moves[side]++
		most[side] += control.Bonus
		if control.Period != 0 && moves[side]%control.Period == 0 {
			most[side] += control.Bank
		}
	}
	for side, left := range g.Clock.Left {
		if control.IsBank() && left > most[side] {
			t.Fatalf("%v has %v after %d moves, which allow %v", chess.Color(side), left, moves[side], most[side])
		}
	}
}

// checkTicks follows the due times on a copy: each must make progress, and none early.
func (m *machine) checkTicks(t *rapid.T) {
	g, outages := m.g, m.now.Outages
	for ticks := 0; ; ticks++ {
		due, pending := g.Due(outages)
		if !pending {
			due = m.now.At.Add(1000 * Day)
		}
		if _, notices := g.Tick(Now{At: due, Outages: outages}); notices != nil {
			t.Fatalf("a tick that was not due gave %+v", notices)
		}
		if !pending {
			return
		}
		next, notices := g.Tick(Now{At: due.Add(1), Outages: outages})
		if len(notices) != 1 || ticks == 2+len(m.g.Clock.Vacations[0])+len(m.g.Clock.Vacations[1]) {
			t.Fatalf("tick %d after the due time gave %+v", ticks, notices)
		}
		if notices[0].Kind != Reminder && notices[0].Kind != VacationOver && g.UnderWay() && g.TimeLeft(g.ToMove(), Now{At: due, Outages: outages}) != 0 {
			t.Fatal("the flag fell with time on the clock")
		}
		g = next
	}
}

// drawLine favours each position's first moves, so that lines and play often meet.
func drawLine(t *rapid.T, p chess.Position, plies int) (line []chess.Move) {
	for range plies {
		m := chess.NoMove
		if legal := p.LegalMoves(); len(legal) > 0 {
			m = legal[rapid.SampledFrom([]int{0, 0, 0, 1, 7, 19}).Draw(t, "move")%len(legal)]
			p, _ = p.Play(m)
		}
		line = append(line, m)
	}
	return line
}

func (m *machine) actions() map[string]func(*rapid.T) {
	players := rapid.SampledFrom([]PlayerID{ann, bo, ann, bo, cy})
	length := func(t *rapid.T) time.Duration {
		return (m.g.Terms.Control.full() + time.Second) / 8 * time.Duration(rapid.IntRange(0, 9).Draw(t, "eighths"))
	}
	byPlayer := func(act action) func(*rapid.T) {
		return func(t *rapid.T) { m.apply(t, players.Draw(t, "player"), act) }
	}
	byHost := func(event func(*rapid.T, Game, PlayerID) (Game, []Notice)) func(*rapid.T) {
		return func(t *rapid.T) {
			byPlayer(func(g Game, p PlayerID, _ Now) (Game, []Notice, error) {
				g, notices := event(t, g, p)
				return g, notices, nil
			})(t)
		}
	}
	play := func(t *rapid.T) {
		m.apply(t, m.g.Players[m.g.ToMove()].ID, move(drawLine(t, m.g.Position(), 1)[0]))
	}
	return map[string]func(*rapid.T){
		"": m.check, "a move": play, "another move": play, "move": play,
		"any player's move": func(t *rapid.T) { byPlayer(move(drawLine(t, m.g.Position(), 1)[0]))(t) },
		"draw":              byPlayer(Game.Draw),
		"takeback":          byPlayer(Game.Takeback),
		"give time":         byPlayer(Game.GiveTime),
		"claim win":         byPlayer(Game.ClaimWin),
		"answer": func(t *rapid.T) {
			byPlayer(rapid.SampledFrom([]action{accept(m.g.TakebackOffer.ID), decline(m.g.LastOffer), accept(m.g.LastOffer - 1)}).Draw(t, "answer"))(t)
		},
		"seldom": func(t *rapid.T) {
			rare := []action{clearPlans, Game.ClaimDraw, Game.Abort, Game.Resign, Game.Forget}
			byPlayer(rare[max(rapid.IntRange(0, 19).Draw(t, "which")-15, 0)])(t)
		},
		"plan": func(t *rapid.T) {
			byPlayer(addPlan(drawLine(t, m.g.Position(), rapid.IntRange(2, 6).Draw(t, "plies"))))(t)
		},
		"wait": func(t *rapid.T) { m.now.At = m.now.At.Add(length(t)) },
		"outage": func(t *rapid.T) {
			m.now.Outages = append(m.now.Outages, Span{m.now.At.Add(-length(t)), m.now.At.Add(length(t))})
		},
		"tick":    byHost(func(_ *rapid.T, g Game, _ PlayerID) (Game, []Notice) { return g.Tick(m.now) }),
		"hold":    byHost(func(t *rapid.T, g Game, _ PlayerID) (Game, []Notice) { return g.Hold(m.now.At.Add(-length(t))), nil }),
		"release": byHost(func(_ *rapid.T, g Game, _ PlayerID) (Game, []Notice) { return g.Release(m.now.At), nil }),
		"resume":  byHost(func(_ *rapid.T, g Game, p PlayerID) (Game, []Notice) { return g.Resume(p, m.now.At) }),
		"pause": byHost(func(t *rapid.T, g Game, p PlayerID) (Game, []Notice) {
			return g.Pause(p, Span{m.now.At, m.now.At.Add(length(t))})
		}),
	}
}

func TestNoOrderOfEventsBreaksAGame(t *testing.T) {
	starts := []chess.Line{
		chess.NewLine(chess.Start()), chess.NewLine(position(t, "7k/8/6K1/8/8/8/8/R7 b - - 94 99")), newTable(t, untimed, "e4 e5 Nf3").Line,
	}
	controls := []TimeControl{perMove(Day), live(time.Minute, 0), live(time.Minute, 2), perMove(MinPerMove), {}, bank(2, Day), bank(1, 0), periods(2, 20), periods(3, 1)}
	rapid.Check(t, func(t *rapid.T) {
		m := machine{now: Now{At: epoch}}
		terms := Terms{Control: rapid.SampledFrom(controls).Draw(t, "control"), ClaimTimeout: rapid.Bool().Draw(t, "claim")}
		m.g, _ = begin(1, Player{ID: ann}, Player{ID: bo}, rapid.SampledFrom(starts).Draw(t, "start"), terms, m.now)
		t.Repeat(m.actions())
		for step, pair := range m.past {
			if !reflect.DeepEqual(pair[0], pair[1]) {
				t.Fatalf("the state before step %d was changed later", step)
			}
		}
	})
}
