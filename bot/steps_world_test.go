package bot

import (
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/standin"
)

const where = `(#\w+|thread \d+)`

var permissionsByName = map[string]standin.Permissions{
	"View Channel": standin.ViewChannel, "Send Messages": standin.SendMessages, "Attach Files": standin.AttachFiles,
	"Read Message History": standin.ReadHistory, "Create Public Threads": standin.CreatePublicThreads,
	"Send Messages in Threads": standin.SendInThreads, "Embed Links": standin.EmbedLinks, "Connect": standin.Connect,
	"Manage Threads": standin.ManageThreads, "Mention Everyone": standin.MentionEveryone, "Bypass Slowmode": standin.BypassSlowmode,
}

const usualPermissions = standin.InvitePermissions | standin.Connect

// The steps that time, moderators and Discord take.
func init() {
	step(`wait (?:(\d+)d)?(\S*)`, func(c *conversation, args []string) {
		days, _ := strconv.Atoi(args[0])
		rest, err := time.ParseDuration("0s" + args[1])
		c.check(err)
		c.wait(time.Duration(days)*24*time.Hour + rest)
	})
	step(`the bot stops`, func(c *conversation, _ []string) { c.stop() })
	step(`the bot starts`, func(c *conversation, _ []string) { c.start() })
	step(`the bot restarts`, func(c *conversation, _ []string) {
		c.stop()
		c.start()
	})
	// Club and Other are on neighbouring shards.
	step(`the bot starts with (\d+) shards?`, func(c *conversation, args []string) {
		count, _ := strconv.Atoi(args[0])
		c.shardCount = uint32(count)
		c.start()
	})
	step(`the log says (.*)`, func(c *conversation, args []string) {
		if !strings.Contains(c.log.String(), args[0]) {
			c.t.Errorf("the log lacks %q:\n%s", args[0], &c.log)
		}
	})

	step(who+` is now called (.*)`, func(c *conversation, args []string) {
		c.discord.Join(c.guild, c.member(args[0]), standin.Membership{Nick: args[1]})
	})
	step(who+` closes their DMs`, func(c *conversation, args []string) { c.discord.SetDMsClosed(c.member(args[0]), true) })
	step(who+` leaves the server`, func(c *conversation, args []string) { c.discord.Leave(c.guild, c.member(args[0])) })

	step(where+` is deleted`, func(c *conversation, args []string) { c.discord.DeleteChannel(c.place(args[0])) })
	step(where+` is (un)?locked`, func(c *conversation, args []string) { c.discord.SetLocked(c.place(args[0]), args[1] == "") })
	step(where+` is archived`, func(c *conversation, args []string) { c.discord.SetArchived(c.place(args[0]), true) })
	step(`the bot loses (.+) in `+where, func(c *conversation, args []string) {
		c.discord.SetBotPermissions(c.place(args[1]), usualPermissions&^c.permissions(args[0]))
	})
	step(`the bot regains its permissions in `+where, func(c *conversation, args []string) {
		c.discord.SetBotPermissions(c.place(args[0]), usualPermissions)
	})
	step(`Discord drops the next message`, func(c *conversation, _ []string) { c.discord.DropNextEvent("MESSAGE_CREATE") })
	step(`Discord repeats the next message`, func(c *conversation, _ []string) { c.discord.RepeatNextEvent("MESSAGE_CREATE") })
}
