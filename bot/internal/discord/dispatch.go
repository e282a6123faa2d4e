package discord

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/bwmarrin/discordgo"

	"pawnpost/storage/ids"
)

type wireReady struct {
	User        wireUser    `json:"user"`
	Guilds      []wireGuild `json:"guilds"`
	Session     string      `json:"session_id"`
	ResumeURL   string      `json:"resume_gateway_url"`
	Application struct {
		ID number `json:"id"`
	} `json:"application"`
}

// dispatch turns a gateway event into at most one of ours.
func (g *gateway) dispatch(ctx context.Context, e *discordgo.Event) {
	s := g.session
	switch e.Type {
	case eventReady:
		ready := decode[wireReady](e.RawData)
		s.id, s.resumeURL, s.bot = ready.Session, ready.ResumeURL, ids.Member(ready.User.ID)
		g.application.Store(uint64(cmp.Or(ready.Application.ID, ready.User.ID)))
		g.announce(Connected{Guilds: convert(ready.Guilds, func(w wireGuild) ids.Guild { return ids.Guild(w.ID) })})
	case eventResumed:
		g.announce(Connected{Resumed: true})
	case "INTERACTION_CREATE":
		i, ok := g.decodeInteraction(e.RawData)
		if !ok || !g.seen.add(i.ID) {
			return
		}
		g.rest.clock.Passed(i.ID.Time())
		g.deferrals.Go(func() {
			if err := i.deferIfSlow(ctx); err != nil {
				g.log.Warn("could not acknowledge an interaction", "error", err)
			}
		})
		g.emit(i)
	default:
		if event, ok := decodeEvent(e.Type, e.RawData); ok {
			if posted, is := event.(Posted); is {
				g.rest.clock.Passed(posted.ID.Event().Time())
			}
			g.emit(event)
		}
	}
}

func (g *gateway) announce(c Connected) {
	if g.connected {
		return
	}
	s := g.session
	g.connected, s.failedResumes, s.dials = true, 0, 0
	c.Bot, c.ReadsMessages = s.bot, s.readsMessages()
	if g.link.connected() {
		g.rest.meter.reconnected()
	}
	g.emit(c)
}

func (g *gateway) emit(e Event) {
	defer func() {
		if p := recover(); p != nil {
			g.log.Error("panic in the event handler", "event", fmt.Sprintf("%T", e), "panic", p, "stack", string(debug.Stack()))
		}
	}()
	g.handle(e)
}

// recentLimit is far more interactions than arrive while one can be repeated.
const recentLimit = 8192

// recent remembers at least the last recentLimit IDs, and at most twice that.
type recent struct{ newer, older map[ids.Event]bool }

// add reports whether id is new.
func (r *recent) add(id ids.Event) bool {
	if r.newer[id] || r.older[id] {
		return false
	}
	if r.newer == nil || len(r.newer) == recentLimit {
		r.older, r.newer = r.newer, map[ids.Event]bool{}
	}
	r.newer[id] = true
	return true
}
