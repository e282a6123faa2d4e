package standin

import (
	"context"
	"net/http"
	"slices"
	"time"

	"pawnpost/storage/ids"
)

// ChangeKind says what a [Change] was.
type ChangeKind string

// The kinds of change.
const (
	MessageCreated   ChangeKind = "message created"
	MessageEdited    ChangeKind = "message edited"
	MessageDeleted   ChangeKind = "message deleted"
	ReactionAdded    ChangeKind = "reaction added"
	ThreadOpened     ChangeKind = "thread opened"
	ThreadChanged    ChangeKind = "thread changed"
	ChannelDeleted   ChangeKind = "channel deleted"
	ModalShown       ChangeKind = "modal shown"
	SuggestionsShown ChangeKind = "suggestions shown"
	CommandsSet      ChangeKind = "commands set"
)

// Cursor is a place in the log of changes. Zero is before the first.
type Cursor int

// Change is one thing that members could see happen.
type Change struct {
	// Cursor is the place just after this change.
	Cursor Cursor
	Kind   ChangeKind
	// Channel is where it happened, or the thread that it happened to.
	Channel Channel
	// OnlyFor is the one member who saw it, or zero.
	OnlyFor ids.Member
	Message Message
	Modal   Modal
	Choices []Choice
}

// Request is one HTTP request that the bot made.
type Request struct {
	Route   Route
	Channel ids.Channel // for an interaction's routes, where it took place
	Status  int         // zero if the connection was cut
	Code    int         // Discord's JSON error code
	At      time.Time   // real time
}

// Violation is a bug in the bot: something malformed or against protocol.
// Refusals that the world caused (a missing permission, a deleted channel, a
// rate limit, a wrong token, an injected fault) are not violations.
type Violation struct {
	Route  Route // or [Gateway]
	Code   int   // the JSON error code or close code; zero if Discord says nothing
	Reason string
}

func (v Violation) String() string { return string(v.Route) + ": " + v.Reason }

type journal struct {
	changes    []Change
	requests   []Request
	violations []Violation
	deprecated []string
}

func (s *Server) record(c Change) {
	c.Cursor = Cursor(len(s.changes) + 1)
	s.changes = append(s.changes, c)
	s.wake()
}

func (s *Server) violate(route Route, code int, reason string) {
	s.violations = append(s.violations, Violation{route, code, reason})
	s.wake()
}

func (s *Server) wake() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// Cursor returns the place after the latest change.
func (s *Server) Cursor() Cursor {
	defer s.lock()()
	return Cursor(len(s.changes))
}

// Changes returns the changes after a cursor, in order.
func (s *Server) Changes(after Cursor) []Change {
	defer s.lock()()
	return slices.Clip(s.changes[min(max(int(after), 0), len(s.changes)):])
}

// WaitChange returns the first change after a cursor that match accepts,
// waiting for it if need be. A nil match accepts any. Match may call the server.
func (s *Server) WaitChange(ctx context.Context, after Cursor, match func(Change) bool) (Change, error) {
	var found Change
	err := s.Wait(ctx, func() bool {
		for _, c := range s.Changes(after) {
			if match == nil || match(c) {
				found = c
				return true
			}
			after = c.Cursor
		}
		return false
	})
	return found, err
}

// Wait returns once done is true. It asks again after every change, request,
// violation and turn in a gateway connection. Done may call the server.
func (s *Server) Wait(ctx context.Context, done func() bool) error {
	for {
		s.mu.Lock()
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-s.done:
			return ErrClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Server) waitLocked(ctx context.Context, done func() bool) error {
	return s.Wait(ctx, func() bool {
		defer s.lock()()
		return done()
	})
}

// Requests returns the finished requests that m selects, in order.
func (s *Server) Requests(m Match) []Request {
	defer s.lock()()
	var list []Request
	for _, r := range s.requests {
		if m.selects(r.Route, r.Channel) {
			list = append(list, r)
		}
	}
	return list
}

// Statuses counts the finished requests that m selects, by HTTP status.
func (s *Server) Statuses(m Match) map[int]int {
	counts := map[int]int{}
	for _, r := range s.Requests(m) {
		counts[r.Status]++
	}
	return counts
}

// Violations returns the bot's bugs so far. A test should find none.
func (s *Server) Violations() []Violation {
	defer s.lock()()
	return slices.Clone(s.violations)
}

// Deprecations lists, once each, what the bot used that Discord still serves but has
// deprecated. A test of a bot that is to last should find none.
func (s *Server) Deprecations() []string {
	defer s.lock()()
	return slices.Clone(s.deprecated)
}

func (s *Server) noteDeprecated(what string) {
	if !slices.Contains(s.deprecated, what) {
		s.deprecated = append(s.deprecated, what)
	}
}

// asVersion9 serves a route of the version that Discord's API description no longer covers.
func (s *Server) asVersion9(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		unlock := s.lock()
		s.noteDeprecated("REST API v9")
		unlock()
		serve(w, r)
	}
}
