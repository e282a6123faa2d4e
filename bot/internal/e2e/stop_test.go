package e2e

import (
	"runtime"
	"strings"
	"syscall"
	"testing"

	"pawnpost/bot/standin"
)

func TestABadTokenEndsTheBinaryWithOneLine(t *testing.T) {
	t.Parallel()
	c := newClub(t, plainBinary, standin.Options{})
	bot := c.command()
	bot.Env = append(bot.Env, "DISCORD_TOKEN=not.the.token")
	_ = bot.Run()
	var complaints []string
	for line := range strings.Lines(c.log.String()) {
		if !strings.Contains(line, "level=INFO") {
			complaints = append(complaints, line)
		}
	}
	if code := bot.ProcessState.ExitCode(); code != 1 || len(complaints) != 1 ||
		!strings.Contains(complaints[0], "token was refused") || strings.Contains(c.log.String(), "not.the.token") {
		t.Errorf("exit code %d, after:\n%s", code, &c.log)
	}
}

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("there is no SIGTERM here")
	}
	for name, discordAnswers := range map[string]bool{"a slow board is posted first": true, "a stuck one at the next start": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClub(t, plainBinary, standin.Options{MessageContent: true})
			ann, bo := c.join("Ann"), c.join("Bo")
			bot := c.launch()
			thread := c.startGame(ann, bo, "3d").Channel
			slow := c.discord.HoldNext(standin.Match{Route: standin.CreateMessage, Channel: thread}, 1)
			_, err := c.discord.Say(ann, thread, "e4")
			c.check(err)
			c.check(slow.Wait(c.ctx, 1))

			c.check(bot.Process.Signal(syscall.SIGTERM))
			c.check(c.discord.WaitOffline(c.ctx))
			if discordAnswers {
				slow.Release()
			}
			c.check(bot.Wait())
			if posted := len(c.discord.Messages(0, thread)) == 3; posted != discordAnswers {
				t.Errorf("the board was up at the exit: %v", posted)
			}
			if strings.Contains(c.log.String(), "without waiting") {
				t.Errorf("the bot did not stop in its own time:\n%s", &c.log)
			}

			c.launch()
			c.posted(0, "e4**")
			c.play(bo, thread, "e5")
			if got := len(c.discord.Messages(0, thread)); got != 5 {
				t.Errorf("the thread has %d messages, want two moves and three boards", got)
			}
		})
	}
}
