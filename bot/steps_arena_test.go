package bot

import (
	"strconv"
	"strings"

	"pawnpost/bot/internal/i18n/i18ntest"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The steps of an arena, whose threads hold one game after another.
func init() {
	step(who+`'s game gets under way`, func(c *conversation, args []string) {
		g, was := c.onlyGameOf(args[0]), c.here
		c.here = g.Home.Channel
		c.quietly(func() { c.do("%s and %s play: e4 e5", g.Players[chess.White].Name, g.Players[chess.Black].Name) })
		c.here = was
	})
	// The member's finished games count from 1.
	step(`Ida rules on `+who+`'s game (\d+): (.*)`, func(c *conversation, args []string) {
		games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Member: c.member(args[0]), Finished: true})
		c.check(err)
		number, _ := strconv.Atoi(args[1])
		c.quietly(func() { c.do("Ida: /admin %s game:%s", args[2], ids.Format(games[len(games)-number].ID)) })
		c.do("Ida presses Confirm")
	})
	step(`the games in progress`, func(c *conversation, _ []string) {
		games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
		c.check(err)
		var pairs []string
		for _, g := range games {
			pairs = append(pairs, g.Players[chess.White].Name+"-"+g.Players[chess.Black].Name)
		}
		c.printf("%d: %s", len(games), strings.Join(pairs, " "))
	})
	step(`a moderator deletes the arena's standings`, func(c *conversation, _ []string) {
		c.discord.Join(c.guild, c.member("Hal"), standin.Membership{Permissions: standin.ManageMessages})
		post := c.newest(0, 0, func(m standin.Message) bool {
			return strings.Contains(i18ntest.English(m.Content), "Press **Join** to play.")
		})
		c.check(c.discord.Delete(c.member("Hal"), post.ID))
	})
}
