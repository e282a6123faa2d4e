package bot

import (
	"fmt"
	"testing"

	"pawnpost/bot/internal/released"
	"pawnpost/bot/standin"
)

func TestReleasedCommands(t *testing.T) {
	t.Parallel()
	w := newWorld(t, true)
	w.start()
	w.check(w.discord.Wait(w.ctx, func() bool { return len(w.discord.Commands(w.guild)) > 0 }))
	var now []released.Entry
	for _, c := range w.discord.Commands(w.guild) {
		name := "/" + c.Name
		if c.Type != 1 {
			name = fmt.Sprintf("%q of type %d", c.Name, c.Type)
		}
		now = append(now, released.Entry{Name: name, Traits: released.Traits{
			"type": commandShape(c.Options), released.Has: commandPlaces(c), released.Needs: permissionBits(c.Permissions),
		}})
		now = append(now, optionEntries(name, c.Options)...)
	}
	released.Hold(t, "commands", now)
}

// commandShape tells a command that can be run from one that only holds subcommands.
func commandShape(options []standin.Option) string {
	if len(options) > 0 && options[0].Type <= standin.SubcommandGroup {
		return "group"
	}
	return "command"
}

func commandPlaces(c standin.Command) string {
	places := []string{"server", "dm", "private"}
	if len(c.Contexts) == 0 {
		return released.List(places)
	}
	var offered []string
	for _, context := range c.Contexts {
		offered = append(offered, places[context])
	}
	return released.List(offered)
}

func permissionBits(needed *standin.Permissions) string {
	if needed == nil {
		return ""
	} else if *needed == 0 {
		return "administrator"
	}
	var bits []string
	for bit := range 64 {
		if *needed&(1<<bit) != 0 {
			bits = append(bits, fmt.Sprint("bit", bit))
		}
	}
	return released.List(bits)
}

var optionTypes = map[standin.OptionType]string{
	standin.StringOption: "text", standin.IntegerOption: "integer", standin.BooleanOption: "boolean", standin.UserOption: "user",
	standin.ChannelOption: "channel", standin.RoleOption: "role", standin.MentionableOption: "mentionable",
	standin.NumberOption: "number", standin.AttachmentOption: "file",
}

// everyChannelKind is what a channel option offers in a server if it lists none.
var everyChannelKind = []standin.ChannelKind{0, 2, 4, 5, 10, 11, 12, 13, 15, 16}

func optionEntries(command string, options []standin.Option) (entries []released.Entry) {
	for _, o := range options {
		name := command + " " + o.Name
		if o.Type <= standin.SubcommandGroup {
			entries = append(entries, released.Entry{Name: name, Traits: released.Traits{"type": commandShape(o.Options)}})
			entries = append(entries, optionEntries(name, o.Options)...)
			continue
		}
		var values []string
		for _, choice := range o.Choices {
			values = append(values, choice.Value)
		}
		if o.Type == standin.ChannelOption && len(o.ChannelKinds) == 0 {
			o.ChannelKinds = everyChannelKind
		}
		// No type of option has both kinds of bound, or both kinds of list.
		entries = append(entries, released.Entry{Name: name + ":", Traits: released.Traits{
			"type": optionTypes[o.Type], "autocomplete": released.Flag(o.Autocomplete), released.Required: released.Flag(o.Required),
			released.Min: boundText(o.MinValue) + boundText(o.MinLength), released.Max: boundText(o.MaxValue) + boundText(o.MaxLength),
			released.Only: released.List(values) + released.List(o.ChannelKinds),
		}})
	}
	return entries
}

func boundText[N int | float64](bound *N) string {
	if bound == nil {
		return ""
	}
	return fmt.Sprint(*bound)
}
