package discord

import (
	"context"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"pawnpost/bot/internal/pipes"
	"pawnpost/storage"
)

// linkTo returns a link to a gateway in memory that follows a script.
func linkTo(t *testing.T, script func(wire)) *link {
	network := pipes.NewListener()
	t.Cleanup(func() { _ = network.Close() })
	go func() {
		_ = http.Serve(network, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			conn := must(new(websocket.Upgrader).Upgrade(w, r, nil))
			defer conn.Close()
			script(wire{conn, t, r.RequestURI})
		}))
	}()
	return must(dial(t.Context(), network.Dial, "ws://gateway", Timing{}.withDefaults()))
}

func TestASessionStopsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := linkTo(t, func(w wire) {
			w.open()
			w.hear()
		})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()

		var stopped time.Time
		time.AfterFunc(time.Second, func() { stopped = time.Now(); stop() })
		err := l.serve(ctx, newSession("secret", "", storage.Share{}, true), func(*discordgo.Event) {})
		equal(t, "cause", err, context.Canceled)
		equal(t, "was live", l.live, true)
		equal(t, "time to stop", time.Since(stopped), 0)
	})
}

func TestHeartbeatsKeepTheIntervalAndConfirmOnlyWhatWasHandled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const interval = 40 * time.Second
		handling := make(chan struct{})
		l := linkTo(t, func(w wire) {
			began := time.Now()
			beat := func(want string) time.Duration {
				var e discordgo.Event
				_ = w.SetReadDeadline(time.Time{})
				if err := w.ReadJSON(&e); err != nil || e.Operation != opHeartbeat || string(e.RawData) != want {
					t.Errorf("got op %d %s, %v; want a heartbeat with %s", e.Operation, e.RawData, err, want)
				}
				return time.Since(began)
			}
			w.say(hello)
			w.expect(opIdentify, `"os":`)
			w.say(`{"op":1}`)
			beat("null")
			w.ready()
			w.say(posting(2, "e4"))
			first := beat("1")
			close(handling)
			w.say(`{"op":11}`)
			if second := beat("2"); first > interval || second != first+interval {
				t.Errorf("heartbeats came after %v and %v", first, second)
			}
			w.say(`{"op":7}`)
		})
		err := l.serve(t.Context(), newSession("secret", "", storage.Share{}, true), func(e *discordgo.Event) {
			if e.Sequence == 2 {
				<-handling
			}
		})
		equal(t, "cause", err, errReconnect)
	})
}

func TestACheckWaitsForTheAnswerToItsOwnHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		checks, verdict := make(chan chan<- error), make(chan error, 1)
		l := linkTo(t, func(w wire) {
			hearBeat := func() { _, _, _ = w.ReadMessage() }
			w.say(`{"op":10,"d":{"heartbeat_interval":2000000000}}`)
			w.expect(opIdentify, "")
			w.say(`{"op":11}`) // This one answers nothing.
			w.ready()
			w.say(`{"op":1}`)
			hearBeat()
			checks <- verdict
			hearBeat()
			w.say(`{"op":11}`)
			synctest.Wait()
			equal(t, "verdicts after the earlier heartbeat's answer", len(verdict), 0)
			w.say(`{"op":11}`)
			equal(t, "verdict", <-verdict, nil)
			w.say(`{"op":7}`)
		})
		l.checks = checks
		equal(t, "cause", l.serve(t.Context(), newSession("secret", "", storage.Share{}, true), func(*discordgo.Event) {}), errReconnect)
	})
}

func TestLoginsAreAsDiscordDocumentsThem(t *testing.T) {
	identify := `{"op":2,"d":{"token":"secret","properties":{"browser":"pawnpost","device":"pawnpost","os":"` + runtime.GOOS + `"},`
	resuming := newSession("secret", "", storage.Share{}, true)
	resuming.id = "s"
	resuming.handled.Store(5)
	for want, s := range map[string]*session{
		identify + `"intents":37377}}`:                             newSession("secret", "", storage.Share{Count: 1}, true),
		identify + `"shard":[0,2],"intents":4609}}`:                newSession("secret", "", storage.Share{Count: 2}, false),
		identify + `"shard":[1,2],"intents":513}}`:                 newSession("secret", "", storage.Share{ID: 1, Count: 2}, false),
		`{"op":6,"d":{"token":"secret","session_id":"s","seq":5}}`: resuming,
	} {
		synctest.Test(t, func(t *testing.T) {
			l := linkTo(t, func(w wire) {
				equal(t, "address", w.path, "/?v=10&encoding=json")
				w.say(hello)
				kind, login, _ := w.ReadMessage()
				equal(t, "kind of frame", kind, websocket.TextMessage)
				equal(t, "login", strings.TrimSpace(string(login)), want)
				w.say(`{"op":7}`)
			})
			equal(t, "cause", l.serve(t.Context(), s, func(*discordgo.Event) {}), errReconnect)
		})
	}
}
