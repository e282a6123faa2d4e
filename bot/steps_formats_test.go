package bot

import "pawnpost/storage/ids"

// The steps about the roles of a team match.
func init() {
	step(`the role (\w+) is renamed (\w+)`, func(c *conversation, args []string) {
		c.roles[args[1]] = c.roles[args[0]]
		delete(c.roles, args[0])
		c.discord.RenameRole(c.guild, c.roles[args[1]], args[1])
	})
	step(`the role (\w+) is deleted`, func(c *conversation, args []string) { c.discord.DeleteRole(c.guild, c.roles[args[0]]) })
	step(who+` opens a match against everyone: (.*)`, func(c *conversation, args []string) {
		c.do("%s: /tournament create %s opponent:<@&%s>", args[0], args[1], ids.Format(c.guild))
	})
}
