package standin

import (
	"fmt"
	"net/url"
	"slices"
	"time"

	"pawnpost/storage/ids"
)

const (
	flagSuppressEmbeds = 1 << 2
	flagHasThread      = 1 << 5
	flagEphemeral      = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12

	typeReply       = 19
	typeCommand     = 20
	typeMenuCommand = 23
)

type wireFile struct {
	ID          FileID `json:"id,string"`
	Name        string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
}

func (s *Server) wireFile(f File) wireFile {
	expires := s.now().Add(24 * time.Hour).Unix()
	link := fmt.Sprintf("%s/attachments/%d/%s?ex=%x", s.URL(), f.ID, url.PathEscape(f.Name), expires)
	return wireFile{f.ID, f.Name, f.AltText, f.ContentType, f.Size, link, link}
}

type wireReference struct {
	Message ids.Message `json:"message_id,string"`
	Channel ids.Channel `json:"channel_id,string"`
	Guild   ids.Guild   `json:"guild_id,string,omitempty"`
}

type wireDeletion struct {
	Message ids.Message `json:"id,string"`
	Channel ids.Channel `json:"channel_id,string"`
	Guild   ids.Guild   `json:"guild_id,string,omitempty"`
}

type wireCause struct {
	ID   ids.Event       `json:"id,string"`
	Type interactionType `json:"type"`
	User wireUser        `json:"user"`
}

type wireMessage struct {
	ID          ids.Message   `json:"id,string"`
	Channel     ids.Channel   `json:"channel_id,string"`
	Guild       ids.Guild     `json:"guild_id,string,omitempty"`
	Type        int           `json:"type"`
	Flags       int           `json:"flags"`
	Author      wireUser      `json:"author"`
	Member      *wireMember   `json:"member,omitempty"`
	Content     string        `json:"content"`
	Embeds      []Embed       `json:"embeds"`
	Components  []Component   `json:"components"`
	Attachments []wireFile    `json:"attachments"`
	Mentions    []wireUser    `json:"mentions"`
	Roles       []string      `json:"mention_roles"`
	Everyone    bool          `json:"mention_everyone"`
	Timestamp   time.Time     `json:"timestamp"`
	EditedAt    *time.Time    `json:"edited_timestamp"`
	Nonce       string        `json:"nonce,omitempty"`
	Webhook     ids.Member    `json:"webhook_id,string,omitempty"`
	Cause       wireCause     `json:"interaction_metadata,omitzero"`
	Reference   wireReference `json:"message_reference,omitzero"`
	Referenced  *wireMessage  `json:"referenced_message,omitempty"`
	Thread      *wireChannel  `json:"thread,omitempty"`
}

// wireMessageEvent adds what only the gateway says about a message.
func (s *Server) wireMessageEvent(m *message, contentIntent bool) wireMessage {
	w := s.wireMessage(m, contentIntent)
	w.Guild, w.Nonce = s.channels[m.Channel].Guild, m.nonce
	w.Member = s.wireMember(w.Guild, m.Author)
	return w
}

func (s *Server) wireMessage(m *message, contentIntent bool) wireMessage {
	w := s.wireMessageAlone(m, contentIntent)
	if to := s.liveMessage(m.ReplyTo); to != nil {
		w.Referenced = new(s.wireMessageAlone(to, contentIntent))
	}
	return w
}

func (s *Server) wireMessageAlone(m *message, contentIntent bool) wireMessage {
	w := wireMessage{
		ID: m.ID, Channel: m.Channel, Author: s.wireUser(m.Author), Timestamp: m.ID.Event().Time(),
		Embeds: []Embed{}, Components: []Component{}, Attachments: []wireFile{},
		Mentions: []wireUser{}, Roles: []string{}, Everyone: m.Mentions.Everyone,
	}
	if contentIntent || s.alwaysReadable(m) {
		w.Content, w.Components = m.Content, listOf(m.Components)
		w.Embeds, w.Attachments = s.wirePictures(m.Message)
	}
	for _, id := range m.Mentions.Members {
		w.Mentions = append(w.Mentions, s.wireUser(id))
	}
	for _, id := range m.Mentions.Roles {
		w.Roles = append(w.Roles, ids.Format(id))
	}
	if m.Edited {
		w.EditedAt = new(m.EditedAt.UTC())
	}
	if m.ReplyTo != 0 {
		w.Type, w.Reference = typeReply, wireReference{m.ReplyTo, m.Channel, s.channels[m.Channel].Guild}
	}
	if in := m.cause; in != nil {
		w.Webhook, w.Cause = s.bot, wireCause{in.id, in.kind, s.wireUser(in.member)}
		if in.target != nil {
			w.Type = typeMenuCommand
		} else if in.kind == commandInteraction {
			w.Type = typeCommand
		}
	}
	if m.OnlyFor != 0 {
		w.Flags |= flagEphemeral
	}
	if m.Loading {
		w.Flags |= flagLoading
	}
	if thread := s.liveChannel(ids.Channel(m.ID)); thread != nil {
		w.Flags |= flagHasThread
		w.Thread = new(s.wireChannel(thread))
	}
	return w
}

// wirePictures gives embeds the links of the files that they show. Discord
// leaves those files out of the attachments.
func (s *Server) wirePictures(m Message) ([]Embed, []wireFile) {
	embeds, files := listOf(slices.Clone(m.Embeds)), []wireFile{}
	for _, f := range m.Files {
		w, shown := s.wireFile(f), false
		for i := range embeds {
			for _, link := range embeds[i].pictures() {
				if *link == attachmentScheme+f.Name {
					*link, shown = w.URL, true
				}
			}
		}
		if !shown {
			files = append(files, w)
		}
	}
	return embeds, files
}

const attachmentScheme = "attachment://"

func (e *Embed) pictures() []*string {
	return []*string{&e.Image.URL, &e.Thumbnail.URL, &e.Author.IconURL, &e.Footer.IconURL}
}
