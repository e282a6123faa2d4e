package play

import (
	"bytes"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/pgn"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// gifPerPly is about what a ply adds to a GIF.
const gifPerPly fair.Bytes = 4000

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

func (f *feature) continueHere(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.Game(ctx, c.Guild, c.Control.Game)
	if err == nil {
		_, err = g.Actor(c.User.ID, f.When(c.Request))
	}
	if err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	s := chat.Seating{Control: g.Terms.Control, Players: [2]ids.Member{g.Players[0].ID, g.Players[1].ID}}
	return f.Seat(ctx, c, v, s, func(ctx context.Context, place host.Place) (chat.Answer, error) {
		// A tournament may follow its game, and whether one pairing gets a thread is settled for each.
		if host.Arranged(g) {
			place.Threads = place.Threads || v.Rooms[0].OwnThread && !v.Rooms[0].TooSlowFor(s.Control)
		}
		return chat.FollowOn(Continued(place.Channel), f.Host.Rehome(ctx, c.Request, g.ID, place))
	})
}

func (f *feature) pgn(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	}
	return chat.Reply(PGN(g))
}

func (f *feature) replay(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.OrFinished)
	if err != nil {
		return nil, err
	}
	s, err := f.Scene(ctx, c, g)
	if err != nil {
		return nil, err
	}
	if err := c.Reserve(gifPerPly * fair.Bytes(g.Line.Len())); err != nil {
		return nil, err
	}
	return c.ReplyWithFiles(Replay(s, c.User.ID))
}

func (f *feature) follow(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.Game(ctx, c.Guild, c.Control.Game)
	return func(ctx context.Context, c *chat.Call) error {
		if !g.Home.InThread() || f.Discord.AddToThread(ctx, g.Home.Channel, c.User.ID) != nil {
			return c.Reply(ctx, CannotFollow(g))
		}
		return c.Reply(ctx, Following(g))
	}, err
}

// Following confirms that a member has joined a game's thread.
func Following(g storage.Game) discord.Message {
	return chat.Say("You are following %s, which is now in your channel list. Leave the thread to stop.", chat.MentionChannel(g.Home.Channel))
}

// CannotFollow points to a game whose thread the bot cannot add a member to.
func CannotFollow(g storage.Game) discord.Message {
	return chat.Say("I can't add you to that thread just now. Open %s and join it there.", chat.TODO.Link("play.link.the-game", g))
}

// Replay animates a game, from the viewer's side if they play in it.
func Replay(s chat.Scene, viewer ids.Member) (discord.Message, error) {
	if s.Line.Len() == 0 {
		return chat.Say("That game has no moves to replay. /board shows its position."), nil
	}
	side, _ := s.Side(viewer)
	animation := render.Animation{Line: s.Line, Bottom: side, Theme: render.Theme(s.Theme), Pieces: s.Pieces}
	picture, err := animation.GIF()
	m := chat.Say("Here is %s, move by move. Save it to share it.", chat.Escape(chat.TODO.Versus(s.Game.Game)))
	m.Files = []discord.File{{Name: chat.FileName(s.Game.Game) + ".gif", AltText: animation.AltText(), Data: picture}}
	return m, err
}

// Continued confirms a game's new home.
func Continued(in ids.Channel) discord.Message {
	return chat.Say("The game continues in %s.", chat.MentionChannel(in))
}

// PGN offers a game as a file.
func PGN(g storage.Game) (discord.Message, error) {
	var file bytes.Buffer
	err := pgn.Write(&file, chat.TODO.PGNRecord(g))
	m := chat.Say("Here is %s. Any chess program or site can open it.", chat.Escape(chat.TODO.Versus(g.Game)))
	m.Files = []discord.File{{Name: chat.FileName(g.Game) + ".pgn", Data: file.Bytes()}}
	return m, err
}
