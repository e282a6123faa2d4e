package bot

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func init() {
	step(`the commands are added without the bot`, func(c *conversation, _ []string) { c.discord.InstallCommands(c.guild) })
}

func TestRegistrationIsRepeatedOnlyWhileItMayWork(t *testing.T) {
	t.Parallel()
	const failures = 3
	for name, c := range map[string]struct {
		route     standin.Route
		failure   standin.Failure
		permanent bool
	}{
		"outage":            {standin.SetCommands, standin.Failure{Status: http.StatusBadGateway}, false},
		"outage on reading": {standin.GetCommands, standin.Failure{Status: http.StatusBadGateway}, false},
		"malformed":         {standin.SetCommands, standin.Failure{Status: http.StatusBadRequest, Code: 50035}, true},
		"no access":         {standin.GetCommands, standin.Failure{Status: http.StatusForbidden, Code: 50001}, true},
	} {
		t.Run(name, func(t *testing.T) {
			w, route := newWorld(t, true), standin.Match{Route: c.route}
			w.discord.FailNext(route, failures, c.failure)
			w.start()
			for range 2 * failures {
				w.wait(time.Minute)
			}
			want := failures + 1
			if c.permanent {
				want = 1
			}
			if got := len(w.discord.Requests(route)); got != want {
				t.Errorf("%d requests, want %d", got, want)
			}
			registered, told := len(w.discord.Commands(0)) > 0, strings.Contains(w.log.String(), "Discord refused the slash commands")
			if registered == c.permanent || told != c.permanent {
				t.Errorf("registered: %v; log:\n%s", registered, &w.log)
			}
		})
	}
}
