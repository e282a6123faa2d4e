package discord

import (
	"errors"
	"maps"
	"sync"
	"time"
)

var errNotYet = errors.New("not connected yet")

// Status is how a client is doing. Its counts run from New, and cover all shards.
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
	status.Down = c.link.cause()
	status.Requests = maps.Clone(status.Requests)
	return status
}

type meter struct {
	mu     sync.Mutex
	status Status
}

func newMeter() *meter { return &meter{status: Status{Requests: map[int]uint64{}}} }

func (m *meter) reconnected() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.status.Reconnects++
}

// linkState is how one shard's connection is doing.
type linkState struct {
	// checks takes the verdict's channel of each call of CheckConnection.
	checks chan chan<- error

	mu    sync.Mutex
	down  error
	wasUp bool
}

func newLinkState() *linkState { return &linkState{checks: make(chan chan<- error), down: errNotYet} }

// connected reports whether a connection has worked before.
func (l *linkState) connected() (again bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	again, l.down, l.wasUp = l.wasUp, nil, true
	return again
}

func (l *linkState) disconnected(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = cause
}

func (l *linkState) cause() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.down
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
