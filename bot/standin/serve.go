package standin

import (
	"maps"
	"net/http"
	"time"

	"pawnpost/storage/ids"
)

// handler runs under the server's mutex.
type handler func(*request) (reply, *refusal)

type request struct {
	*http.Request
	route       Route
	channel     ids.Channel
	interaction *Interaction
	payload     []byte
	uploads     []upload
	unreadable  *refusal // what is wrong with the body, told after the token and limits
}

// pathID returns zero, which names nothing, if the segment is not an ID.
func pathID[ID ~uint64](r *request, name string) ID {
	id, _ := ids.Parse[ID](r.PathValue(name))
	return id
}

type reply struct {
	status int // zero cuts the connection
	code   int
	header http.Header
	body   []byte
}

func ok(payload any) (reply, *refusal) {
	return reply{status: http.StatusOK, body: encode(payload)}, nil
}

func noContent() (reply, *refusal) { return reply{status: http.StatusNoContent}, nil }

func (rep reply) write(w http.ResponseWriter) {
	if rep.status == 0 {
		panic(http.ErrAbortHandler)
	}
	if rep.body != nil {
		w.Header().Set("Content-Type", "application/json")
	}
	maps.Copy(w.Header(), rep.header)
	w.WriteHeader(rep.status)
	_, _ = w.Write(rep.body)
}

func (s *Server) serve(w http.ResponseWriter, raw *http.Request, route Route, handle handler) {
	r := &request{Request: raw, route: route}
	there, back := s.drawLatency()
	s.slowBody(r)
	if !r.readBody() || !s.travel(r, there) {
		panic(http.ErrAbortHandler) // the bot went away in mid-request
	}
	if r.unreadable == nil && s.opts.SpecPath != "" {
		r.unreadable = checkAgainstSpec(s.opts.SpecPath, route, r.payload)
	}
	mishap := s.admit(r)
	var rep reply
	stayed := mishap.afterEffect || s.stall(r, mishap)
	if stayed {
		rep = s.execute(r, handle, mishap)
	}
	if stayed && mishap.afterEffect && !s.stall(r, mishap) {
		rep = reply{}
	}
	unlock := s.lock()
	s.logRequest(route, r.channel, rep)
	w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
	unlock()
	s.travel(r, back)
	rep.write(w)
}

// admit finds what the request is about, and what is to go wrong with it.
func (s *Server) admit(r *request) mishap {
	defer s.lock()()
	r.channel = pathID[ids.Channel](r, "channel_id")
	if r.interaction = s.tokens[r.PathValue("interaction_token")+r.PathValue("webhook_token")]; r.interaction != nil {
		r.channel = r.interaction.channel.ID
	}
	m := s.drawMishap(r)
	if r.interaction != nil && m != (mishap{}) {
		r.interaction.disturbed = true
	}
	return m
}

func (s *Server) execute(r *request, handle handler, m mishap) reply {
	defer s.lock()()
	if m.failure != nil && !m.afterEffect {
		return m.failure.reply()
	}
	header, limited := s.rateLimit(r)
	if limited != nil {
		return *limited
	}
	rep, refused := s.authorised(r, handle)
	if refused != nil {
		rep = refused.reply()
		if refused.bug {
			s.violate(r.route, refused.code, refused.message)
		}
	}
	if m.failure != nil {
		return m.failure.reply()
	}
	if rep.header == nil {
		rep.header = header
	}
	return rep
}

func (s *Server) authorised(r *request, handle handler) (reply, *refusal) {
	if r.route != GetGateway && !r.route.byToken() && (s.tokenReset || r.Header.Get("Authorization") != "Bot "+s.opts.Token) {
		return reply{}, refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	if r.unreadable != nil {
		return reply{}, r.unreadable
	}
	return handle(r)
}

func (s *Server) logRequest(route Route, channel ids.Channel, rep reply) {
	s.requests = append(s.requests, Request{route, channel, rep.status, rep.code, time.Now()})
	s.countInvalid(route, rep.status)
	s.wake()
}
