package votechess

import (
	"context"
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
	// MaxVoteGames bounds one server's vote games in progress.
	MaxVoteGames = 5
	// keptCounts is how much of a tally the next board shows.
	keptCounts = 5
)

// The refusals about vote chess.
const (
	ErrTooManyVoteGames game.Refusal = "too many vote games"
	ErrOwnVoteGame      game.Refusal = "a vote game that the member started is still on"
	ErrVoteOnHold       game.Refusal = "the vote game cannot be shown"
	ErrByVote           game.Refusal = "the game's moves are made by vote"
	ErrNoVote           game.Refusal = "no vote is open"
	ErrOtherTeam        game.Refusal = "the member is not in the team to move"
	ErrBothTeams        game.Refusal = "the member is in both teams"
)

// VoteGame is what a game with teams begins from.
type VoteGame struct {
	// Players are teams, or a team and the computer.
	Players  [2]game.Player
	Roles    [2]ids.Role
	Window   time.Duration
	Computer storage.Computer
}

// StartVoteGame starts a game without a clock, whose teams have the window for each move.
func (f *feature) StartVoteGame(ctx context.Context, r host.Request, admin bool, v VoteGame, place host.Place) error {
	started, notices := game.New(game.ID(r.Event), v.Players[chess.White], v.Players[chess.Black], chess.Start(), game.Terms{}, f.When(r))
	if _, err := vote.Open(started, v.Window, started.Started); err != nil {
		return err
	}
	return f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		running, err := f.voteGames(ctx, r.Guild)
		if err != nil {
			return err
		}
		if len(running) >= MaxVoteGames {
			return ErrTooManyVoteGames
		}
		if !admin && slices.ContainsFunc(running, func(g storage.Game) bool { return g.Vote.Starter == r.Member }) {
			return ErrOwnVoteGame
		}
		g := storage.Game{Game: started, Guild: r.Guild, Computer: v.Computer, Vote: storage.Vote{Starter: r.Member, Roles: v.Roles, Window: v.Window}}
		return tx.Start(ctx, tx.Settle(g, place, host.Queue{}), notices)
	})
}

// voteGames returns a server's vote games in progress.
func (f *feature) voteGames(ctx context.Context, guild ids.Guild) (games []storage.Game, err error) {
	for _, team := range [...]game.PlayerID{game.WhiteTeam, game.BlackTeam} {
		err = f.EachGame(ctx, storage.GameQuery{Guild: guild, Member: team}, func(g storage.Game) error {
			if team == game.WhiteTeam || !g.Has(game.WhiteTeam) {
				games = append(games, g)
			}
			return nil
		})
		if err != nil {
			break
		}
	}
	return games, err
}

// MayVote refuses a member with these roles, unless a vote is open to them.
func MayVote(g storage.Game, roles []ids.Role) error {
	own, other := g.Vote.Roles[g.ToMove()], g.Vote.Roles[g.ToMove().Other()]
	switch {
	case !voting(g.Game):
		return ErrNoVote
	case g.Home.Trouble != "":
		return ErrVoteOnHold
	case own != 0 && !slices.Contains(roles, own):
		return ErrOtherTeam
	case other != 0 && slices.Contains(roles, other):
		return ErrBothTeams
	default:
		return nil
	}
}

// Vote gives or changes a member's vote in one turn's ballot.
func (f *feature) Vote(ctx context.Context, r host.Request, roles []ids.Role, board host.Board, choice vote.Choice) (after storage.Game, err error) {
	err = f.Host.EditGame(ctx, r.Guild, board.Game, r.Event, func(tx *host.Tx, g storage.Game) (err error) {
		if !g.Over() && g.Turn != board.Turn {
			return vote.ErrClosed
		}
		if err := MayVote(g, roles); err != nil {
			return err
		}
		if g.Vote.Ballot, err = g.Vote.Ballot.Cast(g.Game, r.Member, choice, f.When(r)); err == nil {
			after = tx.SaveGame(g)
		}
		return err
	})
	return after, err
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

// ballotOf returns the ballot of a game's present turn, which is a new one if the turn is.
func ballotOf(g storage.Game, now time.Time) (ballot vote.Ballot) {
	switch {
	case !voting(g.Game):
	case g.Vote.Ballot.Turn == g.Turn:
		ballot = g.Vote.Ballot
	default:
		ballot, _ = vote.Open(g.Game, g.Vote.Window, now)
	}
	return ballot
}

// keepBallot gives each turn of a team its ballot, whose end takes the place of a clock's.
func (f *feature) keepBallot(tx *host.Tx, g *storage.Game) {
	if g.Vote.Ballot = ballotOf(*g, tx.Now); g.Over() {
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
		g.Vote.Tally = Counts(g.Position(), outcome.Tally)
	}
	tx.Advance(g, next, notices)
	return err
}

// Counts returns the top of a tally, with the rest as one count without a choice.
func Counts(p chess.Position, tally []vote.Count) (counts []storage.VoteCount) {
	for i, c := range tally {
		switch {
		case i > keptCounts:
			counts[keptCounts].Votes += c.Votes
		case i == keptCounts:
			counts = append(counts, storage.VoteCount{Votes: c.Votes})
		case c.Choice.Action == vote.Play:
			counts = append(counts, storage.VoteCount{Choice: p.SAN(c.Choice.Move), Votes: c.Votes})
		default:
			counts = append(counts, storage.VoteCount{Choice: string(c.Choice.Action), Votes: c.Votes})
		}
	}
	return counts
}
