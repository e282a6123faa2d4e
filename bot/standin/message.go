package standin

import (
	"time"

	"pawnpost/storage/ids"
)

// Message is a message as it stood when it was read.
type Message struct {
	ID         ids.Message
	Channel    ids.Channel
	Author     ids.Member
	Content    string
	Embeds     []Embed
	Components []Component // the rows; see [Message.Controls]
	Files      []File
	Reactions  []string // the bot's
	ReplyTo    ids.Message
	// Pinged is who was notified when the message was sent.
	Pinged Mentions
	// Mentions is who sees it highlighted now. An edit changes this and not Pinged.
	Mentions Mentions
	// OnlyFor is the one member who sees an ephemeral message.
	OnlyFor ids.Member
	// Interaction is the one that the message answers.
	Interaction ids.Event
	// Loading is true of a deferred response that has not been filled in.
	Loading  bool
	Edited   bool
	EditedAt time.Time
}

// VisibleTo reports whether the message is public or is viewer's own ephemeral one.
func (m Message) VisibleTo(viewer ids.Member) bool { return m.OnlyFor == 0 || m.OnlyFor == viewer }

// Controls returns the buttons and menus in reading order.
func (m Message) Controls() []Component { return controls(m.Components) }

// Button returns the first button with the given label.
func (m Message) Button(label string) (Component, bool) {
	for _, c := range m.Controls() {
		if c.Type == Button && c.Label == label {
			return c, true
		}
	}
	return Component{}, false
}

// Mentions is who a message calls. The stand-in assumes a guild in which
// anyone may mention everyone and every role.
type Mentions struct {
	Members  []ids.Member
	Roles    []RoleID
	Everyone bool // @everyone or @here
}

type (
	// RoleID identifies a role.
	RoleID uint64
	// FileID identifies an attachment.
	FileID uint64
)

// File is an attachment. ID and Size are set by the server.
type File struct {
	ID          FileID
	Name        string
	ContentType string
	AltText     string
	Spoiler     bool
	Size        int
	Data        []byte
}

// Embed is as the bot sent it: an uploaded picture's URL is attachment://name.
type Embed struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Timestamp   string       `json:"timestamp,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
}

// EmbedAuthor is the line above an embed's title.
type EmbedAuthor struct {
	Name    string `json:"name"`
	URL     string `json:"url,omitempty"`
	IconURL string `json:"icon_url,omitempty"`
}

// EmbedFooter is the line at the foot of an embed.
type EmbedFooter struct {
	Text    string `json:"text"`
	IconURL string `json:"icon_url,omitempty"`
}

// EmbedImage is a picture in an embed.
type EmbedImage struct {
	URL string `json:"url"`
}

// EmbedField is a named paragraph in an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// ComponentType is Discord's component type.
type ComponentType int

// The component types that the bot may send.
const (
	Row       ComponentType = 1
	Button    ComponentType = 2
	Menu      ComponentType = 3
	TextInput ComponentType = 4
	UserMenu  ComponentType = 5
	Label     ComponentType = 18
)

// Component is a row, a button, a menu, or a modal's text input or label.
type Component struct {
	Type        ComponentType `json:"type"`
	CustomID    string        `json:"custom_id,omitempty"`
	Label       string        `json:"label,omitempty"`
	Style       int           `json:"style,omitempty"`
	Emoji       *Emoji        `json:"emoji,omitempty"`
	URL         string        `json:"url,omitempty"`
	Disabled    bool          `json:"disabled,omitempty"`
	Placeholder string        `json:"placeholder,omitempty"`
	Options     []MenuOption  `json:"options,omitempty"`
	MinValues   *int          `json:"min_values,omitempty"`
	MaxValues   *int          `json:"max_values,omitempty"`
	MinLength   int           `json:"min_length,omitempty"`
	MaxLength   int           `json:"max_length,omitempty"`
	Required    *bool         `json:"required,omitempty"`
	Value       string        `json:"value,omitempty"`
	Components  []Component   `json:"components,omitempty"` // of a Row
	Component   *Component    `json:"component,omitempty"`  // of a Label
}

// MenuOption is one line of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Emoji is a Unicode emoji in Name, or a custom one with an ID.
type Emoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

func controls(rows []Component) []Component {
	var list []Component
	for _, row := range rows {
		list = append(list, row.Components...)
		if row.Component != nil {
			list = append(list, *row.Component)
		}
	}
	return list
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
