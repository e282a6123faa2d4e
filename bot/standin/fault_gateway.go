package standin

import (
	"slices"
	"sync"
	"time"
)

// eventRule takes the place of delivery for one event. It runs under the mutex.
type eventRule struct {
	name   string
	befall func(event)
}

func (s *Server) onNextEvent(name string, befall func(event)) {
	defer s.lock()()
	s.eventRules = append(s.eventRules, eventRule{name, befall})
}

// DropNextEvent loses the next event with the given name, such as
// "MESSAGE_CREATE", or the next of any name for "". The bot's own messages
// are events too; the handshake's are spared. No Resume brings it back.
func (s *Server) DropNextEvent(name string) { s.onNextEvent(name, func(event) {}) }

// RepeatNextEvent delivers the next such event twice.
func (s *Server) RepeatNextEvent(name string) { s.onNextEvent(name, s.deliverTwice) }

// DelayNextEvent lets later events overtake the next such event for d.
func (s *Server) DelayNextEvent(name string, d time.Duration) {
	s.onNextEvent(name, func(e event) { s.deliverAfter(e, d) })
}

// HoldNextEvent keeps back the next such event until release is called.
func (s *Server) HoldNextEvent(name string) (release func()) {
	var held []event
	released := false
	s.onNextEvent(name, func(e event) {
		if released {
			s.deliver(e)
		} else {
			held = append(held, e)
		}
	})
	return sync.OnceFunc(func() {
		defer s.lock()()
		released = true
		for _, e := range held {
			s.deliver(e)
		}
	})
}

// drawFate returns what is to befall an event in place of delivery, if anything.
func (s *Server) drawFate(e event) func(event) {
	for i, rule := range s.eventRules {
		if rule.name == "" || rule.name == e.name {
			s.eventRules = slices.Delete(s.eventRules, i, i+1)
			return rule.befall
		}
	}
	c := s.chaos
	if c.Drop+c.Repeat+c.Delay == 0 {
		return nil
	}
	switch draw := s.eventDraws.Float64(); {
	case draw < c.Drop:
		return func(event) {}
	case draw < c.Drop+c.Repeat:
		return s.deliverTwice
	case draw < c.Drop+c.Repeat+c.Delay:
		return func(e event) { s.deliverAfter(e, c.drawDelay(s.eventDraws)) }
	}
	return nil
}

func (s *Server) deliverTwice(e event) {
	s.deliver(e)
	s.deliver(e)
}

func (s *Server) deliverAfter(e event, d time.Duration) {
	if s.closed {
		return
	}
	s.delayed++
	s.running.Go(func() {
		select {
		case <-time.After(d):
		case <-s.done:
			return
		}
		defer s.lock()()
		s.deliver(e)
		s.delayed--
		s.wake()
	})
}

func (s *Server) eachConn(do func(*conn)) {
	defer s.lock()()
	for c := range s.conns {
		do(c)
	}
}

// CloseGateway closes every connection with a code. Sessions can be resumed
// unless the code is 1000, 1001, 4004, 4007, or 4009 and above.
func (s *Server) CloseGateway(code int) { s.eachConn(func(c *conn) { s.hangUp(c, code) }) }

// CutGateway drops every connection without a close frame. Sessions can be resumed.
func (s *Server) CutGateway() {
	s.eachConn(func(c *conn) {
		c.closing = true
		s.detach(c)
		_ = c.ws.Close()
	})
}

// SendReconnect sends op 7. Events wait for the Resume from then on.
func (s *Server) SendReconnect() {
	s.eachConn(func(c *conn) {
		c.send(frame{Op: opReconnect})
		s.detach(c)
	})
}

// InvalidateSessions sends op 9. Unless resumable, it also ends every
// session, those waiting for a Resume included.
func (s *Server) InvalidateSessions(resumable bool) {
	defer s.lock()()
	for c := range s.conns {
		c.send(invalidSession(resumable))
		s.detach(c)
		c.session = nil
	}
	if !resumable {
		clear(s.sessions)
	}
}

// SetHeartbeatAcks turns the answers to heartbeats off or back on.
func (s *Server) SetHeartbeatAcks(on bool) {
	defer s.lock()()
	s.acksOff = !on
}

// RefuseConnections answers new gateway connections with a 503 for d of real
// time. Zero ends that at once.
func (s *Server) RefuseConnections(d time.Duration) {
	defer s.lock()()
	s.refuseUntil = time.Now().Add(d)
}

// Handshake is a way for a new gateway connection to go wrong.
type Handshake int

// Those "after Hello" come in answer to the first Identify or Resume.
const (
	NoHello Handshake = iota + 1
	NoReady
	ReconnectBeforeHello
	ReconnectAfterHello
	InvalidBeforeHello
	InvalidAfterHello
	// AckAfterHello sends op 11 ahead of an ordinary READY or RESUMED.
	AckAfterHello
)

type handshakeFault struct {
	kind      Handshake
	closeCode int
}

// SpoilNextHandshake spoils one connection. Calls queue up.
func (s *Server) SpoilNextHandshake(h Handshake) {
	defer s.lock()()
	s.handshakes = append(s.handshakes, handshakeFault{kind: h})
}

// CloseNextHandshake answers one connection's Identify or Resume with a close
// code. It shares the queue of [Server.SpoilNextHandshake].
func (s *Server) CloseNextHandshake(code int) {
	defer s.lock()()
	s.handshakes = append(s.handshakes, handshakeFault{closeCode: code})
}

// SpendIdentifies uses up n of the day's 1,000 Identifies, as earlier runs of
// the bot would have.
func (s *Server) SpendIdentifies(n int) {
	defer s.lock()()
	s.ration.roll(s.now(), day)
	s.ration.used += n
}
