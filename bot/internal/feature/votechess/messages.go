package votechess

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The verbs of vote chess. Serial is the turn.
const (
	VotePiece chat.Verb = "votepiece"
	// CastVote has a move in coordinates or a vote.Action: as a menu's value, or else as its Detail.
	CastVote chat.Verb = "cast"
)

// WholeChannel is the name of a team that anyone can vote for.
const WholeChannel = "The channel"

func teamName(v chat.Voice, stored string) string {
	if stored == WholeChannel {
		return v.T("votechess.whole-channel")
	}
	return stored
}

func occasion(v chat.Voice, g storage.Game) string {
	if !g.ByVote() {
		return ""
	}
	return v.T("votechess.occasion", "Time", v.Duration(g.Vote.Window))
}

func caption(s chat.Scene, c *chat.Caption) {
	if !voting(s.Game.Game) {
		return
	}
	if s.Fresh {
		s.Vote.Ballot.Since = s.Now.At
	}
	*c = chat.Caption{
		Call: callToVote(s), Deadline: voteEnds(s), Note: lastTally(s),
		Buttons: []discord.Button{s.Mark("votechess.vote", discord.Primary, chat.OpenVote)},
	}
	if !s.UnderWay() {
		c.HowTo = s.T("votechess.how")
	}
}

func callToVote(s chat.Scene) string {
	var check string
	if s.Position().InCheck() {
		check = s.ToMove().String() + " is in check."
	}
	who := "Everyone"
	if s.Vote.Roles[s.ToMove()] != 0 {
		who = chat.TODO.Name(s.ToPlay())
	}
	return chat.Joined(" ", check, fmt.Sprintf("**%s**, vote for %s's move.", who, s.ToMove()))
}

func voteEnds(s chat.Scene) string {
	ends, runs := s.Vote.Ballot.Due(s.Now.Outages)
	if !runs || !s.Clock.Shown {
		return ""
	}
	return fmt.Sprintf("🗳️ Voting ends %s.", chat.Countdown(ends))
}

func voteExtended(s chat.Scene, _ storage.Notice) (discord.Message, error) {
	var warning string
	if s.Vote.Ballot.Extended {
		warning = "If this vote decides nothing either, the game is given up."
	}
	return discord.Message{Text: chat.Lines(chat.Joined(" ", fmt.Sprintf("%s has not chosen a move, so the vote goes on.", chat.TODO.Name(s.ToPlay())), warning), voteEnds(s))}, nil
}

func lastTally(s chat.Scene) string {
	if len(s.Vote.Tally) == 0 {
		return ""
	}
	return "Last vote: " + tallyText(s.Vote.Tally)
}

func tallyText(counts []storage.VoteCount) string {
	var parts []string
	for _, c := range counts {
		if c.Choice == "" {
			c.Choice = "others"
		}
		parts = append(parts, fmt.Sprintf("%s (%d)", c.Choice, c.Votes))
	}
	return strings.Join(parts, ", ")
}

// Ballot shows a member of the team to move the votes so far, and lets them give or change
// theirs. from is NoSquare until they have picked a piece.
func Ballot(s chat.Scene, voter ids.Member, from chess.Square) discord.Message {
	p, own := s.Position(), "Pick a piece, and then its square."
	if v, voted := s.Vote.Ballot.VoteOf(voter); voted {
		choice := map[vote.Action]string{vote.Resign: "resigning", vote.Draw: "a draw"}[v.Choice.Action]
		if v.Choice.Action == vote.Play {
			choice = s.SAN(v.Choice.Move)
		}
		own = fmt.Sprintf("You voted for **%s**. You can change that until the count.", choice)
	}
	var soFar string
	if tally := s.Vote.Ballot.Tally(); len(tally) > 0 {
		soFar = "So far: " + tallyText(Counts(p, tally))
	}
	menus := s.MoveMenus(p, chat.OrderedMoves(p), from, chat.OnTurn(VotePiece, s.Game.Game, ""), func(row int) chat.Control {
		return chat.OnTurn(CastVote, s.Game.Game, fmt.Sprint(row))
	})
	return discord.Message{
		Text: chat.Lines(own, soFar, voteEnds(s), chat.Small("A draw or resigning takes more than half of the votes.")),
		Rows: append(menus, chat.Rows(
			chat.Button("Vote for a draw", discord.Plain, chat.OnTurn(CastVote, s.Game.Game, string(vote.Draw))),
			chat.Button("Vote to resign", discord.Plain, chat.OnTurn(CastVote, s.Game.Game, string(vote.Resign))))...),
	}
}

// VoteReading answers a vote that is no one legal move, with a question or the reason.
func VoteReading(s chat.Scene, r typed.Reading) discord.Message {
	buttons := s.MoveButtons(s.Position(), r.Choices, func(m chess.Move) chat.Control { return chat.OnTurn(CastVote, s.Game.Game, m.String()) })
	return discord.Message{Text: chat.Joined(" ", r.Reason.String(), r.Question.String()), Rows: chat.Rows(buttons...)}
}

// VoteChoices offers what fits a half-typed vote.
func VoteChoices(s chat.Scene, partial string) []discord.Choice {
	var actions []discord.Choice
	for _, action := range [...]vote.Action{vote.Draw, vote.Resign} {
		if len(partial) > 1 && strings.HasPrefix(string(action), strings.ToLower(partial)) {
			actions = append(actions, discord.Choice{Label: string(action), Value: string(action)})
		}
	}
	return slices.Concat(s.MoveChoices([]storage.Game{s.Game}, partial), actions)
}

// SeveralVotes asks a member to vote where the game is.
func SeveralVotes(games []storage.Game) discord.Message {
	var links []string
	for _, g := range games {
		links = append(links, chat.TODO.GameLink(g))
	}
	return chat.Say("Several votes are open to you. Press **Vote** under the board in %s.", chat.List(links, "or"))
}

// SameTeams refuses a game of a role against itself, or against everyone.
func SameTeams() discord.Message {
	return chat.Say("Two teams need two different roles, as `team` and `opponent`. Leave `opponent` out to play the computer.")
}
