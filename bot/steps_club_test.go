package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/storage"
)

// quickEngine searches little and by nodes alone, so that it answers alike on any machine.
type quickEngine struct{ Engine }

type quickSearch struct{ engine.Engine }

func (q quickSearch) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	const nodes = 6000
	r.Limits.Time, r.Limits.Nodes, r.BuiltInNodes = 0, min(cmp.Or(r.Limits.Nodes, nodes), nodes), min(r.BuiltInNodes, nodes)
	return q.Engine.Search(ctx, r)
}

func (quickEngine) Plays(v chess.Variant) bool { return engine.BuiltIn{}.Plays(v) }

func (q quickEngine) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	return quickSearch{q.Engine}.Search(ctx, r)
}

func (q quickEngine) Background(ctx context.Context, job func(engine.Engine) error) error {
	return q.Engine.Background(ctx, func(e engine.Engine) error { return job(quickSearch{e}) })
}

// The steps of club life.
func init() {
	step(who+` is given the roles? (.*)`, func(c *conversation, args []string) {
		var m standin.Membership
		for name := range strings.FieldsSeq(args[1]) {
			m.Roles = append(m.Roles, c.roles[name])
		}
		c.discord.Join(c.guild, c.member(args[0]), m)
	})
	step(`the roles of (.*)`, func(c *conversation, args []string) {
		for name := range strings.FieldsSeq(args[0]) {
			held := []string{name + ":"}
			for _, role := range c.discord.Roles(c.guild, c.member(name)) {
				held = append(held, c.roleName(role))
			}
			c.printf("%s", strings.Join(held, " "))
		}
	})
	step(`the bot may manage roles`, func(c *conversation, _ []string) {
		c.discord.SetBotRole(c.guild, standin.InvitePermissions|standin.ManageRoles)
	})
	step(`(.*) join`, func(c *conversation, args []string) {
		for name := range strings.FieldsSeq(args[0]) {
			c.quietly(func() { c.do("%s presses Join", name) })
		}
	})
	step(`in `+who+`'s game`, func(c *conversation, args []string) { c.here = c.onlyGameOf(args[0]).Home.Channel })
	// Only how the game ends is written down.
	step(who+` (wins|draws) their game`, func(c *conversation, args []string) {
		g, was := c.onlyGameOf(args[0]), c.here
		side, _ := g.Side(c.member(args[0]))
		opponent := g.Players[side.Other()].Name
		c.here = g.Home.Channel
		c.quietly(func() {
			c.do("%s and %s play: e4 e5", g.Players[chess.White].Name, g.Players[chess.Black].Name)
			c.do("%s: /%s", opponent, map[string]string{"wins": "resign", "draws": "draw"}[args[1]])
		})
		if args[1] == "wins" {
			c.do("%s presses Resign", opponent)
		} else {
			c.do("%s presses Accept", args[0])
		}
		c.here = was
	})
	// In each game that is left, whoever comes first in the alphabet wins.
	step(`the rest of the round is played`, func(c *conversation, _ []string) {
		games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
		c.check(err)
		for i, g := range slices.Backward(games) {
			win := func() { c.do("%s wins their game", min(g.Players[0].Name, g.Players[1].Name)) }
			if i > 0 {
				c.quietly(win)
			} else {
				win()
			}
		}
	})
}

func (c *conversation) onlyGameOf(name string) storage.Game {
	games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Member: c.member(name)})
	if c.check(err); len(games) != 1 {
		c.t.Fatalf("%s has %d games, after:\n%s", name, len(games), &c.out)
	}
	return games[0]
}

func (c *conversation) roleName(id standin.RoleID) string {
	for name, role := range c.roles {
		if role == id {
			return name
		}
	}
	return "unknown"
}
