package play

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/typed"
	"pawnpost/storage"
)

// isDirectStray reports whether a notice answers a DM that found no one game.
func isDirectStray(n storage.Notice) bool {
	return n.Typed.Direct && (n.Kind == storage.WhichGame || n.Refusal == host.ErrNoGameWaiting || n.Refusal == host.ErrNotAMove)
}

func (f *feature) answerDirectStray(ctx context.Context, n storage.Notice) (discord.Message, error) {
	if n.Refusal == host.ErrNotAMove {
		if wish := host.WishIn(n.Typed.Text); wish != host.NoWish && wish != host.WantsHelp {
			return WishNeedsCommand(wish), nil
		}
		return DirectPointer(), nil
	}
	if n.Kind != storage.WhichGame {
		return DirectWhichGame(nil), nil
	}
	waiting, err := f.WaitingAnywhere(ctx, n.Member)
	return DirectWhichGame(waiting), err
}

// A DM belongs to no server, so answers in one have links in place of buttons.

const maxDirectLinks = 5

// DirectReading answers a DM that was not played.
func DirectReading(s chat.Scene, r typed.Reading) discord.Message {
	switch r.Verdict {
	case typed.Play:
		return chat.Say("You confirm your moves, which I can't ask for here. Please send **%s** in %s.", s.SAN(r.Move), chat.TODO.GameLink(s.Game))
	case typed.Ask:
		var spellings []string
		for _, m := range r.Choices {
			spellings = append(spellings, "`"+s.SAN(m)+"`")
		}
		return chat.Say("%s Send %s here, or in %s.", chat.Joined(" ", r.Reason.String(), r.Question.String()), chat.List(spellings, "or"), chat.TODO.GameLink(s.Game))
	default:
		return chat.Say("%s Try again here, or in %s.", r.Reason, chat.TODO.GameLink(s.Game))
	}
}

// DirectPointer answers a DM that is not a move.
func DirectPointer() discord.Message {
	return chat.Say("I only understand chess moves here, like `e4`. To play, use /help in your server. To erase your data in every server, use /forget here.")
}

// DirectWhichGame answers a move in a DM that is not clearly for one game.
func DirectWhichGame(waiting []storage.Game) discord.Message {
	if len(waiting) == 0 {
		return chat.Say("No game is waiting for your move. In your server, /games lists yours and /challenge starts one.")
	}
	entries := []string{"You have more than one game on, so I didn't guess. Send that in its game:"}
	for _, g := range waiting[:min(len(waiting), maxDirectLinks)] {
		entries = append(entries, "- "+chat.TODO.GameLink(g))
	}
	if len(waiting) > maxDirectLinks {
		entries = append(entries, chat.Small("/games in each server has the rest."))
	}
	return chat.Say("%s", chat.Lines(entries...))
}
