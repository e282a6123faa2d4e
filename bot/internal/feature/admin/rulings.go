package admin

import (
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// OlderRulings carries the ID below which the next page begins.
const OlderRulings chat.Verb = "rulings"

// ConfirmRuling carries the winner as /admin result names it, or VoidResult. A reason is too
// long for a button, so it stands in the footer of the message.
const ConfirmRuling chat.Verb = "rule!"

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
	switch about := chat.TODO.GameLink(r.About); r.Kind {
	case storage.ResultSet:
		deed = fmt.Sprintf("ruled %s %s", about, rulingResults[r.Result])
	case storage.GameVoided:
		deed = "voided " + about
	case storage.TimeAdded:
		deed = fmt.Sprintf("gave %s %s more in %s", chat.TODO.MentionMember(r.Member), chat.Length(r.Amount), about)
	case storage.MemberBarred:
		deed = "barred " + chat.TODO.MentionMember(r.Member)
	case storage.MemberUnbarred:
		deed = "lifted the bar on " + chat.TODO.MentionMember(r.Member)
	case storage.GamesExported:
		deed = "exported the server's games"
	}
	return fmt.Sprintf("%s %s.\n> %s", chat.TODO.MentionMember(r.Arbiter), deed, chat.Escape(r.Reason))
}

// Ruling tells a game's channel of a ruling.
func Ruling(s chat.Scene, r storage.Ruling) discord.Message {
	return discord.Message{Text: chat.Lines("⚖️ "+Ruled{r, s.Game}.sentence(), s.DeadlineLine())}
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
		Text:   chat.Lines(news, fmt.Sprintf("⚖️ %s ended %s.", chat.TODO.GameLink(g), chat.Countdown(g.Ended)), "**"+chat.TODO.ResultLine(g.Game)+"**", chat.Small(chat.TODO.Occasion(g))),
		Embeds: []discord.Embed{{Text: chat.Lines(question, effect), Footer: r.Reason, Color: chat.Accent}},
		Rows:   chat.Rows(chat.Button("Confirm", discord.Danger, chat.OnTurn(ConfirmRuling, g.Game, detail)), chat.TODO.DismissButton("button.cancel", r.Arbiter)),
	}
}

// RulingLapsed answers a Confirm that no longer stands under its question.
func RulingLapsed() discord.Message {
	return chat.Say("That question is closed, so nothing was changed. Use the command again.")
}

// RulingMade confirms a ruling to its arbiter.
func RulingMade(r Ruled) discord.Message {
	return discord.Message{Text: chat.Lines("⚖️ "+r.sentence(), chat.Small("Members can read this with /rulings."))}
}

// Rulings is a page of the arbiters' log. One ruling more than a page holds means that there are older ones.
func Rulings(log []Ruled) discord.Message {
	if len(log) == 0 {
		return chat.Say("No arbiter has had to step in here. Play on!")
	}
	var entries []string
	for _, r := range log[:min(len(log), RulingsPerPage)] {
		entries = append(entries, chat.Date(r.ID.Time())+" · "+r.sentence())
	}
	m := discord.Message{Embeds: []discord.Embed{{Title: "Rulings", Text: chat.Lines(entries...), Color: chat.Accent}}}
	if len(log) > RulingsPerPage {
		m.Rows = chat.Rows(chat.Button("Older", discord.Plain, chat.Control{Verb: OlderRulings, Detail: ids.Format(log[RulingsPerPage-1].ID)}))
	}
	return m
}

// NeedsReason refuses a ruling whose reason is blank.
func NeedsReason() discord.Message {
	return chat.Say("Give a `reason` that members can read, and try again.")
}

// WhichGameToRule asks an arbiter for the game option.
func WhichGameToRule() discord.Message {
	return chat.Say("Pick the game from the list of the `game` option, or use the command in its thread.")
}
