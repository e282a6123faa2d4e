package challenges

import (
	"context"
	"errors"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// challengePost is a challenge's post, in whatever state it is.
func challengePost(l chat.Looks, c game.Challenge) (discord.Message, error) {
	from, to := l.Name(c.From), l.Name(c.To)
	// One that names nobody was open to anyone, or its invitee has been forgotten.
	switch named := c.To.ID != 0; {
	case c.State == game.Declined:
		return l.Say("challenges.declined", "Challenger", from, "Opponent", to), nil
	case c.State == game.Cancelled && named:
		return l.Say("challenges.cancelled", "Challenger", from, "Opponent", to), nil
	case c.State == game.Cancelled:
		return l.Say("challenges.cancelled-open", "Challenger", from), nil
	case c.State == game.Expired && named:
		return l.Say("challenges.expired", "Challenger", from, "Opponent", to), nil
	case c.State == game.Expired:
		return l.Say("challenges.expired-open", "Challenger", from), nil
	}
	call := l.T("challenges.call-open", "Challenger", from)
	buttons := []discord.Button{l.Button("button.accept", discord.Success, chat.Control{Verb: acceptChallenge, Game: c.ID})}
	if c.To.ID != 0 {
		call = l.T("challenges.call", "Challenger", from, "Opponent", l.Mention(c.To))
		buttons = append(buttons, l.Button("button.decline", discord.Plain, chat.Control{Verb: declineChallenge, Game: c.ID}))
	}
	colors := l.T("challenges.random-colors")
	switch c.Color {
	case game.AsWhite:
		colors = l.T("challenges.as-white", "Challenger", from)
	case game.AsBlack:
		colors = l.T("challenges.as-black", "Challenger", from)
	}
	giver, line := from, c.Line(chess.White)
	if c.TakesOdds {
		giver = to
	}
	terms := chat.Joined(" · ", l.TermsLine(c.Terms, c.Start), l.OddsTerm(c.Terms.Odds, giver), l.GivenTerm(line), colors)
	m := discord.Message{
		Text: chat.Lines(call, terms, l.GoalLine(c.Start.Variant()), chat.Small(givenMoves(l, line)), chat.Small(l.T("challenges.expires", "When", chat.Countdown(c.Expires)))),
		Rows: chat.Rows(append(buttons, l.Button("button.cancel", discord.Plain, chat.Control{Verb: cancelChallenge, Game: c.ID}))...),
		Ping: chat.Ping(c.To),
	}
	// With odds, the position is not known before the colours are.
	if looksUsual(line.Position()) || c.Terms.Odds != "" && c.Color == game.ByLot {
		return m, nil
	}
	return l.Picture(m, render.Of(line.Position(), line.LastMove()))
}

// looksUsual reports whether a position is a start that everyone knows, and so needs no picture.
func looksUsual(p chess.Position) bool {
	return p.Variant() != chess.Chess960 && p.IsStart() && p.Board() == chess.Start().Board()
}

// shownPlies is how many of the given moves a challenge repeats.
const shownPlies = 20

// givenMoves names the opening of the moves that a game is to go on from, and has the last of them.
func givenMoves(l chat.Looks, given chess.Line) string {
	if given.Len() == 0 {
		return ""
	}
	known, _ := opening.Of(given)
	before := given.Undo(shownPlies)
	moves := l.Numbered(before.Position(), given.Moves()[before.Len():]...)
	if before.Len() > 0 {
		moves = "… " + moves
	}
	return chat.Joined(" · ", chat.Joined(" ", known.ECO, known.Name), moves, l.T("challenges.to-move", "Side", l.Color(given.Position().Turn())))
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
			notePost(tx, latest, sent.Message)
		}
		return unlessClosed(err)
	})
}
