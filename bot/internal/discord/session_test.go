package discord

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"pawnpost/storage"
)

func TestASessionStopsWithoutDiscordgosSleep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() {
			w := wire{Conn: must(accept(far)), t: t}
			w.open()
			w.hear()
		}()
		dialer := websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return near, nil }}
		socket, _, err := dialer.Dial("ws://gateway", nil) //nolint:bodyclose // The dialer owns the body.
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		l := &link{socket: must(socket, err), timing: Timing{}.withDefaults(), mayIdentify: true}

		var stopped time.Time
		time.AfterFunc(time.Second, func() { stopped = time.Now(); stop() })
		err = must(openSession("secret", "", storage.Share{}, true)).run(ctx, l, func(*discordgo.Event) {})
		equal(t, "cause", err, context.Canceled)
		equal(t, "was live", l.live, true)
		equal(t, "time to stop", time.Since(stopped), 0)
	})
}
