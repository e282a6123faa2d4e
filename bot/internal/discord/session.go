package discord

import (
	"runtime"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// session is one gateway session, which may span several connections.
type session struct {
	identity wireIdentify
	// id and bot come with READY.
	id  string
	bot ids.Member
	// handled is the sequence number of the last event that has been passed on.
	handled atomic.Int64

	url, resumeURL string
	// dials and failedResumes count from the last connection that worked.
	dials, failedResumes int
}

// wireIdentify stands in for discordgo's, which has the deprecated names for its properties.
type wireIdentify struct {
	Token      string            `json:"token"`
	Properties map[string]string `json:"properties"`
	Shard      [2]uint32         `json:"shard,omitzero"`
	Intents    discordgo.Intent  `json:"intents"`
}

type wireResume struct {
	Token    string `json:"token"`
	Session  string `json:"session_id"`
	Sequence int64  `json:"seq"`
}

func newSession(token, url string, share storage.Share, readsMessages bool) *session {
	identity := wireIdentify{
		Token: token, Intents: discordgo.IntentGuilds | discordgo.IntentGuildMessages,
		Properties: map[string]string{"os": runtime.GOOS, "browser": "pawnpost", "device": "pawnpost"},
	}
	if share.ID == 0 {
		identity.Intents |= discordgo.IntentDirectMessages
	}
	if share.Count > 1 {
		identity.Shard = [2]uint32{uint32(share.ID), share.Count}
	}
	if readsMessages {
		identity.Intents |= discordgo.IntentMessageContent
	}
	return &session{identity: identity, url: url}
}

func (s *session) readsMessages() bool { return s.identity.Intents&discordgo.IntentMessageContent != 0 }

func (s *session) resumable() bool { return s.id != "" }

// nextURL prefers the resume URL, but not for ever: that host may be gone.
func (s *session) nextURL() string {
	s.dials++
	if s.resumeURL == "" || s.dials%3 == 0 {
		return s.url
	}
	return s.resumeURL
}
