package bot

import (
	"os"
	"strconv"

	"pawnpost/bot/standin"
	"pawnpost/storage/bolt"
)

// The steps of an operator with a backup.
func init() {
	step(`the store is backed up`, func(c *conversation, _ []string) {
		c.stop()
		if c.server != nil {
			c.copyDatabase("", "_backup")
		} else {
			data, err := os.ReadFile(c.storePath)
			c.check(err)
			c.check(os.WriteFile(c.storePath+".backup", data, 0o600))
		}
		c.start()
	})
	step(`the backup is restored`, func(c *conversation, _ []string) {
		if c.server != nil {
			c.copyDatabase("_backup", "")
			return
		}
		c.check(os.Remove(c.storePath))
		_, err := bolt.Restore(c.storePath+".backup", c.storePath, false)
		c.check(err)
	})
	step(`a moderator deletes the boards here, but for the first (\d+) and the last`, func(c *conversation, args []string) {
		kept, _ := strconv.Atoi(args[0])
		boards := c.boardsIn(c.here)
		c.discord.Join(c.guild, c.member("Hal"), standin.Membership{Permissions: standin.ManageMessages})
		for _, board := range boards[kept : len(boards)-1] {
			c.check(c.discord.Delete(c.member("Hal"), board.ID))
		}
		c.shown = c.discord.Cursor()
	})
}
