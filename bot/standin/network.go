package standin

import (
	"io"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"
)

// BitsPerSecond is the speed of a connection.
type BitsPerSecond int

const (
	leastLatency = 150 * time.Millisecond
	mostLatency  = 400 * time.Millisecond
	// packet is how much one upload sends before the next has its turn.
	packet = 4 << 10
)

// network is the way between the bot and the API.
type network struct {
	latencyDraws *rand.Rand
	// uplink is nil if there is no limit.
	uplink *rate.Limiter
}

func newNetwork(o Options) network {
	n := network{latencyDraws: rand.New(rand.NewPCG(o.Seed, 3))}
	if o.Uplink > 0 {
		n.uplink = rate.NewLimiter(rate.Limit(o.Uplink)/8, packet)
	}
	return n
}

// drawLatency returns how long a request takes to have its effect, and its answer to come back.
func (s *Server) drawLatency() (there, back time.Duration) {
	if !s.opts.Realistic {
		return 0, 0
	}
	defer s.lock()()
	whole := leastLatency + time.Duration(s.latencyDraws.Int64N(int64(mostLatency-leastLatency)))
	return whole / 2, whole - whole/2
}

// travel reports whether the sender is still there after a delay.
func (s *Server) travel(r *request, delay time.Duration) bool {
	return s.stall(r, mishap{delay: delay})
}

// slowBody makes the request's body arrive no faster than the uplink carries it.
func (s *Server) slowBody(r *request) {
	if s.uplink != nil {
		r.Body = uplinkBody{r.Body, s, r}
	}
}

type uplinkBody struct {
	io.ReadCloser
	server  *Server
	request *request
}

func (b uplinkBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p[:min(len(p), packet)])
	if !b.server.travel(b.request, b.server.uplink.ReserveN(time.Now(), n).Delay()) {
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}
