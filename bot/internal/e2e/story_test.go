package e2e

import (
	"bytes"
	"image/png"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/storage/ids"
)

func TestTwoFriendsPlayAWholeGameAcrossAKill(t *testing.T) {
	t.Parallel()
	c := newClub(t, plainBinary, standin.Options{MessageContent: true})
	ann, bo := c.join("Ann"), c.join("Bo")
	bot := c.launch()

	post := c.answer(c.discord.Run(ann, c.channel, standin.Call{Name: "challenge", Options: map[string]string{"opponent": ids.Format(bo)}}))
	c.press(bo, post, "Accept")
	first := c.posted(0, "your move as White")
	thread, _ := c.discord.Channel(first.Channel)
	if thread.Kind != standin.Thread || thread.Parent != c.channel {
		t.Fatalf("the game is not in a thread of its channel: %+v", thread)
	}
	players, names := []ids.Member{ann, bo}, "Ann-Bo"
	if first.Pinged.Members[0] == bo {
		players, names = []ids.Member{bo, ann}, "Bo-Ann"
	}

	moves := strings.Fields("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#")
	var board standin.Message
	for ply, san := range moves {
		if ply == 3 {
			c.kill(bot)
			c.launch()
		}
		board = c.play(players[ply%2], thread.ID, san)
		if picture, err := png.Decode(bytes.NewReader(board.Files[0].Data)); err != nil || picture.Bounds().Dx() != 720 {
			t.Fatalf("%s brought no board of 720 pixels: %v", san, err)
		}
	}
	if !strings.Contains(board.Content, "Checkmate!") {
		t.Errorf("the last board says %q", board.Content)
	}
	c.check(c.discord.Wait(c.ctx, func() bool {
		post, _ = c.discord.Message(post.ID)
		return strings.Contains(post.Content, "Checkmate!")
	}))
	if got, want := len(c.discord.Messages(0, thread.ID)), 2*len(moves)+1; got != want {
		t.Errorf("the thread has %d messages, want %d: each move, its board and the first board", got, want)
	}

	file := c.press(bo, board, "PGN").Files[0]
	record, err := pgn.NewReader(bytes.NewReader(file.Data)).Next()
	c.check(err)
	if record.Line.Len() != len(moves) || record.Line.Outcome().Ending != chess.Checkmate || record.Result != chess.WhiteWins ||
		record.Tag("White")+"-"+record.Tag("Black") != names || record.Tag("Opening") == "" {
		t.Errorf("the PGN is wrong:\n%s", file.Data)
	}
}

// flagDelay lets a 10s/move game run out on real time. It returns how long after the
// deadline the result came, by Discord's clock.
func flagDelay(t testing.TB) time.Duration {
	c := newClub(t, plainBinary, standin.Options{MessageContent: true})
	ann, bo := c.join("Ann"), c.join("Bo")
	c.launch()
	thread := c.startGame(ann, bo, "10s/move").Channel
	c.play(ann, thread, "e4")
	board := c.play(bo, thread, "e5")
	deadline := board.ID.Event().Time().Add(10 * time.Second)

	shown, err := strconv.ParseInt(regexp.MustCompile(`<t:(\d+):R>`).FindStringSubmatch(board.Content)[1], 10, 64)
	if c.check(err); time.Unix(shown, 0).After(deadline) {
		t.Errorf("the board promises time until %v, but it ends at %v", time.Unix(shown, 0), deadline)
	}
	c.posted(0, "it's still your move")
	return c.posted(0, "Ann ran out of time. Bo wins.").ID.Event().Time().Sub(deadline)
}

func TestTheBinaryFlagsAGameAfterItsDeadline(t *testing.T) {
	t.Parallel()
	if delay := flagDelay(t); delay < 0 {
		t.Errorf("flagged %v before the deadline", -delay)
	}
}

// BenchmarkFlagDelay reports the worst time from a deadline to its posted result.
func BenchmarkFlagDelay(b *testing.B) {
	var worst time.Duration
	for b.Loop() {
		worst = max(worst, flagDelay(b))
	}
	b.ReportMetric(worst.Seconds(), "s-late")
}
