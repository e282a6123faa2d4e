package bot

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/standin"
	"pawnpost/storage"
)

func TestAMemberIsToldOfAFileThatDiscordWouldNotTake(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		var delay atomic.Int64
		c.wrapStore = func(s storage.Store) storage.Store { return sluggish{s, &delay} }
		c.start()
		c.giveRecord(c.guild, "Ann", 3)
		// One more than the limit, to show that each gives its place back.
		for _, command := range [chat.JobsPerMember + 1]string{"/history", "/gif", "/pgn", "/profile"} {
			delay.Store(int64(5 * time.Second))
			c.discord.FailNext(standin.Match{Route: standin.EditResponse}, 1, standin.Failure{Status: 413})
			asked := c.ask(c.member("Ann"), c.here, command)
			c.settle()
			if got := asked.Response().Message.Content; got != "Something went wrong on my side. Please try again in a moment." {
				c.t.Errorf("%s ended in %q", command, got)
			}
		}
	})
}

func TestAModestHistoryDoesNotWaitForLargeOnes(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{Uplink: 2e6}, func(c *conversation) {
		c.start()
		c.giveRecord(c.guild, "Ann", 1100)
		c.giveRecord(c.guild, "Cy", 20)
		large := c.ask(c.member("Ann"), c.here, "/history")
		time.Sleep(time.Second)
		if m, took := c.finalAnswer(c.ask(c.member("Cy"), c.here, "/history")); len(m.Files) != 1 || m.Files[0].Size <= chat.SmallFile || took > 3*time.Second {
			c.t.Errorf("it had %d files after %v", len(m.Files), took)
		}
		c.finalAnswer(large)
	})
}

// slowPages is a store in which each page of finished games takes a second.
type slowPages struct{ storage.Store }

func (s slowPages) Games(ctx context.Context, query storage.GameQuery) ([]storage.Game, error) {
	if query.Finished && query.Member != 0 {
		time.Sleep(time.Second)
	}
	return s.Store.Games(ctx, query)
}

func TestHintsAndAChannelsQueueDoNotWaitForAProfile(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.wrapStore = func(s storage.Store) storage.Store { return slowPages{s} }
		c.plod(0)
		c.start()
		c.giveRecord(c.guild, "Cy", 500)
		ann := c.member("Ann")
		board := c.boardAgainstComputer(ann, c.here)
		c.ask(c.member("Cy"), c.channels["#lounge"], "/profile")
		time.Sleep(time.Second / 2)
		if m, took := c.finalAnswer(c.ask(c.member("Ida"), c.channels["#lounge"], "/board")); took > 3*time.Second {
			c.t.Errorf("/board gave %q after %v", m.Content, took)
		}
		before, began := c.discord.Cursor(), time.Now()
		c.pressLabel(ann, board, "Hint")
		_, err := c.discord.WaitChange(c.ctx, before, func(change standin.Change) bool { return strings.Contains(change.Message.Content, "suggests") })
		if c.check(err); time.Since(began) > 3*time.Second {
			c.t.Errorf("the hint took %v", time.Since(began))
		}
		c.settle()
	})
}

func TestAJobHasNoBenchWhileItsGamesBacklogIsRead(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{MessageContent: true}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game")
		c.disconnect()
		c.say("Ann", c.here, "e4")
		reading := c.discord.HoldNext(standin.Match{Route: standin.ListMessages, Channel: c.here}, 1)
		c.reconnect()
		c.check(reading.Wait(c.ctx, 1))
		record := c.ask(c.member("Ann"), c.channels["#lounge"], "/pgn")
		time.Sleep(time.Second)
		if m, took := c.finalAnswer(c.ask(c.member("Cy"), c.channels["#lounge"], "/leaderboard")); took > time.Second {
			c.t.Errorf("/leaderboard gave %q after %v", m.Content, took)
		}
		reading.Release()
		if m, _ := c.finalAnswer(record); len(m.Files) != 1 || !strings.Contains(string(m.Files[0].Data), "1. e4") {
			c.t.Errorf("/pgn gave %+v", m)
		}
	})
}
