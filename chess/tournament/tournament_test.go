package tournament

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

func expectPlaying(t *testing.T, event Tournament, want string) {
	t.Helper()
	got := string(event.State)
	for _, p := range event.Playing() {
		white, black := event.Players(p)
		got += fmt.Sprintf(" %d-%d", white.ID, black.ID)
	}
	if got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestBadSettings(t *testing.T) {
	for want, spoil := range map[error]func(*Settings){
		ErrName:              func(s *Settings) { s.Name = " \n" },
		ErrFormat:            func(s *Settings) { s.Format = "ladder" },
		ErrNeedsClock:        func(s *Settings) { s.Control.PerMove = 0 },
		game.ErrPerMoveRange: func(s *Settings) { s.Control.PerMove = time.Second },
		ErrSwissOnly:         func(s *Settings) { s.Rounds = 3 },
		ErrRoundRobin:        func(s *Settings) { s.Format, s.Double = Swiss, true },
		ErrRounds:            func(s *Settings) { s.Format, s.Rounds = Swiss, MaxSwissRounds+1 },
		ErrLiveAllAtOnce:     func(s *Settings) { s.AllAtOnce, s.Control = true, game.TimeControl{Initial: time.Minute} },
		ErrBreak:             func(s *Settings) { s.Break = -1 },
	} {
		s := Settings{Name: strings.Repeat("é", MaxNameLength), Format: RoundRobin, Control: daily}
		spoil(&s)
		_, err := New(1, s, noon)
		expect(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	for most, s := range map[int]Settings{
		256: {Format: Swiss}, 32: {Format: RoundRobin, Double: true},
		16: {Format: RoundRobin, AllAtOnce: true}, 11: {Format: RoundRobin, AllAtOnce: true, Double: true},
	} {
		_, err := entered(t, s, most).Join(game.Player{ID: 999}, 0)
		expect(t, err, ErrFull)
	}
	for _, c := range [][3]int{{2, 0, 1}, {4, 0, 3}, {8, 0, 4}, {9, 0, 5}, {256, 0, 9}, {6, 20, 5}, {5, 20, 5}, {9, 2, 2}} {
		if got := (Settings{Format: Swiss, Rounds: c[1]}).roundsFor(c[0]); got != c[2] {
			t.Errorf("players, asked, rounds %v: got %d", c, got)
		}
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	event := leave(t, entered(t, Settings{Format: Swiss}, 3).Forget(2, noon), 1)
	_, _, err := event.Start(noon)
	expect(t, err, ErrTooFew)
	_, err = event.Join(game.Player{ID: 3}, 0)
	expect(t, err, ErrJoined)
	_, err = event.Leave(1, noon)
	expect(t, err, ErrNotEntered)
	event, _ = event.Join(game.Player{ID: 1}, 1600)
	event, _, _ = event.Start(noon)
	expectPlaying(t, event, "running 1-3")
	_, err = event.Join(game.Player{ID: 2}, 0)
	expect(t, err, ErrStarted)
}

func TestSwissPairsByScoreAndHalves(t *testing.T) {
	event := started(t, Settings{Format: Swiss}, 9)
	expectPlaying(t, event, "running 1-5 6-2 3-7 8-4")
	event = record(t, leave(t, event, 9), WhiteWins, BlackWins, WhiteWins, BlackWins)
	// 1 and 3 both had white, so the winners meet across colours.
	for _, p := range event.Playing() {
		if white, black := p.Seats[0], p.Seats[1]; (white < 4) != (black < 4) || white%2 == black%2 || (white < 4) != (white%2 == 1) {
			t.Errorf("round 2 has seats %v", p.Seats)
		}
	}
	odd := record(t, started(t, Settings{Format: Swiss}, 5), BlackWins, Draw)
	if odd.Entrants[4].Bye != 1 || odd.Entrants[0].Bye != 2 {
		t.Errorf("the byes did not go to the lowest: %v", odd.Entrants)
	}
}

func TestSwissEndsEarlyWhenAllHaveMet(t *testing.T) {
	event := leave(t, leave(t, started(t, Settings{Format: Swiss}, 4), 2), 4)
	event = record(t, event, Draw, Draw)
	if event.State != Finished || event.Round != 1 || event.Rounds != 3 {
		t.Errorf("%s in round %d of %d", event.State, event.Round, event.Rounds)
	}
}

func TestWithdrawalsForfeitARoundRobin(t *testing.T) {
	event := leave(t, leave(t, started(t, Settings{Format: RoundRobin}, 4), 1), 3)
	expectPlaying(t, event, "running 1-4 2-3")
	event = record(t, event, WhiteWins, Draw)
	expectPlaying(t, event, "running 2-4")
	event = record(t, event, WhiteWins)
	expectTable(t, event, "1 P2 1 0 0 ||1|", "2 P4 0 1 0 |0||")
	event.ClosedWith = ForfeitsAsGames
	expectTable(t, event,
		"1 P2 2.5 2.5 2.25 ||+|1|½|", "2 P1 1 4 1 |-||1|-|", "3 P4 1 4 0.5 |0|0||+|", "4 P3 0.5 4.5 1.25 |½|-|-||")
}

func TestTheLastPlayerLeftGetsTheForfeits(t *testing.T) {
	event := record(t, started(t, Settings{Format: RoundRobin, Break: time.Hour}, 3), Draw)
	event = leave(t, leave(t, event, 2), 3)
	expectPlaying(t, event, "finished")
	expectTable(t, event, "1 P1 2 1 1 ||+|+|", "2 P2 0.5 2.5 0.25 |-||½|", "2 P3 0.5 2.5 0.25 |-|½||")
}

func TestASecondForfeitWithdraws(t *testing.T) {
	event := record(t, started(t, Settings{Format: RoundRobin}, 4), WhiteForfeits, Draw)
	expectPlaying(t, event, "running 4-3 1-2")
	expectPlaying(t, record(t, event, Draw, Draw), "running 2-4 3-1")
	expectPlaying(t, record(t, event, Draw, WhiteForfeits), "running 2-4")
	both := record(t, started(t, Settings{Format: RoundRobin, Double: true}, 2), BothForfeit, BothForfeit)
	if struck := both.Struck(); len(struck) != 2 {
		t.Errorf("only %v are out of the standings", struck)
	}
}

func TestBreakBetweenRounds(t *testing.T) {
	event := record(t, started(t, Settings{Format: RoundRobin, Double: true, Break: time.Minute}, 2), Draw)
	event, _, _ = event.Overrule(1, Void, noon.Add(time.Second))
	due, _ := event.Due()
	if event, _ = event.Tick(due); !due.Equal(noon.Add(time.Minute)) {
		t.Errorf("due %v", due)
	}
	expectPlaying(t, event, "running")
	expectPlaying(t, leave(t, event, 1), "finished")
	event, _ = event.Tick(due.Add(1))
	expectPlaying(t, event, "running 2-1")
	expectPlaying(t, record(t, event, Draw), "finished")
}

func TestArbiterOutranksTheGame(t *testing.T) {
	event, _ := started(t, Settings{Format: Swiss}, 2).Link(1, 77)
	_, _, err := event.Record(2, Draw, noon)
	expect(t, err, ErrNoPairing)
	_, _, err = event.Overrule(1, Pending, noon)
	expect(t, err, ErrNoResult)

	cancelled, _ := event.Cancel(noon)
	cancelled, _, err = cancelled.Record(1, Draw, noon)
	expect(t, err, nil)
	expectPlaying(t, cancelled, "cancelled 1-2")
	_, _, err = cancelled.Overrule(1, Draw, noon)
	expect(t, err, ErrOver)

	event, _, _ = record(t, event, Draw).Overrule(1, BlackWins, noon.Add(time.Hour))
	event, _, _ = event.Record(1, Draw, noon)
	if p, _ := event.Pairing(1); p.Result != BlackWins || p.Game != 77 || !event.Ended.Equal(noon) {
		t.Errorf("%+v, ended %v", p, event.Ended)
	}
	_, err = event.Cancel(noon)
	expect(t, err, ErrOver)
}

func TestResultOf(t *testing.T) {
	now := game.Now{At: noon}
	g, _ := game.New(1, game.Player{ID: 1}, game.Player{ID: 2}, chess.Start(), game.Terms{Control: daily}, now)
	aborted, _, _ := g.Abort(2, now)
	unstarted, _ := g.Show(g.Turn, noon).Tick(game.Now{At: noon.Add(9 * game.Day)})
	lost, _, _ := g.Resign(1, now)
	won, _, _ := g.Resign(2, now)
	offered, _, _ := g.Draw(1, now)
	drawn, _, _ := offered.Draw(2, now)
	for want, g := range map[Result]game.Game{
		Pending: g, BlackForfeits: aborted, WhiteForfeits: unstarted, BlackWins: lost, WhiteWins: won, Draw: drawn,
	} {
		if got := ResultOf(g); got != want {
			t.Errorf("%v: got %q, want %q", g.Outcome, got, want)
		}
	}
}
