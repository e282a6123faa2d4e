package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The verbs of vote chess. Serial is the turn.
const (
	OpenVote  Verb = "vote"
	VotePiece Verb = "votepiece"
	// CastVote has a move in coordinates or a vote.Action: as a menu's value, or else as its Detail.
	CastVote Verb = "cast"
)

// WholeChannel is the name of a team that anyone can vote for.
const WholeChannel = "The channel"

func (s Scene) callToVote() string {
	var check string
	if s.Position().InCheck() {
		check = s.ToMove().String() + " is in check."
	}
	who := "Everyone"
	if s.Vote.Roles[s.ToMove()] != 0 {
		who = name(s.mover())
	}
	return joined(" ", check, fmt.Sprintf("**%s**, vote for %s's move.", who, s.ToMove()))
}

// ballotSince is now for a board that has not been shown before.
func (s Scene) ballotSince(shown bool) time.Time {
	if shown {
		return s.Vote.Ballot.Since
	}
	return s.Now.At
}

func (s Scene) voteEnds() string {
	ends, runs := s.Vote.Ballot.Due(s.Now.Outages)
	if !runs || !s.Clock.Shown {
		return ""
	}
	return fmt.Sprintf("🗳️ Voting ends %s.", countdown(ends))
}

func (s Scene) voteExtended() discord.Message {
	var warning string
	if s.Vote.Ballot.Extended {
		warning = "If this vote decides nothing either, the game is given up."
	}
	return discord.Message{Text: lines(joined(" ", fmt.Sprintf("%s has not chosen a move, so the vote goes on.", name(s.mover())), warning), s.voteEnds())}
}

func (s Scene) lastTally() string {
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
func Ballot(s Scene, voter ids.Member, from chess.Square) discord.Message {
	p, own := s.Position(), "Pick a piece, and then its square."
	if v, voted := s.Vote.Ballot.VoteOf(voter); voted {
		choice := map[vote.Action]string{vote.Resign: "resigning", vote.Draw: "a draw"}[v.Choice.Action]
		if v.Choice.Action == vote.Play {
			choice = s.san(v.Choice.Move)
		}
		own = fmt.Sprintf("You voted for **%s**. You can change that until the count.", choice)
	}
	var soFar string
	if tally := s.Vote.Ballot.Tally(); len(tally) > 0 {
		soFar = "So far: " + tallyText(host.Counts(p, tally))
	}
	menus := s.looks().moveMenus(p, orderedMoves(p), from, onTurn(VotePiece, s.Game.Game, ""), func(row int) Control {
		return onTurn(CastVote, s.Game.Game, fmt.Sprint(row))
	})
	return discord.Message{
		Text: lines(own, soFar, s.voteEnds(), small("A draw or resigning takes more than half of the votes.")),
		Rows: append(menus, rows(
			button("Vote for a draw", discord.Plain, onTurn(CastVote, s.Game.Game, string(vote.Draw))),
			button("Vote to resign", discord.Plain, onTurn(CastVote, s.Game.Game, string(vote.Resign))))...),
	}
}

// VoteReading answers a vote that is no one legal move, with a question or the reason.
func VoteReading(s Scene, r typed.Reading) discord.Message {
	buttons := s.looks().moveButtons(s.Position(), r.Choices, func(m chess.Move) Control { return onTurn(CastVote, s.Game.Game, m.String()) })
	return discord.Message{Text: joined(" ", r.Reason.String(), r.Question.String()), Rows: rows(buttons...)}
}

// VoteChoices offers what fits a half-typed vote.
func VoteChoices(s Scene, partial string) []discord.Choice {
	var actions []discord.Choice
	for _, action := range [...]vote.Action{vote.Draw, vote.Resign} {
		if len(partial) > 1 && strings.HasPrefix(string(action), strings.ToLower(partial)) {
			actions = append(actions, discord.Choice{Label: string(action), Value: string(action)})
		}
	}
	return slices.Concat(MoveChoices([]storage.Game{s.Game}, partial, s.Settings), actions)
}

// SeveralVotes asks a member to vote where the game is.
func SeveralVotes(games []storage.Game) discord.Message {
	var links []string
	for _, g := range games {
		links = append(links, gameLink(g))
	}
	return say("Several votes are open to you. Press **Vote** under the board in %s.", list(links, "or"))
}

// SameTeams refuses a game of a role against itself, or against everyone.
func SameTeams() discord.Message {
	return say("Two teams need two different roles, as `team` and `opponent`. Leave `opponent` out to play the computer.")
}

// BadLength refuses an option that is to be a length of time.
func BadLength(option string) discord.Message {
	return say("I can't read that `%s`. It can be 10 seconds to 14 days, such as `30s`, `10min`, `2h` or `1d`.", option)
}
