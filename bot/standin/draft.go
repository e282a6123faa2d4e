package standin

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"pawnpost/storage/ids"
)

// draft is the body of any request that writes a message.
type draft struct {
	Content field[string]  `json:"content"`
	Embeds  field[[]Embed] `json:"embeds"`
	// Null is the same as absent for these two: only [] clears them.
	Components      []Component      `json:"components"`
	Attachments     []draftFile      `json:"attachments"`
	AllowedMentions *allowedMentions `json:"allowed_mentions"`
	Flags           int              `json:"flags"`
	Nonce           json.RawMessage  `json:"nonce"`
	EnforceNonce    bool             `json:"enforce_nonce"`
	Reference       *struct {
		Message         ids.Message `json:"message_id,string"`
		FailIfNotExists *bool       `json:"fail_if_not_exists"`
	} `json:"message_reference"`

	uploads []upload
	route   Route
}

type draftFile struct {
	ID          json.Number `json:"id"`
	Name        string      `json:"filename"`
	Description string      `json:"description"`
	Spoiler     bool        `json:"is_spoiler"`
}

func (r *request) draft(data []byte) (*draft, *refusal) {
	d := &draft{uploads: r.uploads, route: r.route}
	return d, decode(data, d)
}

func (d *draft) ephemeral() bool { return d.Flags&flagEphemeral != 0 }

// nonce is a string or an integer on the wire.
func (d *draft) nonce() string {
	var text string
	if json.Unmarshal(d.Nonce, &text) != nil {
		return string(d.Nonce)
	}
	return text
}

// compose returns base with the draft laid over it, or why Discord would
// refuse that. New files have no IDs until keepUploads.
func (s *Server) compose(c *channel, base Message, d *draft) (Message, *refusal) {
	m, f := base, &form{}
	if d.Content.given {
		m.Content = strings.TrimSpace(d.Content.value)
	}
	if d.Embeds.given {
		m.Embeds = d.Embeds.value
	}
	if d.Components != nil {
		m.Components = d.Components
	}
	m.Files = d.files(f, base.Files)
	allowed := valueOr(d.AllowedMentions, defaultMentions(d.route.byToken()))
	allowed.check(f)
	settable := flagSuppressEmbeds | flagSilent
	if d.route.byToken() {
		settable |= flagEphemeral
	}
	f.require(d.Flags&^settable == 0, "flags", "has a bit that cannot be set here")
	f.text("nonce", d.nonce(), 0, 25)
	checkMessage(f, m)
	if refused := f.refusal(); refused != nil {
		return m, refused
	}
	if m.Content == "" && len(m.Embeds)+len(m.Components)+len(m.Files) == 0 {
		return m, bug(http.StatusBadRequest, 50006, "Cannot send an empty message")
	}
	s.checkLinks(d)
	if d.Content.given {
		m.Mentions = s.mentions(c, m, allowed)
	}
	return m, nil
}

// files appends the uploads to the old files: to all of them, or to those
// that the draft lists if it has a list.
func (d *draft) files(f *form, old []File) []File {
	var kept []File
	if d.Attachments == nil {
		kept = slices.Clone(old)
	}
	fresh := slices.Clone(d.uploads)
	for _, listed := range d.Attachments {
		id, err := ids.Parse[uint64](listed.ID.String())
		if i := slices.IndexFunc(fresh, func(u upload) bool { return u.index == id }); err == nil && i >= 0 {
			u := &fresh[i]
			u.Name, u.AltText, u.Spoiler = cmp.Or(listed.Name, u.Name), listed.Description, listed.Spoiler
		} else if i := slices.IndexFunc(old, func(o File) bool { return o.ID == FileID(id) }); i >= 0 {
			kept = append(kept, old[i])
		} else {
			f.require(false, "attachments", "lists id "+listed.ID.String()+", which is neither an upload nor on the message")
		}
	}
	for _, u := range fresh {
		u.Spoiler = u.Spoiler || strings.HasPrefix(u.Name, "SPOILER_")
		kept = append(kept, u.File)
	}
	return kept
}

func (s *Server) keepUploads(m Message) Message {
	for i, f := range m.Files {
		if f.ID == 0 {
			if s.opts.DiscardFiles {
				f.Data = nil
			}
			m.Files[i] = s.keepFile(f)
		}
	}
	return m
}

// applyEdit is every edit by the bot, whichever route it came by.
func (s *Server) applyEdit(m *message, d *draft) *refusal {
	c := s.channels[m.Channel]
	next, refused := s.compose(c, m.Message, d)
	if refused != nil {
		return refused
	}
	if c.Archived && m.OnlyFor == 0 {
		return threadArchived()
	}
	s.rewrite(m, s.keepUploads(next))
	return nil
}
