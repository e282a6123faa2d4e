package standin

import (
	"encoding/json"
	"slices"

	"pawnpost/storage/ids"
)

// CommandID identifies a registered command.
type CommandID uint64

// Command is a command as the bot registered it.
type Command struct {
	ID          CommandID `json:"id,string,omitempty"`
	Type        int       `json:"type"` // 1 slash, 2 user, 3 message, 4 entry point
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Options     []Option  `json:"options,omitempty"`
	// Permissions, if set, are needed to run it; zero means administrators.
	Permissions      *Permissions      `json:"default_member_permissions,string"`
	Contexts         []int             `json:"contexts"`
	IntegrationTypes []int             `json:"integration_types,omitempty"`
	DMPermission     *bool             `json:"dm_permission,omitempty"`
	LocalNames       map[string]string `json:"name_localizations,omitempty"`
	LocalDescription map[string]string `json:"description_localizations,omitempty"`
	// Handler says who answers an entry point: 1 the bot, 2 Discord.
	Handler int `json:"handler,omitempty"`
}

const (
	slashCommand      = 1
	messageCommand    = 3
	entryPointCommand = 4
)

// OptionType is Discord's command option type.
type OptionType int

// The option types.
const (
	Subcommand OptionType = iota + 1
	SubcommandGroup
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
	MentionableOption
	NumberOption
	AttachmentOption
)

// Option is a command's argument, subcommand or group of subcommands.
type Option struct {
	Type             OptionType        `json:"type"`
	Name             string            `json:"name"`
	Description      string            `json:"description"`
	Required         bool              `json:"required,omitempty"`
	Autocomplete     bool              `json:"autocomplete,omitempty"`
	Choices          []Choice          `json:"choices,omitempty"`
	Options          []Option          `json:"options,omitempty"`
	ChannelKinds     []ChannelKind     `json:"channel_types,omitempty"`
	MinValue         *float64          `json:"min_value,omitempty"`
	MaxValue         *float64          `json:"max_value,omitempty"`
	MinLength        *int              `json:"min_length,omitempty"`
	MaxLength        *int              `json:"max_length,omitempty"`
	LocalNames       map[string]string `json:"name_localizations,omitempty"`
	LocalDescription map[string]string `json:"description_localizations,omitempty"`
}

func (o Option) nests() bool { return o.Type == Subcommand || o.Type == SubcommandGroup }

// Choice is a fixed choice or an autocomplete suggestion.
type Choice struct {
	Name string
	// Value is a number's digits if Numeric.
	Value   string
	Numeric bool
}

type wireChoice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// MarshalJSON writes the choice as Discord does.
func (c Choice) MarshalJSON() ([]byte, error) {
	if c.Numeric {
		return json.Marshal(wireChoice{c.Name, json.RawMessage(c.Value)})
	}
	return json.Marshal(wireChoice{c.Name, encode(c.Value)})
}

// UnmarshalJSON reads a choice whose value is a string or a number.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var w wireChoice
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	*c = Choice{Name: w.Name}
	if json.Unmarshal(w.Value, &c.Value) == nil {
		return nil
	}
	c.Value, c.Numeric = string(w.Value), true
	return json.Unmarshal(w.Value, new(float64))
}

type commandScope struct {
	list      []Command
	creations window
}

// Commands returns the commands that apply in a guild: its own, then the
// global ones. Guild zero gives the global ones alone.
func (s *Server) Commands(guild ids.Guild) []Command {
	defer s.lock()()
	return s.commandsIn(guild)
}

func (s *Server) commandsIn(guild ids.Guild) []Command {
	if guild == 0 {
		return s.scope(0).list
	}
	return slices.Concat(s.scope(guild).list, s.scope(0).list)
}

func (s *Server) scope(guild ids.Guild) *commandScope {
	if s.commands[guild] == nil {
		s.commands[guild] = &commandScope{}
	}
	return s.commands[guild]
}
