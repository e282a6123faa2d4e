// Package ops tells an operator's tools how a bot is doing: /healthz and Prometheus's
// /metrics. Neither shows a token, a name or an ID.
package ops

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"pawnpost/bot"
)

const patience = 10 * time.Second

// Watched is what is needed of a [bot.Bot].
type Watched interface {
	Status() bot.Status
	OnBoard(func(wait time.Duration))
}

// Handler serves /healthz and /metrics for a bot that is not running yet.
func Handler(b Watched, version string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(newRegistry(b, version), promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if faults := faultsIn(b.Status()); len(faults) > 0 {
			http.Error(w, strings.Join(faults, "\n"), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	return mux
}

func faultsIn(s bot.Status) (faults []string) {
	if s.GatewayDown != nil {
		faults = append(faults, "the gateway is down: "+s.GatewayDown.Error())
	}
	if s.CannotSave {
		faults = append(faults, "the store cannot save: check its disk or database, and the log")
	}
	return faults
}

// Serve answers on the listener until ctx ends, and closes it.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: 2 * time.Minute}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
