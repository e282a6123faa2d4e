package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/demo"
)

// demoCommand reads no settings, so it can reach neither the real store nor Discord.
type demoCommand struct {
	Listen string `default:"127.0.0.1:8080" placeholder:"ADDRESS" help:"Serve the page at this loopback address (default: ${default}). Port 0 takes any free port."`
}

func (c demoCommand) Validate() error {
	host, port, splitErr := net.SplitHostPort(c.Listen)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || splitErr != nil {
		return fmt.Errorf("--listen needs an address and a port, such as 127.0.0.1:8080, not %q", c.Listen)
	}
	if !demo.IsLoopback(host) {
		return fmt.Errorf("the demo has no login, so --listen must be a loopback address, such as 127.0.0.1:%s, not %q", port, c.Listen)
	}
	return nil
}

func (c demoCommand) Run(ctx context.Context, p *process) error {
	ctx, stopListening := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopListening()

	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w\nIf another program has that port, let the demo pick a free one: add --listen 127.0.0.1:0", err)
	}
	log := slog.New(slog.NewTextHandler(p.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	engines := newEngine(config.Engine{}, nil)
	defer engines.Close()
	return runUntilStopped(ctx, log, func() error {
		return demo.Run(ctx, demo.Options{Listener: listener, Log: log, Engine: engines, Ready: func() {
			_, _ = fmt.Fprintf(p.stdout, "Open http://%s in your browser to play.\n", listener.Addr())
			_, _ = fmt.Fprintln(p.stderr, "Press Ctrl+C to stop. The demo keeps nothing.")
		}})
	})
}
