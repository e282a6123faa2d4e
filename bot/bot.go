// Package bot turns Discord's events and commands into calls on the host, and the
// host's notices into messages. Each family of commands has a file of its own.
package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"pawnpost/bot/internal/clock"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/library"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/starter"
	"pawnpost/render"
	"pawnpost/storage"
)

// drainTime leaves room to close the store within the 10 seconds that a service
// manager usually grants.
const drainTime = 7 * time.Second

// Options say how a bot reaches Discord and where it keeps its games.
type Options struct {
	// Token is the bot's token, without "Bot ".
	Token string
	// APIURL is a scheme and host to use in place of Discord's.
	APIURL string
	// Prefix stands before "move" in a typed command. The default is "!".
	Prefix string
	// RequestsPerSecond is the global rate limit that Discord grants. The default is 50.
	RequestsPerSecond int
	// Store is required, and stays the caller's to close.
	Store storage.Store
	// Pieces take the place of the built-in ones, if given.
	Pieces *render.PieceSet
	// Engine plays, hints and reviews, and stays the caller's to close. The default is built in.
	Engine Engine
	// Log defaults to discarding.
	Log *slog.Logger
	// Clock defaults to the machine's.
	Clock Clock
}

// Clock is the source of game time.
type Clock = clock.Clock

// Engine is an [engine.Pool].
type Engine = host.Engine

// Bot hosts chess on Discord.
type Bot struct {
	discord *discord.Client
	host    *host.Host
	log     *slog.Logger
	prefix  string
	pieces  *render.PieceSet
	routes  routes
	// lot returns a random number below n.
	lot func(n int) int
	// starter returns the puzzles that need no import.
	starter func() ([]puzzle.Puzzle, error)

	// exporting is held while games are gathered into a file, to bound the memory for that.
	exporting sync.Mutex
	session   atomic.Pointer[discord.Connected]
}

// New returns a bot that has not connected yet.
func New(o Options) (*Bot, error) {
	return newBot(o, discord.Timing{Pace: discord.PaceFor(o.RequestsPerSecond)})
}

func newBot(o Options, timing discord.Timing) (*Bot, error) {
	if o.Store == nil {
		return nil, errors.New("a bot needs a store")
	}
	b := &Bot{
		log:     cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		prefix:  cmp.Or(o.Prefix, "!"),
		pieces:  o.Pieces,
		lot:     rand.IntN,
		starter: starter.Puzzles,
	}
	b.session.Store(&discord.Connected{})
	b.routes = b.newRoutes()
	if o.Engine == nil {
		// Without a program to run, a pool holds nothing that needs closing.
		o.Engine = engine.NewPool(engine.PoolOptions{})
	}
	var err error
	b.host, err = host.Start(context.Background(), host.Options{
		Store: o.Store, Courier: courier{b}, Clock: cmp.Or[Clock](o.Clock, clock.System{}), Log: b.log, Engine: o.Engine,
		Library: &library.Library{
			Store: o.Store, Starter: func() ([]puzzle.Puzzle, error) { return b.starter() }, Lot: func(n int) int { return b.lot(n) },
		},
	})
	if err != nil {
		return nil, err
	}
	b.discord, err = discord.New(discord.Options{
		Token: o.Token, APIURL: o.APIURL, Log: b.log, SpendIdentify: b.host.SpendIdentify, Timing: timing,
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Run hosts games until ctx ends, finishes the work in hand and returns nil. It returns
// an error only if connecting cannot work, as with a bad token. A bot runs once.
func (b *Bot) Run(ctx context.Context) error {
	err := b.discord.Listen(ctx, b.dispatch)
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	b.host.Stop(draining)
	return err
}
