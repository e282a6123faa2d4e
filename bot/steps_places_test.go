package bot

import (
	"cmp"
	"strings"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

var kindsByName = map[string]standin.ChannelKind{
	"forum": standin.Forum, "media": standin.Media, "announcement": standin.Announcement, "stage": standin.Stage,
	"category": standin.Category,
}

func (c *conversation) permissions(names string) (all standin.Permissions) {
	for name := range strings.SplitSeq(names, " and ") {
		if all |= permissionsByName[name]; permissionsByName[name] == 0 {
			c.t.Fatalf("unknown permission %q", name)
		}
	}
	return all
}

// The steps that set up channels and roles.
func init() {
	step(`#(\w+) is a new (\w+) channel`, func(c *conversation, args []string) {
		c.channels["#"+args[0]] = c.discord.AddChannel(c.guild, args[0], kindsByName[args[1]])
	})
	step(`#(\w+) is a new post in `+where, func(c *conversation, args []string) {
		c.channels["#"+args[0]] = c.discord.AddPost(c.place(args[1]), args[0])
	})
	// The name is a member's, a role's or "everyone". Each step replaces their overwrite there.
	step(where+` (denies|allows) (\w+) (.+)`, func(c *conversation, args []string) {
		o := standin.Overwrite{Member: c.members[args[2]], Deny: c.permissions(args[3])}
		if o.Member == 0 {
			o.Role = cmp.Or(c.roles[args[2]], standin.RoleID(c.guild))
		}
		if args[1] == "allows" {
			o.Allow, o.Deny = o.Deny, 0
		}
		c.discord.SetOverwrite(c.place(args[0]), o)
	})
	step(`the bot gains (.+) in `+where, func(c *conversation, args []string) {
		c.discord.SetBotPermissions(c.place(args[1]), usualPermissions|c.permissions(args[0]))
	})
	step(where+` has a slowmode of (\w+)(?:, and of (\w+) in new threads)?`, func(c *conversation, args []string) {
		here, err := time.ParseDuration(args[1])
		c.check(err)
		threads, err := time.ParseDuration("0s" + args[2])
		c.check(err)
		c.discord.SetSlowmode(c.place(args[0]), here, threads)
	})
	step(`(\w+) (can|cannot) be mentioned`, func(c *conversation, args []string) {
		c.discord.SetMentionable(c.guild, c.roles[args[0]], args[1] == "can")
	})
	step(who+` mentions the bot's role with: (.*)`, func(c *conversation, args []string) {
		_, err := c.discord.Say(c.member(args[0]), c.here, "<@&"+ids.Format(c.discord.BotRole(c.guild))+"> "+args[1])
		c.check(err)
	})
	step(`the store has `+where+` as the daily channel`, func(c *conversation, args []string) {
		s, err := c.store.Server(c.ctx, c.guild)
		c.check(err)
		s.Daily.Channel = c.place(args[0])
		c.check(c.store.Commit(c.ctx, storage.Change{Servers: []storage.Server{s}}))
	})
}
