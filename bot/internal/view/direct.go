package view

import (
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/typed"
	"pawnpost/storage"
)

// A DM belongs to no server, so answers in one have links in place of buttons.

const maxDirectLinks = 5

// DirectReading answers a DM that was not played.
func DirectReading(s Scene, r typed.Reading) discord.Message {
	switch r.Verdict {
	case typed.Play:
		return say("You confirm your moves, which I can't ask for here. Please send **%s** in %s.", s.san(r.Move), gameLink(s.Game))
	case typed.Ask:
		var spellings []string
		for _, m := range r.Choices {
			spellings = append(spellings, "`"+s.san(m)+"`")
		}
		return say("%s Send %s here, or in %s.", joined(" ", r.Reason.String(), r.Question.String()), list(spellings, "or"), gameLink(s.Game))
	default:
		return say("%s Try again here, or in %s.", r.Reason, gameLink(s.Game))
	}
}

// DirectPointer answers a DM that is not a move.
func DirectPointer() discord.Message {
	return say("I only understand chess moves here, like `e4`. To play, use /help in your server. To erase your data in every server, use /forget here.")
}

// DirectWhichGame answers a move in a DM that is not clearly for one game.
func DirectWhichGame(waiting []storage.Game) discord.Message {
	if len(waiting) == 0 {
		return say("No game is waiting for your move. In your server, /games lists yours and /challenge starts one.")
	}
	entries := []string{"You have more than one game on, so I didn't guess. Send that in its game:"}
	for _, g := range waiting[:min(len(waiting), maxDirectLinks)] {
		entries = append(entries, "- "+gameLink(g))
	}
	if len(waiting) > maxDirectLinks {
		entries = append(entries, small("/games in each server has the rest."))
	}
	return say("%s", lines(entries...))
}
