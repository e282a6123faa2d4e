package bolt

import (
	"errors"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/rating"
	"pawnpost/chess/review"
	"pawnpost/chess/tournament"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

func addClub(all *storage.Change) {
	before := rating.Rating{Value: 1500.5, Deviation: 200, Volatility: 0.06, Updated: sample.At(4)}
	after := rating.Rating{Value: 1464.05, Deviation: 151.52, Volatility: 0.059, Updated: sample.At(5)}
	blitz := game.TimeControl{Initial: 5 * time.Minute, Increment: 3 * time.Second}

	g := &all.Games[0]
	g.Terms.Strict, g.Terms.Rated, g.Terms.NoFavours, g.Touched = true, true, true, chess.E2.Bitboard()
	g.Players[chess.Black].ID, g.Computer = game.Computer, storage.Computer{Level: 3, Seed: 1 << 63, Engine: "Engine 1"}
	g.Ratings = [2]storage.RatingChange{{Before: before, After: after}, {Before: after, After: before}}
	g.Round = storage.Round{Tournament: 80, Pairing: 1, Name: "Spring Open", Number: 2}
	g.Vote = storage.Vote{
		Starter: 5, Roles: [2]ids.Role{77, 78}, Window: time.Hour, Tally: []storage.VoteCount{{Choice: "Nf3", Votes: 2}},
		Ballot: vote.Ballot{Game: g.ID, Turn: 1, Window: time.Hour, Since: sample.At(6), Extended: true, Closed: true, Votes: []vote.Vote{
			{Voter: 5, Choice: vote.Choice{Action: vote.Play, Move: sample.Moves(chess.Start(), "e2e4")[0]}, At: sample.At(7)},
			{Voter: 6, Choice: vote.Choice{Action: vote.Resign}, At: sample.At(8)},
		}},
	}
	m := &all.Members[0]
	m.Settings.Theme, m.Settings.OwnSide, m.Settings.TextBoard = "ocean", true, true
	m.Name, m.Band = "Zoë", 77
	m.Correspondence, m.Live = storage.Standing{Rating: before, Wins: 3, Draws: 2, Losses: 1}, storage.Standing{Rating: after, Wins: 1}
	n := &all.Notices[0]
	n.Ruling, n.Role, n.Tournament, n.Round = 90, 77, 80, 2
	all.Servers[0].Greeted, all.Servers[0].Club = true, storage.Club{
		GameChannels: []ids.Channel{70, 72}, PuzzleChannels: []ids.Channel{73}, Control: blitz, HasControl: true,
		Vacation: 10 * game.Day, HasVacation: true, Results: 74, ResultsTrouble: storage.NoPermission,
		Bands: []storage.Band{{Role: 77, Least: 1400}}, Barred: []ids.Member{6},
	}
	all.Tournaments = []storage.Tournament{{
		Tournament: tournament.Tournament{
			ID: 80, State: tournament.Running, Round: 2, Rounds: 3,
			Settings: tournament.Settings{Name: "Spring Open", Format: tournament.Swiss, Control: blitz, Double: true, AllAtOnce: true, Rounds: 4, Break: time.Minute},
			Entrants: []tournament.Entrant{{Player: game.Player{ID: 5, Name: "Zoë"}, Rating: 1600, Withdrawn: true, Bye: 1}, {}},
			Pairings: []tournament.Pairing{{ID: 1, Round: 2, Seats: [2]tournament.Seat{1, 0}, Result: tournament.BlackForfeits, Game: g.ID}},

			NextRound: sample.At(9), Created: sample.At(10), Started: sample.At(11), Ended: sample.At(12),
		},
		Guild: sample.Guild, Organiser: 5, Rated: true, Channel: 70, Threads: true, Post: 71, Stale: true, Due: sample.At(9),
	}}
	all.Rulings = []storage.Ruling{{
		ID: 90, Guild: sample.Guild, Arbiter: 5, Kind: storage.ResultSet, Reason: "Agreed at the club",
		Game: g.ID, Member: 6, Result: chess.Draw, Amount: time.Hour,
	}}
	all.Reviews = []storage.Review{{
		Guild: sample.Guild, Key: "0123abcd", Missed: []puzzle.Puzzle{sample.Puzzle("c", 900, puzzle.MyGames).Puzzle},
		Record: review.Record{Engine: "Engine 1", Positions: []review.Evaluation{{Centipawns: -20, Best: "e2e4 e7e5"}, {Mate: 3}}},
	}}
}

func expectClub(t *testing.T, s *Store, want storage.Change) {
	events, eventsErr := s.Tournaments(t.Context(), sample.Guild, false, 0)
	log, logErr := s.Rulings(t.Context(), sample.Guild, 0, 0)
	reviewed, reviewErr := s.Review(t.Context(), sample.Guild, want.Reviews[0].Key)
	is(t, errors.Join(eventsErr, logErr, reviewErr), nil)
	want.Tournaments[0].Version = 1
	sample.Same(t, events, want.Tournaments)
	sample.Same(t, log, want.Rulings)
	sample.Same(t, reviewed, want.Reviews[0])
}
