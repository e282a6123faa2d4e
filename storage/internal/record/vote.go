package record

import (
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/vote"
	"pawnpost/storage"
)

// storedVote leaves the roles to the game's sides.
type storedVote struct {
	Starter uint64        `json:"starter,string,omitzero"`
	Window  time.Duration `json:"window_ns,omitzero"`
	Ballot  ballot        `json:"ballot,omitzero"`
	Tally   []voteCount   `json:"tally,omitempty"`
}

type ballot struct {
	Game     uint64        `json:"game,string,omitzero"`
	Turn     uint32        `json:"turn,omitzero"`
	Window   time.Duration `json:"window_ns,omitzero"`
	Since    time.Time     `json:"since,omitzero"`
	Votes    []oneVote     `json:"votes,omitempty"`
	Extended bool          `json:"extended,omitzero"`
	Closed   bool          `json:"closed,omitzero"`
}

type oneVote struct {
	Voter  uint64    `json:"voter,string"`
	Action string    `json:"action"`
	Move   string    `json:"move,omitzero"`
	At     time.Time `json:"at"`
}

type voteCount struct {
	Choice string `json:"choice"`
	Votes  int    `json:"votes"`
}

// storeVote writes a ballot whose moves are from a position.
func storeVote(c *conversion, v storage.Vote, p chess.Position) storedVote {
	b := v.Ballot
	votes := each(b.Votes, func(v vote.Vote) oneVote {
		stored := oneVote{Voter: uint64(v.Voter), Action: string(v.Choice.Action), At: v.At.UTC()}
		if v.Choice.Move != chess.NoMove {
			_, err := p.Play(v.Choice.Move)
			c.fail(err)
			stored.Move = p.UCI(v.Choice.Move)
		}
		return stored
	})
	return storedVote{
		Starter: uint64(v.Starter), Window: v.Window,
		Tally: each(v.Tally, func(n storage.VoteCount) voteCount { return voteCount{n.Choice, n.Votes} }),
		Ballot: ballot{
			Game: uint64(b.Game), Turn: uint32(b.Turn), Window: b.Window, Since: b.Since.UTC(),
			Votes: votes, Extended: b.Extended, Closed: b.Closed,
		},
	}
}

func (s storedVote) load(c *conversion, p chess.Position) storage.Vote {
	b := s.Ballot
	votes := each(b.Votes, func(v oneVote) vote.Vote {
		loaded := vote.Vote{Voter: game.PlayerID(v.Voter), Choice: vote.Choice{Action: vote.Action(v.Action)}, At: v.At.UTC()}
		if v.Move != "" {
			var err error
			loaded.Choice.Move, err = p.ParseUCI(v.Move)
			c.fail(err)
		}
		return loaded
	})
	return storage.Vote{
		Starter: game.PlayerID(s.Starter), Window: s.Window,
		Tally: each(s.Tally, func(n voteCount) storage.VoteCount { return storage.VoteCount{Choice: n.Choice, Votes: n.Votes} }),
		Ballot: vote.Ballot{
			Game: game.ID(b.Game), Turn: game.Turn(b.Turn), Window: b.Window, Since: b.Since.UTC(),
			Votes: votes, Extended: b.Extended, Closed: b.Closed,
		},
	}
}
