package game

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pawnpost/chess"
)

// Ann has White and Bo has Black. Cy only watches.
const (
	ann PlayerID = iota + 1
	bo
	cy
)

var (
	epoch     = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	untimed   = Terms{}
	threeDays = Terms{Control: TimeControl{PerMove: 3 * Day}}
	fiveThree = Terms{Control: TimeControl{Initial: 5 * time.Minute, Increment: 3 * time.Second}}
)

// shuffle leads from the usual start back to it.
const shuffle = "Nf3 Nf6 Ng1 Ng8 "

// action is a transition that a player asks for.
type action func(Game, PlayerID, Now) (Game, []Notice, error)

// table hosts one game on its own clock, and delivers each board at once.
type table struct {
	Game
	t       *testing.T
	now     Now
	notices []Notice
}

func newTable(t *testing.T, terms Terms, moves string) *table {
	t.Helper()
	return newTableAt(t, chess.StartFEN, terms).play(moves)
}

func newTableAt(t *testing.T, fen string, terms Terms) *table {
	t.Helper()
	tb := &table{t: t, now: Now{At: epoch}}
	return tb.take(New(1, Player{ann, "Ann"}, Player{bo, "Bo"}, position(t, fen), terms, tb.now))
}

func position(t *testing.T, fen string) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (tb *table) take(g Game, notices []Notice) *table {
	tb.Game, tb.notices = g.Show(g.Turn, tb.now.At), notices
	return tb
}

func (tb *table) do(player PlayerID, act action) *table {
	tb.t.Helper()
	g, notices, err := act(tb.Game, player, tb.now)
	if err != nil {
		tb.t.Fatalf("refused: %v", err)
	}
	return tb.take(g, notices)
}

func (tb *table) refuse(player PlayerID, act action, want error) *table {
	tb.t.Helper()
	g, notices, err := act(tb.Game, player, tb.now)
	if !errors.Is(err, want) {
		tb.t.Fatalf("got error %v, want %v", err, want)
	}
	equal(tb.t, "game after a refusal", g, tb.Game)
	equal(tb.t, "notices of a refusal", notices, nil)
	return tb
}

// parse reads moves in SAN from the current position on.
func (tb *table) parse(text string) (moves []chess.Move) {
	tb.t.Helper()
	p := tb.Position()
	for san := range strings.FieldsSeq(text) {
		m, err := p.ParseSAN(san)
		if err != nil {
			tb.t.Fatal(err)
		}
		moves = append(moves, m)
		p, _ = p.Play(m)
	}
	return moves
}

func (tb *table) play(text string) *table {
	tb.t.Helper()
	for san := range strings.FieldsSeq(text) {
		tb.do(tb.Players[tb.ToMove()].ID, move(tb.parse(san)[0]))
	}
	return tb
}

func (tb *table) wait(d time.Duration) *table {
	tb.now.At = tb.now.At.Add(d)
	return tb
}

func (tb *table) tick() *table { return tb.take(tb.Tick(tb.now)) }

// runOut waits until just after the deadline.
func (tb *table) runOut() *table {
	tb.t.Helper()
	deadline, runs := tb.Deadline(tb.now.Outages)
	if !runs {
		tb.t.Fatal("there is no deadline")
	}
	tb.now.At = deadline.Add(time.Millisecond)
	return tb
}

// takeBack has one player ask for a takeback and the other agree.
func (tb *table) takeBack(asker PlayerID) *table {
	tb.t.Helper()
	return tb.do(asker, Game.Takeback).do(ann+bo-asker, Game.Takeback)
}

func (tb *table) wantOutcome(result chess.Result, ending chess.Ending) *table {
	tb.t.Helper()
	equal(tb.t, "outcome", tb.Outcome, chess.Outcome{Result: result, Ending: ending})
	return tb
}

func (tb *table) wantOn() *table {
	tb.t.Helper()
	return tb.wantOutcome(chess.Undecided, "")
}

func (tb *table) wantMoves(want string) *table {
	tb.t.Helper()
	var sans []string
	for p, m := range tb.Line.Steps() {
		sans = append(sans, p.SAN(m))
	}
	equal(tb.t, "moves", strings.Join(sans, " "), strings.TrimSpace(want))
	return tb
}

func (tb *table) wantNotice(kind NoticeKind, side chess.Color) *table {
	tb.t.Helper()
	if len(tb.notices) != 1 || tb.notices[0].Kind != kind || tb.notices[0].Side != side || tb.notices[0].Turn != tb.Turn {
		tb.t.Errorf("got notices %+v, want %s for %v in turn %d", tb.notices, kind, side, tb.Turn)
	}
	return tb
}

func (tb *table) wantSilence() *table {
	tb.t.Helper()
	equal(tb.t, "notices", tb.notices, nil)
	return tb
}

func (tb *table) wantLeft(white, black time.Duration) *table {
	tb.t.Helper()
	got := [...]time.Duration{tb.TimeLeft(chess.White, tb.now), tb.TimeLeft(chess.Black, tb.now)}
	equal(tb.t, "time left", got, [...]time.Duration{white, black})
	return tb
}

func (tb *table) wantDeadlineIn(want time.Duration) *table {
	tb.t.Helper()
	if deadline, runs := tb.Deadline(tb.now.Outages); !runs || deadline.Sub(tb.now.At) != want {
		tb.t.Errorf("the deadline (%v) is in %v, want %v", runs, deadline.Sub(tb.now.At), want)
	}
	return tb
}

func (tb *table) wantNothingDue() *table {
	tb.t.Helper()
	if due, pending := tb.Due(tb.now.Outages); pending {
		tb.t.Errorf("something is due at %v", due)
	}
	return tb
}

var comparePositions = cmp.Comparer(func(a, b chess.Position) bool { return a == b })

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, comparePositions); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func move(m chess.Move) action {
	return func(g Game, p PlayerID, now Now) (Game, []Notice, error) { return g.Move(p, m, now) }
}

func accept(id OfferID) action {
	return func(g Game, p PlayerID, now Now) (Game, []Notice, error) { return g.Accept(p, id, now) }
}

func decline(id OfferID) action {
	return func(g Game, p PlayerID, now Now) (Game, []Notice, error) { return g.Decline(p, id, now) }
}

func addPlan(moves []chess.Move) action {
	return func(g Game, p PlayerID, now Now) (Game, []Notice, error) {
		g, err := g.AddPlan(p, moves, now)
		return g, nil, err
	}
}

func clearPlans(g Game, p PlayerID, now Now) (Game, []Notice, error) {
	g, err := g.ClearPlans(p, now)
	return g, nil, err
}
