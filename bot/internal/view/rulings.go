package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// OlderRulings carries the ID below which the next page begins.
const OlderRulings Verb = "rulings"

const (
	// RulingsPerPage fit in an embed, however long their reasons are.
	RulingsPerPage = 5
	// MaxReason bounds a ruling's reason.
	MaxReason = 200
)

// Ruled is a ruling with the game that it is about, if any.
type Ruled struct {
	storage.Ruling
	About storage.Game
}

func (r Ruled) sentence() string {
	var deed string
	switch about := gameLink(r.About); r.Kind {
	case storage.ResultSet:
		result := map[chess.Result]string{chess.WhiteWins: "a win for White", chess.BlackWins: "a win for Black", chess.Draw: "a draw"}
		deed = fmt.Sprintf("ruled %s %s", about, result[r.Result])
	case storage.GameVoided:
		deed = "voided " + about
	case storage.TimeAdded:
		deed = fmt.Sprintf("gave %s %s more in %s", mentionMember(r.Member), length(r.Amount), about)
	case storage.MemberBarred:
		deed = "barred " + mentionMember(r.Member)
	case storage.MemberUnbarred:
		deed = "lifted the bar on " + mentionMember(r.Member)
	case storage.GamesExported:
		deed = "exported the server's games"
	}
	return fmt.Sprintf("%s %s.\n> %s", mentionMember(r.Arbiter), deed, Escape(r.Reason))
}

// Ruling tells a game's channel of a ruling.
func Ruling(s Scene, r storage.Ruling) discord.Message {
	return discord.Message{Text: lines("⚖️ "+Ruled{r, s.Game}.sentence(), s.deadline())}
}

// RulingMade confirms a ruling to its arbiter.
func RulingMade(r Ruled) discord.Message {
	return discord.Message{Text: lines("⚖️ "+r.sentence(), small("Members can read this with /rulings."))}
}

// Rulings is a page of the arbiters' log. One ruling more than a page holds means that there are older ones.
func Rulings(log []Ruled) discord.Message {
	if len(log) == 0 {
		return say("No arbiter has had to step in here. Play on!")
	}
	var entries []string
	for _, r := range log[:min(len(log), RulingsPerPage)] {
		entries = append(entries, date(r.ID.Time())+" · "+r.sentence())
	}
	m := discord.Message{Embeds: []discord.Embed{{Title: "Rulings", Text: lines(entries...), Color: accent}}}
	if len(log) > RulingsPerPage {
		m.Rows = rows(button("Older", discord.Plain, Control{Verb: OlderRulings, Detail: ids.Format(log[RulingsPerPage-1].ID)}))
	}
	return m
}

// NeedsReason refuses a ruling whose reason is blank.
func NeedsReason() discord.Message {
	return say("Give a `reason` that members can read, and try again.")
}

// WhichGameToRule asks an arbiter for the game option.
func WhichGameToRule() discord.Message {
	return say("Pick the game from the list of the `game` option, or use the command in its thread.")
}
