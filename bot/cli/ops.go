package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"

	"pawnpost/bot"
	"pawnpost/bot/internal/ops"
)

// serveOps serves /healthz and /metrics until stop is called, if there is an address.
func serveOps(address string, b *bot.Bot, log *slog.Logger) (stop func(), err error) {
	if address == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("ops.listen: %w; choose another address, or stop the program that has this one", err)
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	handler := ops.Handler(b, version())
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := ops.Serve(ctx, listener, handler); err != nil {
			log.Error("no longer serving /healthz and /metrics; games go on", "error", err)
		}
	}()
	return func() { cancel(); <-done }, nil
}
