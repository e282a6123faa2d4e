package votechess

import (
	"cmp"
	"fmt"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/vote"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The verbs of vote chess. Serial is the turn.
const (
	openVote chat.Verb = "vote"
	// votePiece has a picker's step: as an old menu's value, or else as its Detail.
	votePiece chat.Verb = "votepiece"
	// castVote has a move in coordinates or a vote.Action: as an old menu's value, or else as its Detail.
	castVote chat.Verb = "cast"
)

// wholeChannel is the stored name of a team that anyone can vote for.
const wholeChannel = "The channel"

func teamName(v chat.Voice, stored string) string {
	if stored == wholeChannel {
		return v.T("votechess.whole-channel")
	}
	return stored
}

func occasion(v chat.Voice, g storage.Game) string {
	if !g.ByVote() {
		return ""
	}
	var variant string
	if g.Variant() != chess.Standard {
		variant = v.VariantName(g.Variant())
	}
	return chat.Joined(" · ", v.T("votechess.occasion", "Time", v.Duration(g.Vote.Window)), variant)
}

func caption(s chat.Scene, c *chat.Caption) {
	if !voting(s.Game.Game) {
		return
	}
	if s.Fresh {
		s.Vote.Ballot.Since = s.Now.At
	}
	*c = chat.Caption{
		Prompt: callToVote(s), Deadline: voteEnds(s), Note: tally(s.Voice, "votechess.last-vote", s.Vote.Tally),
		Buttons: []discord.Button{s.Mark("votechess.vote", discord.Primary, openVote)},
	}
	if !s.UnderWay() {
		c.HowTo = s.T("votechess.how")
	}
}

func callToVote(s chat.Scene) string {
	var check string
	if s.Position().InCheck() {
		check = s.T("votechess.in-check", "Side", s.Color(s.ToMove()))
	}
	call := s.T("votechess.call-everyone", "Side", s.Color(s.ToMove()))
	if s.Vote.Roles[s.ToMove()] != 0 {
		call = s.T("votechess.call-team", "Team", s.Name(s.ToPlay()), "Side", s.Color(s.ToMove()))
	}
	return chat.Joined(" ", check, call)
}

func voteEnds(s chat.Scene) string {
	ends, runs := s.Vote.Ballot.Due(s.Now.Outages)
	if !runs || !s.Clock.Shown {
		return ""
	}
	return s.T("votechess.ends", "When", chat.Countdown(ends))
}

func voteExtended(s chat.Scene, _ storage.Notice) (discord.Message, error) {
	news := s.T("votechess.extended", "Team", s.Name(s.ToPlay()))
	if s.Vote.Ballot.Extended {
		news += " " + s.T("votechess.last-chance")
	}
	return discord.Message{Text: chat.Lines(news, voteEnds(s))}, nil
}

// tally lists counts in the slot Votes of a message. It says nothing if there are none.
func tally(v chat.Voice, message i18n.ID, counts []storage.VoteCount) string {
	if len(counts) == 0 {
		return ""
	}
	var parts []string
	for _, c := range counts {
		parts = append(parts, fmt.Sprintf("%s (%d)", choiceName(v, c.Choice), c.Votes))
	}
	return v.T(message, "Votes", strings.Join(parts, ", "))
}

// choiceName words a choice as a tally stores it. A move needs no wording.
func choiceName(v chat.Voice, stored string) string {
	if id := "votechess.choice." + i18n.ID(cmp.Or(stored, "others")); v.Has(id) {
		return v.T(id)
	}
	return stored
}

// ballot shows a member of the team to move the board and the votes so far, below any news, and
// lets them give or change theirs.
func ballot(s chat.Scene, voter ids.Member, step chat.Step, news string) (chat.Answer, error) {
	cast := func(detail string) chat.Control { return chat.OnTurn(castVote, s.Game.Game, detail) }
	at := chat.Picker{
		Looks: s.Looks, Position: s.Position(), Diagram: s.Diagram(s.ToMove()),
		Control: func(step chat.Step) chat.Control {
			if step.IsMove() {
				return cast(string(step))
			}
			return chat.OnTurn(votePiece, s.Game.Game, string(step))
		},
		Own: []discord.Button{
			s.Button("votechess.vote-draw", discord.Plain, cast(string(vote.Draw))),
			s.Button("votechess.vote-resign", discord.Plain, cast(string(vote.Resign))),
		},
	}.At(step)
	switch v, voted := s.Vote.Ballot.VoteOf(voter); {
	case !voted || at.Picked:
	case v.Choice.Action == vote.Play:
		at.Prompt = s.T("votechess.voted-for-move", "Move", s.SAN(v.Choice.Move))
		at.Diagram.Arrows = []render.Arrow{render.ArrowOf(s.ToMove(), v.Choice.Move)}
	default:
		at.Prompt = s.T("votechess.voted." + i18n.ID(v.Choice.Action))
	}
	soFar := tally(s.Voice, "votechess.so-far", counts(s.Position(), s.Vote.Ballot.Tally()))
	text := chat.Lines(news, s.VariantLine(), at.Prompt, soFar, voteEnds(s), chat.Small(s.T("votechess.majority")))
	return s.FollowOnWith(discord.Message{Text: text, Rows: at.Rows}, at.Diagram)
}
