package standin

import (
	"net/http"
	"strings"

	"pawnpost/storage/ids"
)

// Route is a method and a path as Discord's API description writes it.
type Route string

// The routes that the stand-in serves. Any other request is a violation.
const (
	GetGateway          Route = "GET /gateway"
	GetGatewayBot       Route = "GET /gateway/bot"
	GetSelf             Route = "GET /users/@me"
	GetGuilds           Route = "GET /users/@me/guilds"
	OpenDM              Route = "POST /users/@me/channels"
	GetApplication      Route = "GET /applications/@me"
	GetOAuthApplication Route = "GET /oauth2/applications/@me"
	GetMember           Route = "GET /guilds/{guild_id}/members/{user_id}"
	AddMemberRole       Route = "PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}"
	RemoveMemberRole    Route = "DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}"
	GetCommands         Route = "GET /applications/{application_id}/commands"
	SetCommands         Route = "PUT /applications/{application_id}/commands"
	GetGuildCommands    Route = "GET /applications/{application_id}/guilds/{guild_id}/commands"
	SetGuildCommands    Route = "PUT /applications/{application_id}/guilds/{guild_id}/commands"
	GetChannel          Route = "GET /channels/{channel_id}"
	EditThread          Route = "PATCH /channels/{channel_id}"
	AddThreadMember     Route = "PUT /channels/{channel_id}/thread-members/{user_id}"
	ListMessages        Route = "GET /channels/{channel_id}/messages"
	CreateMessage       Route = "POST /channels/{channel_id}/messages"
	GetMessage          Route = "GET /channels/{channel_id}/messages/{message_id}"
	EditMessage         Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteMessage       Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	AddReaction         Route = "PUT /channels/{channel_id}/messages/{message_id}/reactions/{emoji_name}/@me"
	StartThread         Route = "POST /channels/{channel_id}/messages/{message_id}/threads"
	StartBareThread     Route = "POST /channels/{channel_id}/threads"
	Callback            Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp            Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	// The three below serve @original and follow-ups alike.
	GetResponse    Route = "GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	EditResponse   Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteResponse Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"

	// Gateway stands for the WebSocket in a [Violation].
	Gateway Route = "gateway"
)

func (r Route) split() (method, path string) {
	method, path, _ = strings.Cut(string(r), " ")
	return method, path
}

// byToken reports whether an interaction's token stands in for the bot's.
func (r Route) byToken() bool { return strings.Contains(string(r), "_token}") }

// Match selects requests. A zero field selects all.
type Match struct {
	Method  string
	Route   Route
	Channel ids.Channel
}

func (m Match) selects(route Route, channel ids.Channel) bool {
	method, _ := route.split()
	return (m.Method == "" || m.Method == method) &&
		(m.Route == "" || m.Route == route) &&
		(m.Channel == 0 || m.Channel == channel)
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for route, handle := range map[Route]handler{
		GetGateway: s.getGateway, GetGatewayBot: s.getGatewayBot,
		GetSelf: s.getSelf, GetGuilds: s.getGuilds, OpenDM: s.openDM, GetMember: s.getMember,
		GetApplication: s.getApplication, GetOAuthApplication: s.getApplication,
		AddMemberRole: s.setMemberRole, RemoveMemberRole: s.setMemberRole,
		GetCommands: s.getCommands, GetGuildCommands: s.getCommands,
		SetCommands: s.setCommands, SetGuildCommands: s.setCommands,
		GetChannel: s.getChannel, EditThread: s.editThread, StartThread: s.startThread, AddThreadMember: s.addThreadMember,
		StartBareThread: s.startBareThread,
		ListMessages:    s.listMessages, CreateMessage: s.createMessage, GetMessage: s.getMessage,
		EditMessage: s.editMessage, DeleteMessage: s.deleteMessage, AddReaction: s.addReaction,
		Callback: s.callback, FollowUp: s.followUp,
		GetResponse: s.getResponse, EditResponse: s.editResponse, DeleteResponse: s.deleteResponse,
	} {
		method, path := route.split()
		serve := func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route, handle) }
		mux.HandleFunc(method+" /api/v9"+path, s.asVersion9(serve))
		mux.HandleFunc(method+" /api/v10"+path, serve)
	}
	mux.HandleFunc("GET /ws", s.serveGateway)
	mux.HandleFunc("GET /ws/{$}", s.serveGateway)
	mux.HandleFunc("GET /attachments/{id}/{name}", s.serveFile)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		route := Route(r.Method + " " + r.URL.Path)
		rep := bug(http.StatusNotFound, 0, "404: Not Found").reply()
		unlock := s.lock()
		s.violate(route, 0, "the stand-in serves no such route")
		s.logRequest(route, 0, rep)
		unlock()
		rep.write(w)
	})
	return mux
}
