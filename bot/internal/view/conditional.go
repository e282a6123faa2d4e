package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// Plans lists a player's conditional lines. It is for their eyes only.
func Plans(s Scene, side chess.Color, added bool) discord.Message {
	planned := s.PlannedLines(side)
	if len(planned) == 0 {
		return say("You have no conditional moves in this game. Add a line with `/conditional add`: your opponent's move, then your reply.")
	}
	heading := "Your conditional moves, which only you can see:"
	if added {
		heading = "Saved. " + heading
	}
	if side == s.ToMove() {
		heading += "\n" + small("It's your turn. A line begins once you play its first move yourself.")
	}
	// Thirty lines of thirty plies do not fit one embed.
	const embedRoom, messageRoom = 4000, 5900
	m, total := discord.Message{Text: heading, Embeds: []discord.Embed{{Color: accent}}}, 0
	for _, line := range planned {
		entry := "• " + s.numbered(s.Position(), line)
		entry = discord.Clip(entry, max(messageRoom/len(planned)-1, 1))
		if total += len(entry) + 1; total > embedRoom && len(m.Embeds) == 1 {
			m.Embeds = append(m.Embeds, discord.Embed{Color: accent})
		}
		last := &m.Embeds[len(m.Embeds)-1]
		last.Text = lines(last.Text, entry)
	}
	return m
}

// PlansCleared confirms that a player has no conditional lines left.
func PlansCleared() discord.Message { return say("Your conditional moves in this game are cleared.") }

// PlanContradicts refuses a line that answers a position differently from a saved one.
func PlanContradicts(s Scene, saved []chess.Move) discord.Message {
	return say("You already have a different reply there: **%s**. To change it, use `/conditional clear` and add your lines again.",
		s.numbered(s.Position(), saved))
}

// BadLine says which move of a typed line could not be read, after the good ones.
func BadLine(s Scene, good []chess.Move, text string, at chess.Position, r typed.Reading) discord.Message {
	where := fmt.Sprintf("%s's move “%s”", at.Turn(), Escape(discord.Clip(text, 40)))
	if len(good) > 0 {
		where += " after " + s.numbered(s.Position(), good)
	}
	if r.Verdict != typed.Ask {
		m := say("Nothing was saved. %s doesn't work.\n> %s", where, r.Reason)
		m.Rows = rows(s.why("Why?", r.Reason, good)...)
		return m
	}
	var spellings []string
	for _, m := range r.Choices {
		spellings = append(spellings, "`"+s.Settings.Notation.SAN(at, m)+"`")
	}
	return say("Nothing was saved. %s isn't clear. Write %s.", where, list(spellings, "or"))
}
