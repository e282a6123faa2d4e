package standin

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"pawnpost/storage/ids"
)

type rewriteHost struct{ r *rig }

func (h rewriteHost) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host = "http", h.r.addr
	return h.r.client.Transport.RoundTrip(req)
}

// discordgo returns an open session that has read its guilds.
func (r *rig) discordgo(handlers ...any) *discordgo.Session {
	dg := sure(discordgo.New("Bot " + DefaultToken))
	dg.Client, dg.Dialer = &http.Client{Transport: rewriteHost{r}}, &websocket.Dialer{}
	dg.SyncEvents, dg.ShouldReconnectOnError, dg.LogLevel = true, false, -1
	dg.Identify.Intents = discordgo.Intent(usualIntents | intentContent)
	for _, h := range handlers {
		dg.AddHandler(h)
	}
	r.no(dg.Open())
	r.t.Cleanup(func() { _ = dg.Close() })
	r.no(r.WaitReady(r.ctx))
	return dg
}

func TestDiscordgoOpensAGame(t *testing.T) {
	t.Parallel()
	r := newRig(t, Options{MessageContent: true, SpecPath: specIfPresent()})
	interactions, messages := make(chan *discordgo.Interaction, 9), make(chan *discordgo.Message, 9)
	dg := r.discordgo(
		func(_ *discordgo.Session, e *discordgo.InteractionCreate) { interactions <- e.Interaction },
		func(_ *discordgo.Session, e *discordgo.MessageCreate) { messages <- e.Message },
	)
	sure(dg.ApplicationCommandBulkOverwrite(dg.State.User.ID, "", []*discordgo.ApplicationCommand{{
		Name: "challenge", Description: "Play", DefaultMemberPermissions: new(int64(ManageServer)),
		Options: []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionUser, Name: "who", Description: "Who"}},
	}}))

	challenge := sure(r.Run(r.ann, r.lobby, Call{Name: "challenge", Options: map[string]string{"who": fmt.Sprintf("<@%d>", r.bo)}}))
	in := <-interactions
	same(t, "caller", in.Member.User.GlobalName, "Ann")
	same(t, "resolved nick", in.ApplicationCommandData().Resolved.Members[ids.Format(r.bo)].Nick, "Bobby")
	same(t, "app permissions", in.AppPermissions, 309237763136)
	r.no(dg.InteractionRespond(in, &discordgo.InteractionResponse{Type: 4, Data: &discordgo.InteractionResponseData{
		Content: fmt.Sprintf("<@%d>, a game?", r.bo),
		Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{
			discordgo.Button{Label: "Accept", CustomID: "accept"},
		}}},
	}}))
	post := sure(challenge.Answer(r.ctx)).Message
	same(t, "pinged", post.Pinged.Members, []ids.Member{r.bo})
	same(t, "@original", sure(dg.InteractionResponse(in)).ID, (<-messages).ID)

	button, _ := post.Button("Accept")
	press := sure(r.Press(r.bo, post.ID, button.CustomID))
	in = <-interactions
	r.no(dg.InteractionRespond(in, &discordgo.InteractionResponse{Type: 7, Data: &discordgo.InteractionResponseData{
		Content: "Accepted", Components: []discordgo.MessageComponent{},
	}}))
	updated := sure(press.Ack(r.ctx)).Message
	same(t, "update", []any{updated.Content, updated.Edited, len(updated.Controls())}, []any{"Accepted", true, 0})

	thread := sure(dg.MessageThreadStart(in.ChannelID, in.Message.ID, "Ann v Bo", 10080))
	board := sure(dg.ChannelMessageSendComplex(thread.ID, &discordgo.MessageSend{
		Embeds: []*discordgo.MessageEmbed{{Image: &discordgo.MessageEmbedImage{URL: "attachment://board.png"}}},
		Files:  []*discordgo.File{{Name: "board.png", Reader: strings.NewReader("picture")}},
	}))
	download := sure(r.client.Get(board.Embeds[0].Image.URL))
	same(t, "download", string(sure(io.ReadAll(download.Body))), "picture")
	r.no(download.Body.Close())
	same(t, "own message comes back", (<-messages).ID, board.ID)

	sure(r.Say(r.ann, r.Threads(r.lobby)[0].ID, "e4"))
	move := <-messages
	same(t, "move", []string{move.Content, move.ChannelID, move.Author.Username}, []string{"e4", thread.ID, "ann"})
	same(t, "history", sure(dg.ChannelMessages(thread.ID, 100, "", board.ID, ""))[0].ID, move.ID)
	same(t, "portal flag", sure(dg.Application("@me")).Flags, 1<<19)

	sure(r.Send(r.bo, r.lobby, Post{Text: "e5", Undecodable: true}))
	same(t, "author of an undecodable message", (<-messages).Author, nil)
}

func TestSyncWaitsForDiscordgoHandlers(t *testing.T) {
	t.Parallel()
	r := newRig(t, Options{MessageContent: true, RateLimits: true})
	var handled atomic.Int64
	r.discordgo(func(*discordgo.Session, *discordgo.MessageCreate) { handled.Add(1) })
	r.SetChaos(Chaos{Delay: 0.3, MaxDelay: 1e6})
	for i := range int64(200) { // more than the payloads allowed in a minute
		sure(r.Say(r.ann, r.lobby, "e4"))
		r.no(r.Sync(r.ctx))
		same(t, "handled", handled.Load(), i+1)
	}
	r.DropNextEvent("")
	sure(r.Say(r.ann, r.lobby, "lost"))
	r.no(r.Sync(r.ctx))
	same(t, "handled after a drop", handled.Load(), 200)
}

func TestDiscordgoResumesAfterReconnect(t *testing.T) {
	t.Parallel()
	r := newRig(t, Options{MessageContent: true})
	down, texts := make(chan bool, 9), make(chan string, 9)
	dg := r.discordgo(
		func(*discordgo.Session, *discordgo.Disconnect) { down <- true },
		func(_ *discordgo.Session, e *discordgo.MessageCreate) { texts <- e.Content },
	)
	r.SendReconnect()
	sure(r.Say(r.ann, r.lobby, "missed"))
	<-down
	r.no(dg.Open())
	same(t, "replayed", <-texts, "missed")
	stats := r.GatewayStats()
	same(t, "identifies and resumes", []int{stats.Identifies, stats.Resumes}, []int{1, 1})
}
