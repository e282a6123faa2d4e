package chat

import (
	"context"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// PostGame is part of [host.Courier]. A game's post points to the game, and later has its result.
func (c *Courier) PostGame(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	v := c.VoiceIn(g.Guild)
	state := v.T("post.on")
	switch {
	case g.Over():
		state = Bold(v.ResultLine(g.Game))
	case g.Home.InThread():
		state = v.T("post.on-in-thread", "Thread", MentionChannel(g.Home.Channel))
	case g.Home.Channel != 0:
		state = v.T("post.on-here")
	}
	var m discord.Message
	call := v.Name
	if host.Arranged(g) && g.Home.Post == 0 {
		call, m.Ping = v.Mention, Ping(g.Players[:]...)
	}
	if g.Home.InThread() && !g.Over() {
		m.Rows = Rows(v.Button("button.follow", discord.Plain, Control{Verb: Follow, Game: g.ID}))
	}
	m.Text = Lines(v.Pairing(g.Game, call), state, Small(v.Occasion(g)))
	return c.PostOrEdit(ctx, n, g.Home.Parent, g.Home.Post, m)
}

// Pairing names both players by call, with their colours.
func (v Voice) Pairing(g game.Game, call func(game.Player) string) string {
	return v.T("post.pairing", "White", call(g.Players[chess.White]), "Black", call(g.Players[chess.Black]))
}

// Occasion says what kind of game it is.
func (v Voice) Occasion(g storage.Game) (occasion string) {
	for _, f := range v.features.list {
		if f.Occasion != nil && occasion == "" {
			occasion = f.Occasion(v, g)
		}
	}
	if occasion != "" {
		return occasion
	}
	giver, _ := g.OddsGiver()
	return Joined(" · ", v.TermsLine(g.Terms, g.Line.Start()), v.OddsTerm(g.Terms.Odds, v.Name(g.Players[giver])), Looks{Voice: v}.GivenTerm(g.GivenLine()))
}

// TermsLine lists the time control, and whatever else sets a game apart.
func (v Voice) TermsLine(t game.Terms, start chess.Position) string {
	parts := []string{v.Capitalised(v.DescribeControl(t.Control))}
	add := func(holds bool, id i18n.ID) {
		if holds {
			parts = append(parts, v.T(id))
		}
	}
	add(t.Rated, "terms.rated")
	add(!t.Rated, "terms.unrated")
	if start.Variant() != chess.Standard {
		parts = append(parts, v.VariantName(start.Variant()))
	}
	add(!start.IsStart() && t.Odds == "", "terms.set-position")
	add(t.ClaimTimeout && !t.Control.IsNone(), "terms.claim")
	add(t.Strict, "terms.strict")
	return strings.Join(parts, " · ")
}
