// Package privacy has /forget, by which members erase their own data. The host does the erasing.
package privacy

import (
	"context"
	"embed"
	"errors"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// confirmForget carries the member who asked.
const confirmForget chat.Verb = "forget"

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue:  catalogue,
		Commands:   []chat.Command{{Name: "forget", Run: f.askForget, InDMs: true}},
		Controls:   chat.Controls{confirmForget: f.forget},
		DMControls: []chat.Verb{confirmForget},
		Feature:    host.Feature{Notices: host.Notices{storage.Anonymise: {Stale: f.hasLeft, Send: f.anonymise}}},
	}
}

// askForget says what /forget does, here or from a DM everywhere, and asks once more.
func (f *feature) askForget(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Guild == 0 {
		games, err := f.Store.Playing(ctx, c.User.ID)
		return chat.Reply(question(c, c.T("privacy.erases-everywhere"), len(games), ""), err)
	}
	games, err := f.InProgress(ctx, c.Guild, c.User.ID)
	return chat.Reply(question(c, c.T("privacy.erases-here"), len(games), c.T("privacy.how-everywhere")), err)
}

func question(c *chat.Call, effect string, inProgress int, note string) discord.Message {
	if inProgress > 0 {
		effect += " " + c.N("privacy.ends-games", inProgress)
	}
	erase := c.Button("privacy.erase", discord.Danger, chat.Control{Verb: confirmForget, Detail: ids.Format(c.User.ID)})
	return discord.Message{
		Text: chat.Lines(effect, c.T("privacy.what-stays"), chat.Small(note)),
		Rows: chat.Rows(erase, c.DismissButton("button.cancel", c.User.ID)),
	}
}

func (f *feature) forget(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Control.Detail != ids.Format(c.User.ID) {
		return nil, chat.ErrNotYours
	}
	stays := chat.Small(c.T("privacy.what-stays"))
	if c.Guild != 0 {
		return chat.FollowOn(discord.Message{Text: chat.Lines(c.T("privacy.erased"), stays)}, f.Host.Forget(ctx, c.Request))
	}
	servers, err := f.Host.ForgetEverywhere(ctx, c.Request)
	if len(servers) == 0 {
		return chat.FollowOn(c.Say("privacy.nothing-stored"), err)
	}
	return chat.FollowOn(discord.Message{Text: chat.Lines(c.N("privacy.erasing", len(servers)), stays)}, err)
}

// hasLeft keeps requests from a server that the bot has left, where each would be refused and count against it.
func (f *feature) hasLeft(n storage.Notice, _ storage.Game) bool { return !f.HasJoined(n.Guild) }

// anonymise redraws a game's post and renames its thread. Either is done even if the other never can be.
func (f *feature) anonymise(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	var postErr error
	if g.Home.Post != 0 {
		if _, postErr = f.PostGame(ctx, n, g); postErr != nil && !chat.IsUndeliverable(postErr) {
			return 0, postErr
		}
	}
	// A board's thread is named after no player.
	if !g.Home.InThread() || g.Home.Board != 0 {
		return 0, postErr
	}
	// A game that has only just ended has its result to show.
	justEnded := n.Created.Sub(g.Ended) < time.Minute
	err := chat.Classified(f.Discord.RenameThread(ctx, g.Home.Channel, f.VoiceIn(g.Guild).Versus(g.Game), justEnded))
	if err != nil && !chat.IsUndeliverable(err) {
		return 0, err
	}
	return 0, errors.Join(postErr, err)
}
