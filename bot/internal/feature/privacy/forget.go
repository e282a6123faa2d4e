package privacy

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) askForget(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Guild == 0 {
		games, err := f.Store.Playing(ctx, c.User.ID)
		return chat.Reply(AskToForgetEverywhere(c.User.ID, len(games)), err)
	}
	games, err := f.InProgress(ctx, c.Guild, c.User.ID)
	return chat.Reply(AskToForget(c.User.ID, len(games)), err)
}

func (f *feature) forget(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Control.Detail != ids.Format(c.User.ID) {
		return nil, chat.ErrNotYours
	}
	if c.Guild == 0 {
		servers, err := f.Host.ForgetEverywhere(ctx, c.Request)
		return chat.FollowOn(ForgottenEverywhere(len(servers)), err)
	}
	return chat.FollowOn(Forgotten(), f.Host.Forget(ctx, c.Request))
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
	if !g.Home.InThread() {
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

const (
	forgetHere = "This erases your settings, ratings and puzzle record in this server, closes your challenges, " +
		"and takes your name off your games, their threads and your tournaments here. It can't be undone."
	forgetEverywhere = "This erases your settings, ratings and puzzle record in **every server**, even those you have left. " +
		"It closes your challenges, and takes your name off your games, their threads and your tournaments. It can't be undone."
	whatStays = "These stay: your games' moves, under Anonymous; boards and other messages already posted; " +
		"the names of threads that I can no longer edit; a bar on you; rulings that you made as an admin; " +
		"and backups, until they are replaced."
)

// AskToForget says what /forget does in a server, and asks once more.
func AskToForget(member ids.Member, inProgress int) discord.Message {
	m := askToForget(forgetHere, member, inProgress)
	m.Text = chat.Lines(m.Text, chat.Small("To erase your data in every server, use /forget in a DM with me."))
	return m
}

// AskToForgetEverywhere says what /forget does in a DM, and asks once more.
func AskToForgetEverywhere(member ids.Member, inProgress int) discord.Message {
	return askToForget(forgetEverywhere, member, inProgress)
}

func askToForget(effect string, member ids.Member, inProgress int) discord.Message {
	if inProgress > 0 {
		effect += " You would resign or abort " + chat.Count(inProgress, "game") + " in progress."
	}
	return discord.Message{
		Text: chat.Lines(effect, whatStays),
		Rows: chat.Rows(chat.Button("Erase my data", discord.Danger, chat.Control{Verb: confirmForget, Detail: ids.Format(member)}), chat.TODO.DismissButton("button.cancel", member)),
	}
}

// Forgotten confirms /forget in a server.
func Forgotten() discord.Message {
	return chat.Say("%s", chat.Lines("Done. Your data here is erased, and I'm taking your name off your threads. You're welcome back any time.", chat.Small(whatStays)))
}

// ForgottenEverywhere confirms /forget in a DM, which so many servers now carry out.
func ForgottenEverywhere(servers int) discord.Message {
	if servers == 0 {
		return chat.Say("I have nothing stored about you, so there was nothing to erase.")
	}
	return chat.Say("%s", chat.Lines("I'm erasing your data in "+chat.Count(servers, "server")+" now. There is nothing more for you to do, and you're welcome back any time.", chat.Small(whatStays)))
}
