package standin

import (
	"regexp"
	"slices"
	"strings"

	"pawnpost/storage/ids"
)

var mentionPattern = regexp.MustCompile(`<@([!&]?)(\d+)>`)

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

// defaultMentions is what applies when a request has no allowed_mentions.
func defaultMentions(interaction bool) allowedMentions {
	if interaction {
		return allowedMentions{Parse: []string{"users"}}
	}
	return allowedMentions{Parse: []string{"users", "roles", "everyone"}, RepliedUser: true}
}

func (a allowedMentions) check(f *form) {
	f.count("allowed_mentions.users", len(a.Users), 0, 100)
	f.count("allowed_mentions.roles", len(a.Roles), 0, 100)
	for _, kind := range a.Parse {
		f.require(kind == "users" || kind == "roles" || kind == "everyone", "allowed_mentions.parse", "has the unknown kind "+kind)
		both := kind == "users" && len(a.Users) > 0 || kind == "roles" && len(a.Roles) > 0
		f.require(!both, "allowed_mentions", "both parses and lists "+kind)
	}
	for _, id := range slices.Concat(a.Users, a.Roles) {
		_, err := ids.Parse[ids.Member](id)
		f.require(err == nil, "allowed_mentions", "lists something that is not an ID")
	}
}

func (a allowedMentions) allows(kind string, listed []string, id string) bool {
	return slices.Contains(a.Parse, kind) || slices.Contains(listed, id)
}

func mentionedIn(content string) Mentions {
	found := Mentions{Everyone: strings.Contains(content, "@everyone") || strings.Contains(content, "@here")}
	for _, match := range mentionPattern.FindAllStringSubmatch(content, -1) {
		id, err := ids.Parse[uint64](match[2])
		switch {
		case err != nil:
		case match[1] == "&":
			found.Roles = appendNew(found.Roles, RoleID(id))
		default:
			found.Members = appendNew(found.Members, ids.Member(id))
		}
	}
	return found
}

// mentions returns who in c is called by m, as far as allowed lets it.
func (s *Server) mentions(c *channel, m Message, allowed allowedMentions) Mentions {
	written := mentionedIn(m.Content)
	var called Mentions
	for _, id := range written.Members {
		if allowed.allows("users", allowed.Users, ids.Format(id)) && s.present(c, id) {
			called.Members = append(called.Members, id)
		}
	}
	if to := s.messages[m.ReplyTo]; to != nil && allowed.RepliedUser && to.Author != m.Author && s.present(c, to.Author) {
		called.Members = appendNew(called.Members, to.Author)
	}
	if c.Kind == DM {
		return called
	}
	for _, id := range written.Roles {
		role, _ := s.role(s.guilds[c.Guild], id)
		mayPing := role.Mentionable || s.memberPermissions(c, m.Author).Has(MentionEveryone)
		if mayPing && allowed.allows("roles", allowed.Roles, ids.Format(id)) {
			called.Roles = append(called.Roles, id)
		}
	}
	called.Everyone = written.Everyone && slices.Contains(allowed.Parse, "everyone")
	return called
}

func (s *Server) present(c *channel, user ids.Member) bool {
	if c.Kind == DM {
		return user == c.Recipient || user == s.bot
	}
	return s.guilds[c.Guild].has(user)
}

func appendNew[T comparable](list []T, v T) []T {
	if slices.Contains(list, v) {
		return list
	}
	return append(slices.Clip(list), v)
}
