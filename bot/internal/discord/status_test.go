package discord

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func TestStatusFollowsTheGateway(t *testing.T) {
	w := newWorld(t, standin.Options{})
	equal(t, "before Listen", w.client().Status().Down, errNotYet)
	l := w.connect()
	equal(t, "once connected", l.Status().Down, nil)
	equal(t, "reconnects at first", l.Status().Reconnects, 0)

	w.CutGateway()
	next[Disconnected](l)
	next[Connected](l)
	equal(t, "once resumed", l.Status().Down, nil)
	equal(t, "reconnects", l.Status().Reconnects, 1)
}

func TestStatusCountsRequestsAndWaits(t *testing.T) {
	w := newWorld(t, standin.Options{})
	c := w.client()
	defer c.Close()
	must(c.Application(w.ctx))
	equal(t, "waits without a limit", c.Status().Waits, 0)

	w.FailNext(standin.Match{}, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 300 * time.Millisecond})
	must(c.Application(w.ctx))
	status := c.Status()
	equal(t, "requests", fmt.Sprint(status.Requests), "map[200:2 429:1]")
	equal(t, "waits", status.Waits, 1)
	equal(t, "the wait has a length", status.Waited > 0, true)
}

func TestGuildsAreListedPastOnePage(t *testing.T) {
	w := newWorld(t, standin.Options{})
	last := w.guild
	for range 2 * guildsPerPage {
		last = w.AddGuild("Another")
	}
	w.SetBotRole(last, standin.ViewChannel)
	c := w.client()
	defer c.Close()
	guilds := must(c.Guilds(w.ctx))
	equal(t, "servers", len(guilds), 2*guildsPerPage+1)
	equal(t, "the first", guilds[0], Guild{w.guild, "Club", Permissions(standin.InvitePermissions)})
	equal(t, "the last", guilds[len(guilds)-1], Guild{last, "Another", ViewChannel})
}
