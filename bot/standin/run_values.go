package standin

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pawnpost/storage/ids"
)

type wireResolved struct {
	Users       map[string]wireUser    `json:"users,omitempty"`
	Members     map[string]*wireMember `json:"members,omitempty"`
	Channels    map[string]wireChannel `json:"channels,omitempty"`
	Roles       map[string]wireRole    `json:"roles,omitempty"`
	Attachments map[string]wireFile    `json:"attachments,omitempty"`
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
