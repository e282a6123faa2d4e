package standin

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"pawnpost/storage/ids"
)

// DefaultToken is the bot's token unless [Options.Token] gives another.
const DefaultToken = "stand-in.bot.token"

// Options configures a [Server]. The zero value works.
type Options struct {
	// Token is the bot's token, without "Bot ".
	Token string
	// BotName is the bot's username: Pawnpost by default.
	BotName string
	// Now is Discord's clock: time.Now by default. It may stand still or jump
	// ahead, and must not call the server.
	Now func() time.Time
	// MessageContent is the portal switch for the Message Content intent.
	MessageContent bool
	// InteractionsURL and RequireCodeGrant are portal settings that the application
	// reports. The stand-in does not act on them.
	InteractionsURL  string
	RequireCodeGrant bool
	// SpecPath names Discord's openapi.json, against which every request body
	// is then checked.
	SpecPath string
	// Seed drives the draws of [Chaos].
	Seed uint64
	// DiscardFiles keeps only the names and sizes of the bot's uploads.
	DiscardFiles bool
	// Listener is served in place of a free loopback port, and closed with the server.
	Listener net.Listener

	// Realistic makes each request take 150 to 400 ms, drawn from Seed, and turns on RateLimits.
	Realistic bool
	// Uplink is the speed that the bodies of all requests share. Zero is no limit.
	Uplink BitsPerSecond

	// AnswerWindow is the time allowed for an interaction's callback: 3 s by default.
	AnswerWindow time.Duration
	// HeartbeatInterval is announced in Hello: 41.25 s by default.
	HeartbeatInterval time.Duration
	// MaxActiveThreads is the cap for each guild: 1,000 by default.
	MaxActiveThreads int

	// RateLimits turns on the global limit of 50 requests a second, the limit
	// of 120 gateway payloads a minute, and the limits below.
	RateLimits bool
	// RouteLimit requests are allowed in each RouteWindow, for each route and
	// channel or interaction token: 5 in 5 s by default.
	RouteLimit  int
	RouteWindow time.Duration
	// IdentifyInterval is the least time between Identifies: 5 s by default.
	IdentifyInterval time.Duration
	// MaxConcurrency is how many shards may identify in one interval, each with another ID
	// modulo it: 1 by default.
	MaxConcurrency int
	// GuildsPerShard is the most that a shard may have: 2,500 by default. Discord advises a
	// shard for each two fifths of that.
	GuildsPerShard int
}

func (o Options) withDefaults() Options {
	o.Token = cmp.Or(o.Token, DefaultToken)
	o.BotName = cmp.Or(o.BotName, "Pawnpost")
	o.AnswerWindow = cmp.Or(o.AnswerWindow, 3*time.Second)
	o.HeartbeatInterval = cmp.Or(o.HeartbeatInterval, 41250*time.Millisecond)
	o.MaxActiveThreads = cmp.Or(o.MaxActiveThreads, 1000)
	o.RouteLimit = cmp.Or(o.RouteLimit, 5)
	o.RouteWindow = cmp.Or(o.RouteWindow, 5*time.Second)
	o.IdentifyInterval = cmp.Or(o.IdentifyInterval, 5*time.Second)
	o.MaxConcurrency = cmp.Or(o.MaxConcurrency, 1)
	o.GuildsPerShard = cmp.Or(o.GuildsPerShard, 2500)
	o.RateLimits = o.RateLimits || o.Realistic
	if o.Now == nil {
		o.Now = time.Now
	}
	return o
}

// ErrClosed ends every wait once the server is closed.
var ErrClosed = errors.New("the stand-in is closed")

// Server is one Discord with one bot in it.
type Server struct {
	opts    Options
	addr    string
	bot     ids.Member
	http    *http.Server
	done    chan struct{}
	running sync.WaitGroup

	mu      sync.Mutex // guards all below, and all that it points to
	closed  bool
	changed chan struct{} // nil while nobody waits
	lastID  ids.Event
	world
	journal
	gateway
	limits
	faults
	network
	interactions map[ids.Event]*Interaction
	tokens       map[string]*Interaction
	commands     map[ids.Guild]*commandScope // zero holds the global commands
}

// New starts a server on a free loopback port, with no guilds.
func New(opts Options) (*Server, error) {
	if opts.SpecPath != "" {
		if _, err := os.Stat(opts.SpecPath); err != nil {
			return nil, fmt.Errorf("API description: %w", err)
		}
	}
	listener := opts.Listener
	if listener == nil {
		var err error
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, fmt.Errorf("listen on loopback: %w", err)
		}
	}
	s := &Server{
		opts:         opts.withDefaults(),
		addr:         listener.Addr().String(),
		done:         make(chan struct{}),
		world:        newWorld(),
		gateway:      gateway{conns: map[*conn]bool{}, sessions: map[string]*session{}, starts: map[int]window{}},
		limits:       limits{buckets: map[bucketKey]*window{}},
		network:      newNetwork(opts),
		interactions: map[ids.Event]*Interaction{},
		tokens:       map[string]*Interaction{},
		commands:     map[ids.Guild]*commandScope{},
	}
	s.requestDraws = rand.New(rand.NewPCG(opts.Seed, 1))
	s.eventDraws = rand.New(rand.NewPCG(opts.Seed, 2))
	s.bot = s.AddUser(User{Username: s.opts.BotName, Bot: true})
	s.http = &http.Server{Handler: s.counted(s.routes()), ReadHeaderTimeout: time.Minute}
	s.running.Go(func() { _ = s.http.Serve(listener) })
	return s, nil
}

// URL returns the scheme and host that replace https://discord.com. The API
// is under /api/v9 and /api/v10.
func (s *Server) URL() string { return "http://" + s.addr }

// Token returns the token that the bot must present.
func (s *Server) Token() string { return s.opts.Token }

// Bot returns the bot's user ID, which is also its application ID.
func (s *Server) Bot() ids.Member { return s.bot }

// Close cuts every connection and returns when the server's goroutines have
// ended. What was recorded can still be read.
func (s *Server) Close() {
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		close(s.done)
		for c := range s.conns {
			_ = c.ws.Close()
		}
	}
	s.mu.Unlock()
	_ = s.http.Close()
	s.running.Wait()
}

// counted makes Close wait for the requests in progress.
func (s *Server) counted(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		if s.closed {
			s.mu.Unlock()
			panic(http.ErrAbortHandler)
		}
		s.running.Add(1)
		s.mu.Unlock()
		defer s.running.Done()
		next.ServeHTTP(w, r)
	})
}

// lock takes the mutex and brings the world up to date with the clock, which
// may have jumped. It returns the unlock.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	s.archiveIdleThreads()
	return s.mu.Unlock
}

func (s *Server) now() time.Time { return s.opts.Now() }

// nextID returns a snowflake for now that is greater than all before it.
func (s *Server) nextID() ids.Event {
	s.lastID = max(s.lastID+1, ids.EventAt(s.now()))
	return s.lastID
}

// fixtureID returns the nth ID of a kind of thing that was there before the
// story began. It is the same in every run, and guilds take shards in turn.
func fixtureID(kind, n int) uint64 {
	born := time.Date(2016, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * time.Millisecond)
	return uint64(ids.EventAt(born)) + uint64(kind)
}
