package game

import (
	"errors"
	"testing"
	"time"

	"pawnpost/chess"
)

func issue(t *testing.T, to PlayerID, color ColorChoice, terms Terms) Challenge {
	t.Helper()
	c, err := Challenge{ID: 7, From: Player{ann, "Ann"}, To: Player{ID: to}, Color: color, Start: chess.Start(), Terms: terms}.Issue(epoch)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestIssueRefuses(t *testing.T) {
	from := Player{ID: ann}
	for want, draft := range map[Refusal]Challenge{
		ErrOwnChallenge:      {From: from, To: from, Start: chess.Start()},
		ErrStartIsOver:       {From: from, Start: position(t, "7k/8/8/8/8/8/8/K7 w - - 0 1")},
		ErrPerMoveRange:      {From: from, Start: chess.Start(), Terms: Terms{Control: perMove(time.Second)}},
		ErrUnreadableControl: {From: from, Start: chess.Start(), Terms: Terms{Control: TimeControl{PerMove: Day, Initial: time.Hour}}},
	} {
		if _, err := draft.Issue(epoch); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestWhoMayAnswerAChallenge(t *testing.T) {
	for _, c := range []struct {
		to, by                  PlayerID
		accept, decline, cancel error
	}{
		{bo, bo, nil, nil, ErrNotChallenger},
		{bo, ann, ErrOwnChallenge, ErrOwnChallenge, nil},
		{bo, cy, ErrNotInvited, ErrNotInvited, ErrNotChallenger},
		{0, cy, nil, ErrOpenChallenge, ErrNotChallenger},
		{0, ann, ErrOwnChallenge, ErrOwnChallenge, nil},
		{0, 0, ErrNotInvited, ErrNotInvited, ErrNotChallenger},
	} {
		challenge := issue(t, c.to, ByLot, untimed)
		_, _, acceptErr := challenge.Accept(Player{ID: c.by}, chess.White, Now{At: epoch})
		declined, declineErr := challenge.Decline(c.by, epoch)
		cancelled, cancelErr := challenge.Cancel(c.by, epoch)
		equal(t, "errors", []error{acceptErr, declineErr, cancelErr}, []error{c.accept, c.decline, c.cancel})
		equal(t, "declined", declined.State == Declined, c.decline == nil)
		equal(t, "cancelled", cancelled.State == Cancelled, c.cancel == nil)
	}
}

func TestColors(t *testing.T) {
	for color, whiteByLot := range map[ColorChoice][2]PlayerID{AsWhite: {ann, ann}, AsBlack: {bo, bo}, ByLot: {ann, bo}, "": {ann, bo}} {
		for lot, white := range whiteByLot {
			g, notices, err := issue(t, bo, color, threeDays).Accept(Player{bo, "Bo"}, chess.Color(lot), Now{At: epoch})
			if err != nil || g.ID != 7 || g.Terms != threeDays || g.Players[0].ID != white || g.Players[1].ID != ann+bo-white {
				t.Errorf("%q with lot %d: got %+v, %v", color, lot, g, err)
			}
			equal(t, "notices", notices, []Notice{{Kind: NewBoard, Turn: 1}})
		}
	}
}

func TestChallengesClose(t *testing.T) {
	wantClosed := func(c Challenge, at time.Time, state ChallengeState) {
		t.Helper()
		_, _, acceptErr := c.Accept(Player{ID: bo}, chess.White, Now{At: at})
		_, declineErr := c.Decline(bo, at)
		_, cancelErr := c.Cancel(ann, at)
		equal(t, "errors", []error{acceptErr, declineErr, cancelErr}, []error{ErrChallengeClosed, ErrChallengeClosed, ErrChallengeClosed})
		equal(t, "state", c.Tick(at.Add(99*Day)).State, state)
	}
	for terms, life := range map[Terms]time.Duration{fiveThree: 30 * time.Minute, threeDays: 7 * Day, untimed: 7 * Day} {
		c := issue(t, bo, ByLot, terms)
		equal(t, "state at the last moment", c.Tick(epoch.Add(life)).State, Open)
		wantClosed(c, epoch.Add(life+time.Millisecond), Expired)
		declined, _ := c.Decline(bo, epoch)
		wantClosed(declined, epoch, Declined)
		cancelled, _ := c.Cancel(ann, epoch)
		wantClosed(cancelled, epoch, Cancelled)
	}
}

func TestRematchSwapsColors(t *testing.T) {
	tb := newTableAt(t, "4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1", fiveThree).play("Kf1 Kf8")
	_, err := tb.Rematch(2, ann, epoch)
	equal[error](t, "during the game", err, ErrNotOver)
	_, err = tb.do(bo, Game.Resign).Rematch(2, cy, epoch)
	equal[error](t, "by a spectator", err, ErrNotPlayer)
	for side, player := range tb.Players {
		c, rematchErr := tb.Rematch(2, player.ID, epoch)
		g, _, acceptErr := c.Accept(tb.Players[1-side], chess.White, tb.now)
		if rematchErr != nil || acceptErr != nil || g.Position() != tb.Line.Start() || g.Terms != fiveThree {
			t.Fatalf("got %+v, %v, %v", g, rematchErr, acceptErr)
		}
		equal(t, "players", g.Players, [2]Player{{bo, "Bo"}, {ann, "Ann"}})
	}
	_, err = tb.do(bo, Game.Forget).Rematch(2, ann, epoch)
	equal[error](t, "against a forgotten player", err, ErrOpponentGone)
}
