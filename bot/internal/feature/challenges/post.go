package challenges

import (
	"context"
	"errors"
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// challengePost is a challenge's post, in whatever state it is.
func challengePost(l chat.Looks, c game.Challenge) (discord.Message, error) {
	from, subject := chat.TODO.Name(c.From), "challenge to "+chat.TODO.Name(c.To)
	if c.To.ID == 0 {
		subject = "challenge" // It was open to anyone, or its invitee has been forgotten.
	}
	switch c.State {
	case game.Declined:
		return chat.Say("♟️ %s declined %s's challenge. Maybe another time.", chat.TODO.Name(c.To), from), nil
	case game.Cancelled:
		return chat.Say("♟️ %s cancelled their %s.", from, subject), nil
	case game.Expired:
		return chat.Say("♟️ %s's %s has expired. Use /challenge to make a new one.", from, subject), nil
	}
	answer := func(label string, style discord.ButtonStyle, verb chat.Verb) discord.Button {
		return chat.Button(label, style, chat.Control{Verb: verb, Game: c.ID})
	}
	call := fmt.Sprintf("♟️ %s wants to play chess. Anyone may accept.", from)
	buttons := []discord.Button{answer("Accept", discord.Success, acceptChallengeVerb)}
	if c.To.ID != 0 {
		call = fmt.Sprintf("♟️ %s, %s challenges you to a game of chess.", chat.TODO.Mention(c.To), from)
		buttons = append(buttons, answer("Decline", discord.Plain, declineChallenge))
	}
	colors := "random colours"
	switch c.Color {
	case game.AsWhite:
		colors = from + " plays White"
	case game.AsBlack:
		colors = from + " plays Black"
	}
	m := discord.Message{
		Text: chat.Lines(call, chat.Joined(" · ", chat.TODO.TermsLine(c.Terms, c.Start), colors), chat.Small("Expires "+chat.Countdown(c.Expires))),
		Rows: chat.Rows(append(buttons, answer("Cancel", discord.Plain, cancelChallenge))...),
		Ping: chat.Ping(c.To),
	}
	if c.Start == chess.Start() {
		return m, nil
	}
	return l.Picture(m, render.Of(c.Start, chess.NoMove))
}

// deliver makes or updates a challenge's post, which is its game's once it is accepted.
// A challenge that cannot be posted is dropped.
func (f *feature) deliver(ctx context.Context, n host.Delivery) error {
	c, err := f.Store.Challenge(ctx, n.Game)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return n.As(ctx, host.Handler{Stale: func(_ storage.Notice, g storage.Game) bool { return g.Home.Post == 0 }, Send: f.PostGame})
	case err != nil:
		return err
	case c.Post == 0 && c.State != game.Open:
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := challengePost(chat.Looks{Voice: f.VoiceIn(c.Guild)}, c.Challenge)
		if err != nil {
			return 0, chat.Rejected(err)
		}
		return f.PostOrEdit(ctx, n.Notice, c.Channel, c.Post, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		latest, err := f.find(ctx, c.Guild, c.ID)
		if err == nil && sent.Trouble != "" {
			tx.DropChallenges = append(tx.DropChallenges, latest)
		} else if err == nil && c.Post == 0 {
			f.notePost(tx, latest, sent.Message)
		}
		return unlessClosed(err)
	})
}
