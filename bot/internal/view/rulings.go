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

// ConfirmRuling carries the winner as /admin result names it, or VoidResult. A reason is too
// long for a button, so it stands in the footer of the message.
const ConfirmRuling Verb = "rule!"

// VoidResult is the Detail of a ConfirmRuling that voids its game.
const VoidResult = "void"

// Winners are the results that an arbiter can give, by name.
var Winners = map[string]chess.Result{"white": chess.WhiteWins, "black": chess.BlackWins, "draw": chess.Draw}

var rulingResults = map[chess.Result]string{chess.WhiteWins: "a win for White", chess.BlackWins: "a win for Black", chess.Draw: "a draw"}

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
		deed = fmt.Sprintf("ruled %s %s", about, rulingResults[r.Result])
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

// AskToRule names a finished game with its result, and asks whether to change that.
func AskToRule(r Ruled, changed bool) discord.Message {
	g, detail, question := r.About, VoidResult, "Void it, with the reason below?"
	for winner, result := range Winners {
		if result == r.Result {
			detail, question = winner, fmt.Sprintf("Make it %s, with the reason below?", rulingResults[result])
		}
	}
	var news, effect string
	if changed {
		news = "The game has changed since I asked, so nothing was ruled yet."
	}
	if g.Terms.Rated && g.UnderWay() {
		effect = "Ratings are worked out again from this game on."
	}
	return discord.Message{
		Text:   lines(news, fmt.Sprintf("⚖️ %s ended %s.", gameLink(g), countdown(g.Ended)), "**"+Result(g.Game)+"**", small(occasion(g))),
		Embeds: []discord.Embed{{Text: lines(question, effect), Footer: r.Reason, Color: accent}},
		Rows:   rows(button("Confirm", discord.Danger, onTurn(ConfirmRuling, g.Game, detail)), dismiss("Cancel", r.Arbiter)),
	}
}

// RulingLapsed answers a Confirm that no longer stands under its question.
func RulingLapsed() discord.Message {
	return say("That question is closed, so nothing was changed. Use the command again.")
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
