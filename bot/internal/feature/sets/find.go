package sets

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
)

// tidy returns a name as it is kept.
func tidy(name string) string {
	return norm.NFC.String(strings.Join(strings.Fields(chat.Plain(name)), " "))
}

func (s set) isCalled(name string) bool { return strings.EqualFold(s.Value.Name, tidy(name)) }

// label tells apart the sets of several authors.
func (s set) label(v chat.Voice) string { return s.Value.Name + " · " + v.PlainName(s.author()) }

func (s set) managedBy(c *chat.Call) bool { return s.author().ID == c.User.ID || c.ByAdmin() }

// own returns the member's own set that the option set names.
func (f *feature) own(ctx context.Context, c *chat.Call) (set, error) {
	sets, err := f.setsOf(ctx, c.Guild, c.User.ID)
	if err != nil {
		return set{}, err
	}
	if i := slices.IndexFunc(sets, func(s set) bool { return s.isCalled(c.Text("set")) }); i >= 0 {
		return sets[i], nil
	}
	return set{}, c.Refuse("sets.no-such-set", "Name", chat.Escape(c.Text("set")))
}

// managed returns the set that a control or the option set names, if the member is its author or an admin.
func (f *feature) managed(ctx context.Context, c *chat.Call) (set, error) {
	if c.Kind == discord.Component {
		s, err := f.load(ctx, c.Guild, part(c.Control.Detail, 0))
		if err == nil && !s.managedBy(c) {
			err = errNotAuthor
		}
		return s, err
	}
	s, notOwn := f.own(ctx, c)
	if _, worded := errors.AsType[chat.Said](notOwn); !worded || !c.ByAdmin() {
		return s, notOwn
	}
	// Discord sends a suggestion's label in place of its value once that has been edited.
	text := c.Text("set")
	sets, err := f.setsOf(ctx, c.Guild, 0)
	sets = slices.DeleteFunc(sets, func(s set) bool {
		return string(s.Key) != text && !s.isCalled(text) && !strings.EqualFold(s.label(c.Voice), tidy(text))
	})
	switch {
	case err != nil:
		return s, err
	case len(sets) == 0:
		return s, notOwn
	case len(sets) > 1:
		return s, c.Refuse("sets.which-set")
	}
	return sets[0], nil
}

// managing gives a handler the set that is managed.
func (f *feature) managing(run func(context.Context, *chat.Call, set) (chat.Answer, error)) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		s, err := f.managed(ctx, c)
		if err != nil {
			return nil, err
		}
		return run(ctx, c, s)
	}
}

// setsManaged returns the member's own sets and then, for an admin, everyone else's.
func (f *feature) setsManaged(ctx context.Context, c *chat.Call) ([]set, error) {
	own, err := f.setsOf(ctx, c.Guild, c.User.ID)
	if err != nil || !c.ByAdmin() {
		return own, err
	}
	all, err := f.setsOf(ctx, c.Guild, 0)
	return append(own, slices.DeleteFunc(all, func(s set) bool { return s.author().ID == c.User.ID })...), err
}

func (f *feature) suggestOwn(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	sets, err := f.setsOf(ctx, c.Guild, c.User.ID)
	return suggestions(c, sets), err
}

func (f *feature) suggestManaged(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	sets, err := f.setsManaged(ctx, c)
	return suggestions(c, sets), err
}

func suggestions(c *chat.Call, sets []set) (choices []discord.Choice) {
	for _, s := range sets {
		choice := discord.Choice{Label: s.Value.Name, Value: s.Value.Name}
		if s.author().ID != c.User.ID {
			choice = discord.Choice{Label: s.label(c.Voice), Value: string(s.Key)}
		}
		choices = append(choices, choice)
	}
	return chat.Matching(choices, c.Text("set"))
}
