package standin

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func checkCommands(f *form, list []Command) {
	names := map[int][]string{}
	for _, c := range list {
		at := "/" + c.Name
		f.count(at+" type", c.Type, slashCommand, entryPointCommand)
		f.require(!slices.Contains(names[c.Type], c.Name), at, "is registered twice")
		names[c.Type] = append(names[c.Type], c.Name)
		for _, context := range c.Contexts {
			f.count(at+" context", context, 0, 2)
		}
		for _, kind := range c.IntegrationTypes {
			f.count(at+" integration type", kind, 0, 1)
		}
		if c.Type == entryPointCommand {
			f.count(at+" handler", c.Handler, 1, 2)
			continue
		}
		if c.Type != slashCommand {
			f.text(at+" name", c.Name, 1, 32)
			f.require(c.Description == "" && len(c.Options) == 0, at, "is a menu command, so takes no description or options")
			continue
		}
		root := Option{Name: c.Name, Description: c.Description, Options: c.Options, LocalNames: c.LocalNames, LocalDescription: c.LocalDescription}
		f.count("the total length of "+at, checkNaming(f, at, root)+checkOptions(f, at, root), 0, 8000)
	}
	f.count("the number of slash commands", len(names[1]), 0, 100)
	f.count("the number of user commands", len(names[2]), 0, 15)
	f.count("the number of message commands", len(names[messageCommand]), 0, 15)
	f.count("the number of entry points", len(names[entryPointCommand]), 0, 1)
}

// checkNaming returns the length of the longest name plus that of the longest description.
func checkNaming(f *form, at string, o Option) int {
	checkName := func(name string) int {
		f.require(commandName.MatchString(name) && name == strings.ToLower(name), at, "cannot be named "+name)
		return utf8.RuneCountInString(name)
	}
	name, description := checkName(o.Name), f.text(at+" description", o.Description, 1, 100)
	for _, local := range o.LocalNames {
		name = max(name, checkName(local))
	}
	for _, local := range o.LocalDescription {
		description = max(description, f.text(at+" description", local, 1, 100))
	}
	return name + description
}

// checkOptions checks what is inside parent, which has no type if it is the
// command itself, and returns the characters that count towards its total.
func checkOptions(f *form, at string, parent Option) int {
	f.count("the number of options of "+at, len(parent.Options), 0, 25)
	total, optionalSeen, seen := 0, false, map[string]bool{}
	for _, o := range parent.Options {
		at := at + " " + o.Name
		f.count(at+" type", int(o.Type), int(Subcommand), int(AttachmentOption))
		f.require(!seen[o.Name], at, "is named twice")
		f.require(!o.Required || !optionalSeen, at, "is required but follows an optional option")
		f.require(!o.Required || !o.nests(), at, "is a subcommand, so cannot be required")
		f.require(fitsIn(parent, o), at, "cannot be nested here")
		seen[o.Name], optionalSeen = true, optionalSeen || !o.Required
		total += checkNaming(f, at, o) + checkValues(f, at, o) + checkOptions(f, at, o)
	}
	return total
}

func fitsIn(parent, o Option) bool {
	switch parent.Type {
	case 0:
		return o.nests() == parent.Options[0].nests()
	case SubcommandGroup:
		return o.Type == Subcommand
	default:
		return parent.Type == Subcommand && !o.nests()
	}
}

func checkValues(f *form, at string, o Option) int {
	numeric := o.Type == IntegerOption || o.Type == NumberOption
	f.require(!o.Autocomplete || len(o.Choices) == 0, at, "has both choices and autocomplete")
	f.require(numeric || o.Type == StringOption || !o.Autocomplete && len(o.Choices) == 0, at, "is of a type without choices")
	f.count(at+" min_length", valueOr(o.MinLength, 0), 0, 6000)
	f.count(at+" max_length", valueOr(o.MaxLength, 1), 1, 6000)
	for _, c := range o.Choices {
		f.require(c.Numeric == numeric, at, "has a choice of another type")
	}
	return checkChoices(f, at, o.Choices)
}

func checkChoices(f *form, at string, choices []Choice) int {
	f.count("the number of choices of "+at, len(choices), 0, 25)
	total := 0
	for _, c := range choices {
		total += f.text(at+" choice name", c.Name, 1, 100) + f.text(at+" choice value", c.Value, 0, 100)
	}
	return total
}
