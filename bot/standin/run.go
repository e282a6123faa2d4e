package standin

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"pawnpost/storage/ids"
)

// Call is a slash command as a member fills it in.
type Call struct {
	// Name is the command with any subcommand: "challenge", "puzzle daily".
	Name string
	// Options are as typed, and are converted to the registered types. A user
	// or channel is its ID or mention; a choice is its value or its name.
	Options map[string]string
	// Files fills the attachment options.
	Files map[string]File
}

// Run runs a slash command, if it fits one that the bot registered and the
// member may use it there.
func (s *Server) Run(member ids.Member, channel ids.Channel, call Call) (*Interaction, error) {
	return s.call(commandInteraction, member, channel, call, "")
}

// Autocomplete asks for suggestions for the focused option, whose text so far
// is in call.Options. Required options may be missing.
func (s *Server) Autocomplete(member ids.Member, channel ids.Channel, call Call, focused string) (*Interaction, error) {
	return s.call(autocompleteInteraction, member, channel, call, focused)
}

type wireOption struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []wireOption    `json:"options,omitempty"`
}

// filling is one call on its way to becoming a payload.
type filling struct {
	Call
	channel  *channel
	partial  bool
	focused  string
	resolved wireResolved
}

func (s *Server) call(kind interactionType, member ids.Member, channel ids.Channel, call Call, focused string) (*Interaction, error) {
	defer s.lock()()
	c, err := s.writableBy(member, channel)
	if err != nil {
		return nil, err
	}
	if c.Archived {
		return nil, notAllowed("commands cannot be used in an archived thread")
	}
	name, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(call.Name), "/"), " ")
	command, err := s.usableCommand(member, c, name)
	if err != nil {
		return nil, err
	}
	f := &filling{Call: call, channel: c, partial: kind == autocompleteInteraction, focused: focused}
	options, err := s.descend(f, command.Options, strings.Fields(path))
	if err != nil {
		return nil, err
	}
	data := wireData{ID: command.ID, Name: name, Type: slashCommand, Options: options, Resolved: f.resolved}
	return s.interact(&Interaction{kind: kind, member: member, channel: c}, data)
}

func (s *Server) usableCommand(member ids.Member, c *channel, name string) (Command, error) {
	for _, command := range s.commandsIn(c.Guild) {
		if command.Name != name || command.Type != slashCommand {
			continue
		}
		if command.Contexts != nil && !slices.Contains(command.Contexts, contextOf(c)) ||
			command.Contexts == nil && c.Kind == DM && !valueOr(command.DMPermission, true) {
			return command, notAllowed("/%s is not offered in this kind of channel", name)
		}
		if need := command.Permissions; need != nil && c.Kind != DM && !s.guilds[c.Guild].showsAll {
			has := s.memberPermissions(c, member)
			if !has.Has(*need) || *need == 0 && !has.Has(Administrator) {
				return command, notAllowed("user %d lacks the permissions for /%s", member, name)
			}
		}
		return command, nil
	}
	return Command{}, notAllowed("the bot has not registered /%s", name)
}

// descend follows path through the subcommands and fills in the options at its end.
func (s *Server) descend(f *filling, options []Option, path []string) ([]wireOption, error) {
	if len(path) == 0 {
		if slices.ContainsFunc(options, Option.nests) {
			return nil, notAllowed("/%s needs a subcommand", f.Name)
		}
		return s.fill(f, options)
	}
	for _, o := range options {
		if o.Name == path[0] && o.nests() {
			inner, err := s.descend(f, o.Options, path[1:])
			return []wireOption{{Name: o.Name, Type: o.Type, Options: inner}}, err
		}
	}
	return nil, notAllowed("the bot has not registered /%s", f.Name)
}

func (s *Server) fill(f *filling, options []Option) ([]wireOption, error) {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(f.Options)), slices.Sorted(maps.Keys(f.Files))) {
		_, isFile := f.Files[name]
		if !slices.ContainsFunc(options, func(o Option) bool { return o.Name == name && isFile == (o.Type == AttachmentOption) }) {
			return nil, notAllowed("/%s has no option %q that takes this", f.Name, name)
		}
	}
	if f.partial && !slices.ContainsFunc(options, func(o Option) bool { return o.Name == f.focused && o.Autocomplete }) {
		return nil, notAllowed("/%s has no option %q with autocomplete", f.Name, f.focused)
	}
	var filled []wireOption
	for _, o := range options {
		text := strings.TrimSpace(f.Options[o.Name])
		_, isFile := f.Files[o.Name]
		switch {
		case f.partial && o.Name == f.focused:
			filled = append(filled, wireOption{Name: o.Name, Type: o.Type, Value: encode(f.Options[o.Name]), Focused: true})
		case text != "" || isFile:
			value, err := s.optionValue(f, o, text)
			if err != nil {
				return nil, err
			}
			filled = append(filled, wireOption{Name: o.Name, Type: o.Type, Value: value})
		case o.Required && !f.partial:
			return nil, notAllowed("/%s needs the option %q", f.Name, o.Name)
		}
	}
	return filled, nil
}
