package discord

import (
	"errors"
	"maps"
	"sync"
	"time"
)

var errNotYet = errors.New("not connected yet")

// Status is how a client is doing. Its counts run from New.
type Status struct {
	// Down is why no events flow, or nil. It holds no token.
	Down error
	// Reconnects counts the gateway connections that worked, after the first.
	Reconnects uint64
	// Requests counts REST requests by HTTP status, and under zero those without an answer.
	Requests map[int]uint64
	// Waits counts the requests that a rate limit held back, and Waited sums their waits.
	Waits  uint64
	Waited time.Duration
}

// Status returns a copy of the client's counts.
func (c *Client) Status() Status {
	m := c.rest.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	status := m.status
	status.Requests = maps.Clone(status.Requests)
	return status
}

type meter struct {
	mu     sync.Mutex
	status Status
	wasUp  bool
}

func newMeter() *meter { return &meter{status: Status{Down: errNotYet, Requests: map[int]uint64{}}} }

func (m *meter) connected() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.wasUp {
		m.status.Reconnects++
	}
	m.status.Down, m.wasUp = nil, true
}

func (m *meter) disconnected(cause error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status.Down = cause
}

func (m *meter) requested(status int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status.Requests[status]++
}

func (m *meter) waitedSince(start time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status.Waits++
	m.status.Waited += time.Since(start)
}
