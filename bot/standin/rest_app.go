package standin

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"pawnpost/storage/ids"
)

type wireGateway struct {
	URL    string         `json:"url"`
	Shards int            `json:"shards,omitempty"`
	Limit  wireStartLimit `json:"session_start_limit,omitzero"`
}

type wireStartLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

const day = 24 * time.Hour

func (s *Server) gatewayURL() string { return "ws://" + s.addr + "/ws" }

func (s *Server) getGateway(*request) (reply, *refusal) { return ok(wireGateway{URL: s.gatewayURL()}) }

func (s *Server) getGatewayBot(*request) (reply, *refusal) {
	now := s.now()
	s.ration.roll(now, day)
	limit := wireStartLimit{identifyRation, max(identifyRation-s.ration.used, 0), s.ration.ends.Sub(now).Milliseconds(), s.opts.MaxConcurrency}
	return ok(wireGateway{s.gatewayURL(), 1 + 5*len(s.guilds)/(2*s.opts.GuildsPerShard), limit})
}

func (s *Server) getSelf(*request) (reply, *refusal) { return ok(s.wireUser(s.bot)) }

func (s *Server) getApplication(*request) (reply, *refusal) { return ok(s.wireApplication()) }

func (s *Server) getGuilds(r *request) (reply, *refusal) {
	p, refused := readPage(r, 200, 200)
	if refused != nil {
		return reply{}, refused
	}
	list := []wireGuildStub{}
	for _, g := range s.guildOrder {
		if g.has(s.bot) && p.holds(uint64(g.id)) && len(list) < p.limit {
			list = append(list, wireGuildStub{ID: g.id, Name: g.name, Permissions: g.botRole.effective()})
		}
	}
	return ok(list)
}

func (s *Server) getMember(r *request) (reply, *refusal) {
	guild, user := pathID[ids.Guild](r, "guild_id"), pathID[ids.Member](r, "user_id")
	if s.wireMember(guild, s.bot) == nil {
		return reply{}, refuse(http.StatusNotFound, 10004, "Unknown Guild")
	}
	member := s.wireMember(guild, user)
	if member == nil {
		return reply{}, unknownMember()
	}
	member.User = s.wireUser(user)
	return ok(member)
}

func (s *Server) openDM(r *request) (reply, *refusal) {
	var body struct {
		Recipient ids.Member `json:"recipient_id,string"`
	}
	if refused := decode(r.payload, &body); refused != nil {
		return reply{}, refused
	}
	if s.users[body.Recipient] == nil || body.Recipient == s.bot {
		return reply{}, bug(http.StatusBadRequest, 50033, "Invalid Recipient(s)")
	}
	return ok(s.wireChannel(s.dm(body.Recipient)))
}

func (s *Server) reachScope(r *request) (*commandScope, *refusal) {
	if pathID[ids.Member](r, "application_id") != s.bot {
		return nil, bug(http.StatusNotFound, 10002, "Unknown Application")
	}
	guild := pathID[ids.Guild](r, "guild_id")
	if r.PathValue("guild_id") != "" && s.wireMember(guild, s.bot) == nil {
		return nil, noAccess()
	}
	return s.scope(guild), nil
}

func (s *Server) getCommands(r *request) (reply, *refusal) {
	scope, refused := s.reachScope(r)
	if refused != nil {
		return reply{}, refused
	}
	list := slices.Clone(scope.list)
	if r.URL.Query().Get("with_localizations") != "true" {
		for i := range list {
			list[i].LocalNames, list[i].LocalDescription = nil, nil
		}
	}
	return ok(listOf(list))
}

func (s *Server) setCommands(r *request) (reply, *refusal) {
	var list []Command
	scope, refused := s.reachScope(r)
	if refused = cmp.Or(refused, decode(r.payload, &list)); refused != nil {
		return reply{}, refused
	}
	created := 0
	for i := range list {
		c := &list[i]
		c.Type, c.ID = cmp.Or(c.Type, slashCommand), 0
		for _, old := range scope.list {
			if old.Name == c.Name && old.Type == c.Type {
				c.ID = old.ID
			}
		}
		if c.ID == 0 {
			c.ID = CommandID(s.nextID())
			created++
		}
	}
	f := &form{}
	checkCommands(f, list)
	if refused := f.refusal(); refused != nil {
		return reply{}, refused
	}
	if hasEntryPoint(scope.list) && !hasEntryPoint(list) {
		return reply{}, bug(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
	}
	if scope.creations.roll(s.now(), day); scope.creations.used+created > 200 {
		return reply{}, bug(http.StatusBadRequest, 30034, "Max number of daily application command creates has been reached (200)")
	}
	scope.creations.used += created
	scope.list = list
	s.record(Change{Kind: CommandsSet})
	return ok(listOf(list))
}

// serveFile stands for Discord's CDN, whose links last a day.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	id, _ := ids.Parse[FileID](r.PathValue("id"))
	expires, _ := strconv.ParseInt(r.URL.Query().Get("ex"), 16, 64)
	unlock := s.lock()
	file, found := s.files[id]
	unlock()
	if !found || s.now().Unix() > expires {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", cmp.Or(file.ContentType, "application/octet-stream"))
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("Content-Length", strconv.Itoa(len(file.Data)))
	_, _ = w.Write(file.Data)
}
