package standin

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
	c, err := s.takingCommands(member, channel)
	if err != nil {
		return nil, err
	}
	name, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(call.Name), "/"), " ")
	command, err := s.usableCommand(member, c, slashCommand, name)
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

func (s *Server) takingCommands(member ids.Member, id ids.Channel) (*channel, error) {
	c, err := s.writableBy(member, id)
	if err == nil && c.Archived {
		return nil, notAllowed("commands cannot be used in an archived thread")
	}
	return c, err
}

func (s *Server) usableCommand(member ids.Member, c *channel, kind int, name string) (Command, error) {
	for _, command := range s.commandsIn(c.Guild) {
		if command.Name != name || command.Type != kind {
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

type wireResolved struct {
	Users       map[string]wireUser    `json:"users,omitempty"`
	Members     map[string]*wireMember `json:"members,omitempty"`
	Channels    map[string]wireChannel `json:"channels,omitempty"`
	Roles       map[string]wireRole    `json:"roles,omitempty"`
	Attachments map[string]wireFile    `json:"attachments,omitempty"`
	Messages    map[string]wireMessage `json:"messages,omitempty"`
}

// resolve files v under id and returns the option value that refers to it.
func resolve[ID ~uint64, V any](table *map[string]V, id ID, v V) json.RawMessage {
	if *table == nil {
		*table = map[string]V{}
	}
	(*table)[ids.Format(id)] = v
	return encode(ids.Format(id))
}

func (s *Server) optionValue(f *filling, o Option, text string) (json.RawMessage, error) {
	if len(o.Choices) > 0 {
		i := slices.IndexFunc(o.Choices, func(c Choice) bool { return c.Value == text })
		if i < 0 {
			i = slices.IndexFunc(o.Choices, func(c Choice) bool { return c.Name == text })
		}
		if i < 0 {
			return nil, notAllowed("%q is not a choice for option %q", text, o.Name)
		}
		text = o.Choices[i].Value
	}
	switch o.Type {
	case AttachmentOption:
		file := s.keepMemberFile(f.Files[o.Name])
		return resolve(&f.resolved.Attachments, file.ID, s.wireFile(file)), nil
	case UserOption, MentionableOption:
		return s.resolveUser(&f.resolved, f.channel, text)
	case ChannelOption:
		id, _ := ids.Parse[ids.Channel](strings.Trim(text, "<#>"))
		c := s.liveChannel(id)
		if c != nil && c.Guild == f.channel.Guild && (len(o.ChannelKinds) == 0 || slices.Contains(o.ChannelKinds, c.Kind)) {
			return resolve(&f.resolved.Channels, id, s.wireChannel(c)), nil
		}
	case RoleOption:
		id, _ := ids.Parse[RoleID](strings.Trim(text, "<@&>"))
		if g := s.guilds[f.channel.Guild]; g != nil {
			if role, known := s.role(g, id); known {
				return resolve(&f.resolved.Roles, id, role), nil
			}
		}
	default:
		if value := plainValue(o, text); value != nil {
			return value, nil
		}
	}
	return nil, notAllowed("option %q does not take %q", o.Name, text)
}

// plainValue returns nil if text is not of the option's type or is out of its range.
func plainValue(o Option, text string) json.RawMessage {
	const safeInteger = 1<<53 - 1
	switch o.Type {
	case StringOption:
		if n := utf8.RuneCountInString(text); n >= valueOr(o.MinLength, 0) && n <= valueOr(o.MaxLength, 6000) {
			return encode(text)
		}
	case BooleanOption:
		if b, err := strconv.ParseBool(text); err == nil {
			return encode(b)
		}
	default:
		n, err := strconv.ParseFloat(text, 64)
		whole := o.Type == NumberOption || n == math.Trunc(n)
		if err == nil && whole && n >= valueOr(o.MinValue, -safeInteger) && n <= valueOr(o.MaxValue, safeInteger) {
			return encode(n)
		}
	}
	return nil
}

// resolveUser also takes a user from outside the guild, as Discord does for a
// pasted ID. There is then no member to go with the user.
func (s *Server) resolveUser(r *wireResolved, c *channel, text string) (json.RawMessage, error) {
	id, _ := ids.Parse[ids.Member](strings.Trim(text, "<@!>"))
	if s.users[id] == nil {
		return nil, notAllowed("%q is not a user", text)
	}
	if member := s.wireMember(c.Guild, id); member != nil {
		member.Permissions = s.memberPermissions(c, id)
		resolve(&r.Members, id, member)
	}
	return resolve(&r.Users, id, s.wireUser(id)), nil
}
