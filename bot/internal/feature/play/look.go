package play

import (
	"bytes"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/chess/pgn"
)

// gifPerPly is about what a ply adds to a GIF.
const gifPerPly fair.Bytes = 5500

func (f *feature) board(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err == nil {
		g, err = f.Host.Look(ctx, c.Request, g.ID)
	}
	if err != nil {
		return nil, err
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	return chat.Reply(chat.PrivateBoard(s, c))
}

func (f *feature) pgn(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = pgn.Write(&file, c.PGNRecord(g))
	m := c.Say("play.pgn", "Game", chat.Escape(c.Versus(g.Game)))
	m.Files = []discord.File{{Name: chat.FileName(g.Game) + ".pgn", Data: file.Bytes()}}
	return chat.Reply(m, err)
}

// shareReplay posts the GIF of a game.
const shareReplay chat.Verb = "sharegif"

// replay animates a game, from the viewer's side if they play in it. It also serves shareReplay.
func (f *feature) replay(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	}
	s, err := f.Scene(ctx, c, g)
	if err == nil {
		err = c.Reserve(gifPerPly * fair.Bytes(g.Line.Len()))
	}
	if err != nil {
		return nil, err
	}
	if g.Line.Len() == 0 {
		return c.ReplyWithFiles(c.Say("play.nothing-to-replay"))
	}
	shared := c.Control.Verb == shareReplay
	if shared {
		s.Voice = f.VoiceIn(c.Guild)
	}
	side, _ := g.Side(c.User.ID)
	animation := s.Animation(side)
	picture, err := animation.GIF()
	m := s.Say("play.replay", "Game", chat.Escape(s.Versus(g.Game)))
	m.Files = []discord.File{{Name: chat.FileName(g.Game) + ".gif", AltText: animation.AltText(), Data: picture}}
	if shared && err == nil {
		return f.ShareCard(c, m)
	}
	m.Rows = chat.Rows(c.ShareButton(chat.Control{Verb: shareReplay, Game: g.ID}))
	return c.ReplyWithFiles(m, err)
}

func (f *feature) follow(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.Game(ctx, c.Guild, c.Control.Game)
	return func(ctx context.Context, c *chat.Call) error {
		if !g.Home.InThread() || f.Discord.AddToThread(ctx, g.Home.Channel, c.User.ID) != nil {
			return c.Reply(ctx, c.Say("play.cannot-follow", "Link", c.Link("play.link.the-game", g)))
		}
		return c.Reply(ctx, c.Say("play.following", "Thread", chat.MentionChannel(g.Home.Channel)))
	}, err
}
