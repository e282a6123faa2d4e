package votechess

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/feature/computer"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// maxVoteGames bounds one server's vote games in progress.
	maxVoteGames = 5
	// keptCounts is how much of a tally the next board shows.
	keptCounts = 5
)

const (
	errTooManyVoteGames game.Refusal = "too many vote games"
	errOwnVoteGame      game.Refusal = "a vote game that the member started is still on"
	errVoteOnHold       game.Refusal = "the vote game cannot be shown"
	errByVote           game.Refusal = "the game's moves are made by vote"
	errNoVote           game.Refusal = "no vote is open"
	errOtherTeam        game.Refusal = "the member is not in the team to move"
	errBothTeams        game.Refusal = "the member is in both teams"
)

// voteGames returns a server's vote games in progress.
func (f *feature) voteGames(ctx context.Context, guild ids.Guild) ([]storage.Game, error) {
	white, err := f.Store.Games(ctx, storage.GameQuery{Guild: guild, Member: game.WhiteTeam})
	black, blackErr := f.Store.Games(ctx, storage.GameQuery{Guild: guild, Member: game.BlackTeam})
	black = slices.DeleteFunc(black, func(g storage.Game) bool { return g.Has(game.WhiteTeam) })
	return append(white, black...), errors.Join(err, blackErr)
}

// mayVote refuses a member with these roles, unless a vote is open to them.
func mayVote(g storage.Game, roles []ids.Role) error {
	own, other := g.Vote.Roles[g.ToMove()], g.Vote.Roles[g.ToMove().Other()]
	switch {
	case !voting(g.Game):
		return errNoVote
	case g.Home.Trouble != "":
		return errVoteOnHold
	case own != 0 && !slices.Contains(roles, own):
		return errOtherTeam
	case other != 0 && slices.Contains(roles, other):
		return errBothTeams
	default:
		return nil
	}
}

// dropVotes takes a member out of the server's vote games.
func (f *feature) dropVotes(ctx context.Context, tx *host.Tx, r host.Request) error {
	games, err := f.voteGames(ctx, r.Guild)
	for _, g := range games {
		if _, voted := g.Vote.Ballot.VoteOf(r.Member); voted || g.Vote.Starter == r.Member {
			if g.Vote.Ballot = g.Vote.Ballot.Forget(r.Member); g.Vote.Starter == r.Member {
				g.Vote.Starter = 0
			}
			tx.SaveGame(g)
		}
	}
	return err
}

func voting(g game.Game) bool { return !g.Over() && g.Players[g.ToMove()].ID.IsTeam() }

// keepBallot gives each turn of a team its ballot, whose end takes the place of a clock's.
func (f *feature) keepBallot(tx *host.Tx, g *storage.Game) {
	if !voting(g.Game) {
		g.Vote.Ballot = vote.Ballot{}
	} else if g.Vote.Ballot.Turn != g.Turn {
		g.Vote.Ballot, _ = vote.Open(g.Game, g.Vote.Window, tx.Now)
	}
	if g.Over() {
		g.Vote.Starter = 0
	} else if voting(g.Game) && !computer.Acts(g.Game) {
		g.Due, _ = ballotDue(*g, f.At(g.Guild, tx.Now).Outages)
	}
}

func openAt(g *storage.Game, shown time.Time) { g.Vote.Ballot.Since = shown }

// ballotDue gives no deadline to a vote whose board cannot be seen.
func ballotDue(g storage.Game, outages []game.Span) (time.Time, bool) {
	if !g.Clock.Shown || g.Home.Trouble != "" {
		return time.Time{}, false
	}
	return g.Vote.Ballot.Due(outages)
}

func tickBallot(tx *host.Tx, g storage.Game, now game.Now) error {
	var outcome vote.Outcome
	if _, runs := ballotDue(g, now.Outages); runs {
		g.Vote.Ballot, outcome = g.Vote.Ballot.Tick(now)
	}
	next, notices, err := outcome.Apply(g.Game, now)
	switch {
	case outcome.Verdict == vote.Extended || err != nil && outcome.Choice.Action == vote.Draw:
		next, notices, err = g.Game, []game.Notice{{Kind: storage.VoteExtended, Side: g.ToMove()}}, nil
	case next.Turn != g.Turn:
		g.Vote.Tally = counts(g.Position(), outcome.Tally)
	}
	tx.Advance(g, next, notices)
	return err
}

// counts returns the top of a tally as it is stored, with the rest as one count without a choice.
func counts(p chess.Position, tally []vote.Count) (top []storage.VoteCount) {
	for i, c := range tally {
		switch {
		case i > keptCounts:
			top[keptCounts].Votes += c.Votes
		case i == keptCounts:
			top = append(top, storage.VoteCount{Votes: c.Votes})
		case c.Choice.Action == vote.Play:
			top = append(top, storage.VoteCount{Choice: p.SAN(c.Choice.Move), Votes: c.Votes})
		default:
			top = append(top, storage.VoteCount{Choice: string(c.Choice.Action), Votes: c.Votes})
		}
	}
	return top
}
