package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxAllowedChannels = 25
	maxBands           = 10
)

// adminRoutes guards every subcommand of /admin.
func (b *shardBot) adminRoutes(r *routes) {
	subcommands := append([]command{b.adminDaily(), b.adminSettings(), b.adminChannels(), b.adminRoles()}, b.arbiterCommands()...)
	for i := range subcommands {
		subcommands[i].run = adminsOnly(subcommands[i].run)
	}
	r.add(command{name: "admin", description: "Set the bot up for this server", needs: discord.ManageServer, subcommands: subcommands})
}

func (c *call) byAdmin() bool { return c.Permissions.Has(discord.ManageServer) }

// adminsOnly checks for itself, since a server can show a command to anyone.
func adminsOnly(run handler) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		if !c.byAdmin() {
			return reply(view.AdminsOnly())
		}
		return run(ctx, c)
	}
}

func (c *call) givesAny(options []option) bool {
	return slices.ContainsFunc(options, func(o option) bool { return c.Text(o.Name) != "" })
}

// clubCommand shows the server's settings, after the change that its options ask for.
func (b *shardBot) clubCommand(name, description string, change func(*call, *storage.Club) error, options ...option) command {
	return command{name: name, description: description, options: options, run: func(ctx context.Context, c *call) (answer, error) {
		if !c.givesAny(options) {
			s, err := b.host.Server(ctx, c.Guild)
			return reply(view.ClubSettings(s.Club), err)
		}
		club, err := b.host.SetClub(ctx, c.request, func(club *storage.Club) error { return change(c, club) })
		return reply(view.ClubSettings(club), err)
	}}
}

func (b *shardBot) adminSettings() command {
	return b.clubCommand("settings", "See or change the default time, the vacation allowance and the results channel",
		func(c *call, club *storage.Club) (err error) {
			if days, given := c.Int("vacation_days"); given {
				club.Vacation, club.HasVacation = time.Duration(max(days, 0))*game.Day, true
			}
			if c.ChannelNamed("results") != 0 {
				club.ResultsTrouble = ""
			}
			if club.Results = cmp.Or(c.ChannelNamed("results"), club.Results); c.Text("post_results") == "off" {
				club.Results = 0
			}
			if c.Text("time") != "" {
				club.Control, err = c.timeControl(host.DefaultControl(*club))
				club.HasControl = true
			}
			return err
		},
		timeOption("The time control of a challenge that names none"),
		integerOption("vacation_days", "How many days of vacation each member has in a year", 0, 366),
		kindOption(discord.ChannelOption, "results", "A channel to post every result in"),
		choiceOption("post_results", "Stop posting results", "off"))
}

func (b *shardBot) adminChannels() command {
	return b.clubCommand("channels", "Keep games or puzzles to some channels",
		func(c *call, club *storage.Club) error {
			if c.NamesCategory("allow") {
				return said(view.CategoryIsNoChannel())
			}
			for use, allowed := range map[string]*[]ids.Channel{"games": &club.GameChannels, "puzzles": &club.PuzzleChannels} {
				if cmp.Or(c.Text("for"), use) != use {
					continue
				}
				added := c.ParentNamed("allow")
				*allowed = slices.DeleteFunc(*allowed, func(id ids.Channel) bool {
					return id == added || id == c.ParentNamed("remove") || c.Text("reset") != ""
				})
				if added != 0 {
					*allowed = append(*allowed, added)
				}
				if len(*allowed) > maxAllowedChannels {
					return said(view.TooManySet(maxAllowedChannels, "channel"))
				}
			}
			return nil
		},
		kindOption(discord.ParentOption, "allow", "A channel to add. Until there is one, every channel is allowed"),
		kindOption(discord.ParentOption, "remove", "A channel to take off the list"),
		choiceOption("for", "Which list to change. The default is both", "games", "puzzles"),
		choiceOption("reset", "Empty the list", "everywhere"))
}

func (b *shardBot) adminRoles() command {
	cmd := b.clubCommand("roles", "Give members a role by their rating", changeBands,
		kindOption(discord.RoleOption, "role", "A role to give"),
		integerOption("min_rating", "The lowest rating that gets it", 0, 4000),
		kindOption(discord.RoleOption, "remove", "A role to stop giving, and to take back"))
	set := cmd.run
	cmd.run = b.slowly(func(ctx context.Context, c *call) (answer, error) {
		respond, err := set(ctx, c)
		if err == nil && c.givesAny(cmd.options) {
			err = b.host.GiveBands(ctx, c.Guild)
		}
		return respond, err
	})
	return cmd
}

// changeBands takes only harmless roles, since two members can win each other any rating.
func changeBands(c *call, club *storage.Club) error {
	role, removed := c.RoleNamed("role"), c.RoleNamed("remove")
	least, given := c.Int("min_rating")
	switch {
	case !c.Permissions.Has(discord.ManageRoles):
		return said(view.NeedsManageRoles(false))
	case given != (role != 0) || role == ids.Role(c.Guild):
		return said(view.IncompleteBand())
	case given && c.RoleIsPowerful("role"):
		return said(view.PowerfulRole())
	case given && !c.AppPermissions.Has(discord.ManageRoles):
		return said(view.NeedsManageRoles(true))
	}
	club.Bands = slices.DeleteFunc(club.Bands, func(b storage.Band) bool { return b.Role == role || b.Role == removed || given && b.Least == least })
	if given {
		club.Bands = append(club.Bands, storage.Band{Role: role, Least: least})
	}
	if slices.SortFunc(club.Bands, func(a, b storage.Band) int { return a.Least - b.Least }); len(club.Bands) > maxBands {
		return said(view.TooManySet(maxBands, "rating role"))
	}
	return nil
}
