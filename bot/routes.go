package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/view"
)

// handler does what a member asked, in its channel's queue, and returns how to answer.
// An error that is a game.Refusal is worded for them.
type handler func(context.Context, *call) (answer, error)

// suggester completes the option that a member is typing. It only reads.
type suggester func(context.Context, *call) ([]discord.Choice, error)

// routes holds every command and control.
type routes struct {
	commands []discord.Command
	// byName is keyed as "move" or "conditional add".
	byName map[string]handler
	// public holds the commands that the whole channel sees the answer to.
	public map[string]bool
	// inDMs holds the commands that also work in the bot's DM.
	inDMs map[string]bool
	// suggesters is keyed by command and option, as "move game".
	suggesters map[string]suggester
	byVerb     map[view.Verb]handler
}

// command is a slash command with what serves it.
type command struct {
	name, description string
	options           []option
	run               handler
	public, inDMs     bool
	subcommands       []command
	// needs hides the command from other members.
	needs discord.Permissions
}

// option autocompletes if it has a suggester.
type option struct {
	discord.Option
	suggest suggester
}

func (b *shardBot) newRoutes() routes {
	r := routes{byName: map[string]handler{}, public: map[string]bool{}, inDMs: map[string]bool{}, suggesters: map[string]suggester{}, byVerb: map[view.Verb]handler{}}
	for _, family := range [...]func(*routes){
		b.challengeRoutes, b.moveRoutes, b.actionRoutes, b.lookRoutes,
		b.conditionalRoutes, b.vacationRoutes, b.settingsRoutes, b.puzzleRoutes, b.adminRoutes,
		b.learnRoutes, b.computerRoutes, b.reviewRoutes, b.ratingRoutes, b.tournamentRoutes, b.voteRoutes, b.rulingRoutes,
	} {
		family(&r)
	}
	return r
}

// servesInDM reports whether a call needs no server.
func (r *routes) servesInDM(c *call) bool {
	return r.inDMs[c.Command] || c.control.Verb == view.ConfirmForget || c.control.Verb == view.Dismiss
}

func (r *routes) add(commands ...command) {
	for _, c := range commands {
		r.commands = append(r.commands, r.describe(c.name, c))
	}
}

func (r *routes) describe(path string, c command) discord.Command {
	described := discord.Command{Name: c.name, Description: c.description, Needs: c.needs, InDMs: c.inDMs}
	r.byName[path], r.public[path], r.inDMs[path] = c.run, c.public, c.inDMs
	for _, o := range c.options {
		o.Autocomplete = o.suggest != nil
		r.suggesters[path+" "+o.Name] = o.suggest
		described.Options = append(described.Options, o.Option)
	}
	for _, sub := range c.subcommands {
		described.Subcommands = append(described.Subcommands, r.describe(path+" "+sub.name, sub))
	}
	return described
}

func textOption(name, description string, maxLength int) option {
	return option{Option: discord.Option{Name: name, Description: description, MaxLength: maxLength}}
}

func choiceOption(name, description string, values ...string) option {
	o := option{Option: discord.Option{Name: name, Description: description}}
	for _, value := range values {
		o.Choices = append(o.Choices, discord.Choice{Label: value, Value: value})
	}
	return o
}

func kindOption(kind discord.OptionKind, name, description string) option {
	return option{Option: discord.Option{Name: name, Description: description, Kind: kind}}
}

func boolOption(name, description string) option {
	return kindOption(discord.BoolOption, name, description)
}

func memberOption(name, description string) option {
	return kindOption(discord.MemberOption, name, description)
}

func integerOption(name, description string, least, most int) option {
	return option{Option: discord.Option{Name: name, Description: description, Kind: discord.IntegerOption, Min: least, Max: most}}
}

func (o option) required() option {
	o.Required = true
	return o
}

func (o option) suggesting(suggest suggester) option {
	o.suggest = suggest
	return o
}
